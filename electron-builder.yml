appId: dev.rolecall.app
artifactName: rolecall-${version}-${os}-${arch}.${ext}
directories:
  output: dist
  buildResources: packaging
# Libraries are bundled into out/. Only the native modules are copied: the keyring, and Koffi for Windows job objects.
files:
  - out/**
  - '!out/.*'
  - LICENSE
  - resources/icons/*.png
  - scripts/{packaged,launch}.js
asarUnpack:
  - '**/*.node'
npmRebuild: false
publish: null
icon: packaging/icons/1024x1024.png

electronFuses:
  # The rolecall command and the agents' MCP server run on the app's own Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  # The app stores no cookies, and with this fuse an unsigned app asks for the macOS Keychain after each update.
  enableCookieEncryption: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Apple Silicon runs no program whose signature the fuses have spoilt.
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, deb]
  # `rolecall` is the command, which also opens the app.
  executableName: rolecall-app
  syncDesktopName: true
  icon: packaging/icons
  category: Development
  synopsis: Hand issues to coding agents
  maintainer: Rolecall maintainers
  desktop:
    entry:
      GenericName: Coding agent launcher
      Keywords: agent;issue;persona;git;worktree;
  extraFiles:
    - { from: packaging/rolecall, to: rolecall }
    # Replaces the stock entry point, which would hand its library path to agents and may turn the sandbox off.
    - { from: packaging/rolecall, to: AppRun }
toolsets:
  # This runtime needs no libfuse2.
  appimage: 1.0.3
deb:
  packageCategory: devel
  executableArgs: ['%f']
  depends:
    [git, libgtk-3-0, libnotify4, libnss3, libxss1, libxtst6, libgbm1, libasound2t64 | libasound2, xdg-utils]
  recommends: [xvfb, xauth, bubblewrap, socat]
  fpm: [packaging/deb-command=/usr/bin/rolecall]

mac:
  target: dmg
  category: public.app-category.developer-tools
  extraResources:
    - { from: packaging/rolecall, to: rolecall }

win:
  target: nsis
  extraResources:
    - { from: packaging/rolecall.cmd, to: rolecall.cmd }
nsis:
  include: packaging/installer.nsh

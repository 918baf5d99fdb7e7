name: Set up
description: Node, and on Linux what the tests need from the system
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 26
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq xvfb xauth x11-utils x11-xkb-utils bubblewrap socat time zsh
        # Ubuntu otherwise denies Chromium and bubblewrap the namespaces that their sandboxes are made of.
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

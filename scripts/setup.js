// Everything that a fresh checkout or an installed copy needs. It runs before any package is
// installed, and from inside node_modules, so it is plain JavaScript on Node's built-in modules.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { electronFromConda } from './conda.js';
import { changedAt, installed, isBuilt, root, sourceList } from './copy.js';
import { fail, openWindow, requireDisplay } from './launch.js';
import { cached, once, onPath, run } from './steps.js';

const OLD_BUILDS_KEPT_MS = 7 * 86_400_000;
const SOURCES = {
  command: [
    'electron',
    'shared',
    'resources',
    'package.json',
    'package-lock.json',
    'electron.vite.config.ts',
  ],
  window: ['renderer'],
};
/** @type {Record<string, string>} */
const ELECTRON_PROGRAMS = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' };
const ELECTRON_PROGRAM = ELECTRON_PROGRAMS[process.platform] ?? 'electron';
const WINDOW_PACKAGES =
  'libgtk-3-0 libnss3 libasound2 libgbm1 libxss1 libxtst6 fonts-dejavu-core fonts-noto-color-emoji';
const TEST_PROGRAMS = {
  Xvfb: 'xvfb',
  xauth: 'xauth',
  xdpyinfo: 'x11-utils',
  bwrap: 'bubblewrap',
  socat: 'socat',
  time: 'time',
  openssl: 'openssl',
  curl: 'curl',
  jq: 'jq',
  zsh: 'zsh',
};

/** The environment for the project's own tools, with this Node and our packages on PATH. */
export function toolEnvironment() {
  const first = [path.dirname(process.execPath), path.join(root, 'node_modules', '.bin')];
  return { ...process.env, PATH: [...first, process.env.PATH].join(path.delimiter) };
}

/** @param {string} cwd @param {string[]} args */
function npm(cwd, args) {
  const options = { cwd, env: toolEnvironment(), shell: process.platform === 'win32' };
  run('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error'], options);
}

/** Installs the locked packages of a folder. @param {string} folder */
export function packages(folder = '.') {
  const cwd = path.join(root, folder);
  const lock = fs.readFileSync(path.join(cwd, 'package-lock.json'));
  once(path.join(cwd, 'node_modules', '.stamp'), lock, () => npm(cwd, ['ci', '--include=dev']));
}

/** Installs the pinned agent CLIs: all of them, or at least Claude Code. @param {{ all: boolean }} options */
export function agents({ all }) {
  const cwd = path.join(root, 'e2e', 'agents');
  const modules = path.join(cwd, 'node_modules');
  const whole = all || fs.existsSync(path.join(modules, 'opencode-ai'));
  const stamp = path.join(modules, whole ? '.stamp' : '.claude-stamp');
  once(stamp, fs.readFileSync(path.join(cwd, 'package-lock.json')), () => {
    // Gemini CLI's optional native modules would have to be compiled, and it runs without them.
    npm(cwd, ['ci', whole ? '--include=dev' : '--omit=dev', '--ignore-scripts']);
    npm(cwd, ['rebuild', '@anthropic-ai/claude-code', ...(whole ? ['opencode-ai'] : [])]);
  });
}

/** @param {string} source A file or a folder. @returns {string[]} */
function sourcesIn(source) {
  if (!fs.statSync(path.join(root, source), { throwIfNoEntry: false })?.isDirectory()) return [source];
  const names = fs.readdirSync(path.join(root, source)).filter((name) => !/^\.|\.test\./.test(name));
  // New code counts once a listed file imports it. New data counts at once, and changes its folder's time.
  const itself = source.startsWith('resources') ? [source] : [];
  return [...itself, ...names.flatMap((name) => sourcesIn(`${source}/${name}`))];
}

/** Builds into out/ when a source file has changed. */
export function build() {
  const parts = /** @type {const} */ (['command', 'window']);
  if (parts.every(isBuilt)) return;
  if (installed)
    fail('npm installed Rolecall without building it. Install it again, without --ignore-scripts.');
  const lists = parts.map((part) => ({
    file: sourceList(part),
    sources: SOURCES[part].flatMap(sourcesIn).map((source) => [source, changedAt(source)]),
  }));
  packages();
  run(process.execPath, ['node_modules/electron-vite/bin/electron-vite.js', 'build', '--logLevel', 'warn']);
  for (const entry of fs.readdirSync(path.join(root, 'out'), { recursive: true, withFileTypes: true })) {
    const file = path.join(entry.parentPath, entry.name);
    if (entry.isFile() && fs.statSync(file).mtimeMs < Date.now() - OLD_BUILDS_KEPT_MS) fs.rmSync(file);
  }
  for (const { file, sources } of lists) {
    fs.writeFileSync(`${file}-${process.pid}`, JSON.stringify(sources));
    fs.renameSync(`${file}-${process.pid}`, file);
  }
}

/** Builds from nothing, so that what is shipped holds no chunk of an earlier build. */
export function buildAfresh() {
  fs.rmSync(path.join(root, 'out'), { recursive: true, force: true });
  build();
}

/** Has Electron's npm package fetch its program, and returns the folder if that worked. @param {string} project */
function downloadElectron(project) {
  const module = path.join(project, 'node_modules', 'electron');
  console.error('Downloading Electron…');
  const { status } = spawnSync(process.execPath, [path.join(module, 'install.js')], { stdio: 'ignore' });
  return status === 0 ? path.join(module, 'dist') : undefined;
}

/** The folder that holds Electron: the one the user named, the pinned release, or conda-forge's. */
export function electronFolder() {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return path.resolve(process.env.ELECTRON_OVERRIDE_DIST_PATH);
  if (installed) {
    const version = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8')).devDependencies
      .electron;
    return cached(`electron-${version}`, (scratch) => {
      fs.writeFileSync(path.join(scratch, 'package.json'), '{}');
      npm(scratch, ['install', '--ignore-scripts', `electron@${version}`]);
      return downloadElectron(scratch) ?? electronFromConda(scratch);
    });
  }
  packages();
  const module = path.join(root, 'node_modules', 'electron');
  if (fs.existsSync(path.join(module, 'path.txt'))) return path.join(module, 'dist');
  const downloaded = fs.existsSync(path.join(root, '.cache', 'electron'))
    ? undefined
    : downloadElectron(root);
  return downloaded ?? cached('electron', electronFromConda);
}

function electronProgram() {
  const program = path.join(electronFolder(), ELECTRON_PROGRAM);
  if (fs.existsSync(program)) return program;
  const fix = process.env.ELECTRON_OVERRIDE_DIST_PATH
    ? 'Correct ELECTRON_OVERRIDE_DIST_PATH, or unset it.'
    : 'Remove its folder, and it will be fetched again.';
  return fail(`There is no Electron at ${program}.\n${fix}`);
}

/** @param {string[]} names */
function systemPackages(names) {
  const install = ['install', '-y', '-qq', '--no-install-recommends', ...names];
  if (installed || process.getuid?.() !== 0 || !onPath('apt-get'))
    fail(
      `Some system packages are missing. On Debian or Ubuntu, install them with:\n  sudo apt-get install ${names.join(' ')}`,
    );
  console.error(`Installing ${names.join(' ')}…`);
  run('apt-get', ['update', '-qq']);
  run('apt-get', install, { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

/** @param {string} program */
function windowLibraries(program) {
  if (process.platform !== 'linux') return;
  if (spawnSync('ldd', [program], { encoding: 'utf8' }).stdout?.includes('not found'))
    systemPackages(WINDOW_PACKAGES.split(' '));
}

/** The path of an Electron that can open a window from this checkout. */
export function electron() {
  packages();
  const program = electronProgram();
  once(path.join(root, 'node_modules', '.libraries-stamp'), program, () => windowLibraries(program));
  return program;
}

/** Opens the window and resolves when it has closed. @param {string[]} args */
export async function openApp(args) {
  requireDisplay();
  const program = installed ? electronProgram() : electron();
  build();
  const exitCode = await openWindow(program, [root, ...args]);
  // The system's loader ends with this code when a library is missing.
  if (exitCode === 127) windowLibraries(program);
  return exitCode;
}

/** electron-builder's flags for an Electron other than the pinned one, which it would download. */
export function builderFlags() {
  const folder = electronFolder();
  if (folder.startsWith(path.join(root, 'node_modules'))) return [];
  const version = fs.readFileSync(path.join(folder, 'version'), 'utf8').trim();
  return [`-c.electronDist=${fs.realpathSync(folder)}`, `-c.electronVersion=${version}`];
}

/** Installs the X server and the other programs that tests and benchmarks drive. */
export function testPrograms() {
  const missing = Object.entries(TEST_PROGRAMS).filter(([program]) => !onPath(program));
  if (process.platform === 'linux' && missing.length > 0) systemPackages(missing.map(([, name]) => name));
}

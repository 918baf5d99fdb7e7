// The npm scripts. Each one does its own set-up first.
import './node-version.js';
import path from 'node:path';
import { root } from './copy.js';
import { fail, foreground, requireDisplay } from './launch.js';
import { isPacking, unlinkTemporaryClone } from './prepare.js';
import * as setup from './setup.js';

const [task, ...args] = process.argv.slice(2);

/** Undoes what `npm run` did to the folder and the environment, which agents would inherit. */
function leaveNpm() {
  process.chdir(process.env.INIT_CWD ?? '.');
  const added = /^(npm_(?!config_(registry|.*proxy|cafile)$).*|INIT_CWD|NODE)$/;
  for (const name of Object.keys(process.env)) if (added.test(name)) delete process.env[name];
  process.env.PATH = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((dir) => !/node_modules[\\/]\.bin$|node-gyp-bin$/.test(dir))
    .join(path.delimiter);
}

/** Runs commands on the built app and the test agents: lanes side by side, and in each up to the first that fails.
 * @param {string[][][]} lanes @param {{ privateDisplay: boolean }} options */
async function withTestRig(lanes, { privateDisplay }) {
  const electron = setup.electron();
  setup.build();
  setup.agents({ all: task === 'test' || task === 'tool' });
  if (privateDisplay) setup.testPrograms();
  const env = { ...setup.toolEnvironment(), ROLECALL_TEST_ELECTRON: electron };
  // In `npm test` only Playwright opens windows, and each of its workers starts a display.
  const xvfb =
    privateDisplay && task !== 'test' && process.platform === 'linux'
      ? ['xvfb-run', '-a', '-n', '200', '-s', '-screen 0 1920x1200x24']
      : [];
  const inTurn = async (/** @type {string[][]} */ commands) => {
    for (const command of commands) {
      const [program = '', ...rest] = [...xvfb, ...command];
      const options = { cwd: root, env, shell: process.platform === 'win32' };
      if ((await foreground(program, rest, options)) !== 0) return [command.join(' ')];
    }
    return [];
  };
  const failed = (await Promise.all(lanes.map(inTurn))).flat();
  for (const command of failed) console.error(`Failed: ${command}`);
  return Number(failed.length > 0);
}

// By path: the `typescript` package, which ESLint needs at an older version, also provides `tsc`.
const TYPE_CHECKER = 'node_modules/typescript-native/bin/tsc';
const STATIC_CHECKS = [
  ['prettier', '--check', '--log-level', 'warn', '.'],
  ['node', TYPE_CHECKER, '-p', 'electron'],
  ['node', TYPE_CHECKER, '-p', 'renderer'],
  ['eslint', '--max-warnings', '0', '.'],
  ['knip', '--no-progress'],
];

switch (task) {
  case 'start':
    leaveNpm();
    process.exitCode = await setup.openApp(args);
    break;
  case 'cli':
    leaveNpm();
    process.argv.splice(2, 1);
    await import('./rolecall.js');
    break;
  case 'demo':
    requireDisplay();
    process.exitCode = await withTestRig([[['node', 'e2e/demo/main.js']]], { privateDisplay: false });
    break;
  case 'test':
    // Side by side, so that a core has work while a test waits for a program.
    process.exitCode = await withTestRig([STATIC_CHECKS, [['vitest', 'run']], [['playwright', 'test']]], {
      privateDisplay: true,
    });
    break;
  case 'test:install':
    process.exitCode = await withTestRig([[['playwright', 'test', '-c', 'e2e/install', ...args]]], {
      privateDisplay: true,
    });
    break;
  case 'dist': {
    setup.buildAfresh();
    const builder = ['node_modules/electron-builder/cli.js', ...setup.builderFlags(), ...args];
    process.exitCode = await foreground(process.execPath, builder, {
      cwd: root,
      env: setup.toolEnvironment(),
    });
    break;
  }
  case 'prepare':
    if (!isPacking()) break;
    unlinkTemporaryClone();
    leaveNpm();
    setup.buildAfresh();
    break;
  case 'bench':
    setup.packages('e2e/peers');
    process.exitCode = await withTestRig([[['node', 'e2e/bench/main.js', ...args]]], {
      privateDisplay: true,
    });
    break;
  case 'tool':
    process.exitCode = await withTestRig([[args]], { privateDisplay: true });
    break;
  default:
    fail(`Unknown task: ${task}`);
}

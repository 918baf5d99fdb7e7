// A user's machine in a temporary folder: a home, a repository, and an environment built from scratch.
// Nothing of the real environment reaches Rolecall or an agent, apart from where system programs are.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { startModel } from '../stand-ins/model.js';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const CLAUDE = path.join(ROOT, 'e2e/agents/node_modules/.bin/claude');

/** Shared by all tests. With the one in its own temporary folder, each Node program would compile its code anew. */
export const COMPILE_CACHE = { NODE_COMPILE_CACHE: path.join(ROOT, 'node_modules/.cache/compiled') };

// Linked one by one, so that a test can take one away and no other `claude` or `gh` is ever found.
const SYSTEM_PROGRAMS =
  `bash zsh sh env git ls cat echo printf printenv sleep mkdir rm mv cp touch head tail grep sed tr wc seq
  sort cut find xargs uname dirname basename readlink which id ps du yes true false test setsid nohup chmod
  Xvfb xkbcomp xauth xdpyinfo xmessage bwrap socat`.split(/\s+/);
const INSTALLED = SYSTEM_PROGRAMS.map((name) => [name, which.sync(name, { nothrow: true })]).filter(
  ([, found]) => found,
);

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    // A machine's programs are links to the installed ones, which a write would otherwise replace.
    if (fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) fs.unlinkSync(file);
    fs.writeFileSync(file, text, { mode: String(text).startsWith('#!') ? 0o755 : 0o644 });
  }
}

export async function createMachine({ files = { 'README.md': '# Shop\n' }, name = 'shop' } = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'rolecall-')));
  const [home, bin, temp, repo] = ['home', 'bin', 'tmp', name].map((part) => path.join(folder, part));
  for (const part of [home, bin, temp, repo]) fs.mkdirSync(part);
  for (const [program, found] of INSTALLED) fs.symlinkSync(found, path.join(bin, program));
  fs.symlinkSync(CLAUDE, path.join(bin, 'claude'));
  fs.symlinkSync(process.execPath, path.join(bin, 'node'));
  writeFiles(home, {
    '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n',
  });

  const model = await startModel();
  const env = {
    // Windows starts no program through a link that lacks its ending.
    PATH: process.platform === 'win32' ? `${bin};${path.dirname(which.sync('git'))}` : bin,
    HOME: home,
    TMPDIR: temp,
    SHELL: path.join(bin, 'bash'),
    TERM: 'dumb',
    LANG: 'C.UTF-8',
    ANTHROPIC_API_KEY: 'dummy',
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_TMPDIR: temp,
    DISABLE_TELEMETRY: '1',
    DISABLE_AUTOUPDATER: '1',
  };
  const gitIn = (cwd, ...args) =>
    execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const cleanUps = [
    () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
    () => model.close(),
  ];

  const machine = {
    folder,
    home,
    bin,
    repo,
    model,
    /** Change it before starting whatever should see the change. */
    env,
    /** For the Node that runs the command. */
    nodeFlags: [],
    config: path.join(home, '.config/rolecall'),
    data: path.join(home, '.local/share/rolecall'),
    gitIn,
    git: (...args) => gitIn(repo, ...args),
    commit(committed, message = 'Change files') {
      writeFiles(repo, committed);
      machine.git('add', '-A');
      machine.git('commit', '-qm', message);
    },
    /** Starts the built `rolecall` command in the repository. It resolves whatever the exit code. */
    cli: (args, options) =>
      execa(process.execPath, [...machine.nodeFlags, path.join(ROOT, 'scripts/rolecall.js'), ...args], {
        cwd: repo,
        env,
        extendEnv: false,
        reject: false,
        input: '',
        ...options,
      }),
    /** Runs the command with `--json` and returns its last line, parsed. It must succeed. */
    async json(...args) {
      const { stdout } = await machine.cli([...args, '--json'], { reject: true });
      return JSON.parse(stdout.split('\n').at(-1));
    },
    /** Has `cleanUp` run on close, the latest first. */
    onClose: (cleanUp) => cleanUps.push(cleanUp),
    async close() {
      for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
    },
  };
  machine.git('init', '-q');
  if (files) machine.commit(files, 'Start the project');
  return machine;
}

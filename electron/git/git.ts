import { Problem } from '../../shared/problem.ts';
import { spawnTracked } from '../processes/sweep.ts';
import { findFailureFix } from './failures.ts';
import { buildHookOverrides, NO_HOOKS } from './hooks.ts';

/** A working folder, and the environment that git gets there. */
export interface Checkout {
  path: string;
  env: NodeJS.ProcessEnv;
}

export interface GitOptions {
  /** Exit codes, besides 0, that are answers rather than failures. */
  expect?: number[];
  input?: string;
  /** An index file to use in place of the checkout's own. */
  index?: string;
  /** git configuration for this call alone. */
  settings?: Record<string, string>;
  signal?: AbortSignal;
  /** For calls over the network. */
  timeoutMs?: number;
  /** Lets the repository's hooks run. They are off unless a caller asks. */
  hooks?: boolean;
  /** Called when git itself has ended. What a hook left running would keep its output open, and the call with it. */
  onExit?: () => Promise<void>;
}

export interface GitResult {
  stdout: string;
  stderr: string;
  exitCode: number;
}

export { NO_HOOKS };

/** Settings for every git process. Git for Windows otherwise fails on paths of more than 260 characters. */
export const getPlatformSettings = (platform: NodeJS.Platform): Record<string, string> =>
  platform === 'win32' ? { 'core.longpaths': 'true' } : {};

/** Commands that trigger no hook. */
const READ_ONLY_COMMANDS = new Set(
  `version config rev-parse rev-list for-each-ref show-ref ls-files ls-tree ls-remote cat-file merge-base
  log status diff-tree grep remote var`.split(/\s+/),
);

/** By PATH, whether its git is 2.54, which has `hook.NAME.command` but not `hook.EVENT.enabled`. */
const requiresHookNames = new Map<string | undefined, Promise<boolean>>();

function checkRequiresHookNames(checkout: Checkout): Promise<boolean> {
  const { PATH } = checkout.env;
  if (!requiresHookNames.has(PATH)) {
    const version = git({ ...checkout, path: '' }, ['version'], { hooks: true });
    requiresHookNames.set(
      PATH,
      version.then(
        ({ stdout }) => stdout.startsWith('git version 2.54.'),
        () => !requiresHookNames.delete(PATH),
      ),
    );
  }
  return requiresHookNames.get(PATH)!;
}

/** The settings that disable all hooks of `checkout`, whichever version of git runs. */
export async function getNoHooksSettings(checkout: Checkout): Promise<Record<string, string>> {
  if (!(await checkRequiresHookNames(checkout))) return NO_HOOKS;
  const list = ['config', '-z', '--name-only', '--get-regexp', '^hook\\..+\\.event$'];
  const keys = (await git(checkout, list, { expect: [1, 128] })).stdout.split('\0').filter(Boolean);
  return {
    ...NO_HOOKS,
    ...buildHookOverrides(keys.map((key) => key.slice('hook.'.length, -'.event'.length))),
  };
}

// Set when we are started from a git hook or alias, these would aim git at the user's own checkout.
export const GIT_LOCATION_VARIABLES = [
  'GIT_DIR',
  'GIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_COMMON_DIR',
  'GIT_PREFIX',
];

/** What the user is told of a repository or worktree that is not where it was. */
export const folderGone = (folder: string): Problem =>
  new Problem(
    `The folder ${folder} is no longer there.`,
    'If it was moved, open it at its new place, or run “rolecall runs list” there. Its runs and plans follow.',
  );

/** Runs git without a shell and without prompts. Messages are in English so that callers can read them. */
export async function git(checkout: Checkout, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const { execa } = await import('execa');
  // Started alongside the first command, so that no later one waits for it.
  if (!options.hooks) void checkRequiresHookNames(checkout);
  const hookSettings =
    !options.hooks && (READ_ONLY_COMMANDS.has(args[0]!) ? NO_HOOKS : await getNoHooksSettings(checkout));
  const settings = Object.entries({
    ...getPlatformSettings(process.platform),
    ...options.settings,
    ...hookSettings,
  }).flatMap(([key, value]) => ['-c', `${key}=${value}`]);
  // A caller that passes `onExit` terminates the processes that hooks leave running.
  const running = spawnTracked(options.onExit ? checkout.env : {}, () =>
    execa('git', ['-C', checkout.path, ...settings, ...args], {
      env: {
        ...checkout.env,
        ...Object.fromEntries(GIT_LOCATION_VARIABLES.map((name) => [name, undefined])),
        GIT_INDEX_FILE: options.index,
        LANGUAGE: 'en',
        GIT_TERMINAL_PROMPT: '0',
        GIT_OPTIONAL_LOCKS: '0',
      },
      extendEnv: false,
      ...(options.input === undefined ? { stdin: 'ignore' } : { input: options.input }),
      cancelSignal: options.signal,
      timeout: options.timeoutMs,
      // In a session of its own, ssh cannot stop to ask at the terminal, and it is ended along with git.
      killDescendants: true,
      reject: false,
    }),
  );
  let exited: Promise<void> | undefined;
  running.nodeChildProcess.once('exit', () => void (exited = options.onExit?.()));
  const result = await running;
  await exited;
  options.signal?.throwIfAborted();
  const { stdout, stderr, exitCode, code } = result;
  if (code === 'ENOENT') throw new Problem('git was not found on PATH.', 'Install git, then try again.');
  if (exitCode === 0 || (exitCode !== undefined && options.expect?.includes(exitCode)))
    return { stdout, stderr, exitCode };
  if (stderr.startsWith('fatal: cannot change to')) throw folderGone(checkout.path);
  const lock = /Unable to create '(.+\.lock)': File exists/.exec(stderr)?.[1];
  if (lock)
    throw new Problem(
      `git ${args[0]} found a lock: another git is at work there, or one was killed.`,
      `Try again. If no git is running, first delete ${lock}. It holds none of your work.`,
    );
  throw new Problem(
    `git ${args[0]} failed: ${stderr.trim() || stdout.trim() || result.shortMessage}`,
    findFailureFix(stderr),
  );
}

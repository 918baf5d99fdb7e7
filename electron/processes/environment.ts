import path from 'node:path';
import { type ProblemReport, report } from '../../shared/problem.ts';
import { readLoginShellEnvironment } from './login-shell.ts';

/** The user's environment, which every child process starts from. It may take a while to learn. */
export type Environment = () => Promise<NodeJS.ProcessEnv>;

const MAX_LOGIN_SHELL_ATTEMPTS = 3;

// The packaged app's fuses delete these as it starts, so its command passes them on under other names.
const KEPT = ['NODE_EXTRA_CA_CERTS', 'NODE_OPTIONS'];

/** Puts back the user's variables that Electron took out of this process's environment. */
export function restored(own: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  for (const name of KEPT) {
    const kept = `ROLECALL_KEPT_${name}`;
    if (own[kept]) own[name] = own[kept];
  }
  return own;
}

const loginShellErrors = new WeakMap<NodeJS.ProcessEnv, ProblemReport>();

/** Why the variables of the login shell are missing from `env`, if they are. */
export const getLoginShellError = (env: NodeJS.ProcessEnv): ProblemReport | undefined =>
  loginShellErrors.get(env);

const splitPath = (list = ''): string[] => list.split(path.delimiter).filter(Boolean);

/**
 * Updates `env` in place with the variables of the login shell, which take precedence as they do in a
 * terminal: the profile's SSH_AUTH_SOCK replaces the desktop's. A failure leaves `env` unchanged.
 */
export async function applyLoginShell(
  env: NodeJS.ProcessEnv,
  timeoutMs?: number,
): Promise<NodeJS.ProcessEnv> {
  try {
    const login = await readLoginShellEnvironment(env, timeoutMs);
    const loginDirectories = new Set(splitPath(login.PATH));
    const droppedDirectories = splitPath(env.PATH).filter((directory) => !loginDirectories.has(directory));
    Object.assign(env, login, { PATH: [...droppedDirectories, ...loginDirectories].join(path.delimiter) });
    loginShellErrors.delete(env);
  } catch (error) {
    loginShellErrors.set(env, report(error));
  }
  return env;
}

/**
 * An app started from the Dock or a desktop menu gets a minimal environment, without the directories that
 * hold `claude` or `gh`. In that case the first call waits for the login shell. After a failure, calls return
 * the app's own environment immediately, and the shell is tried again in the background up to
 * `MAX_LOGIN_SHELL_ATTEMPTS` times.
 */
export function loginEnvironment(own: NodeJS.ProcessEnv, timeoutMs?: number): Environment {
  if (own.TERM || process.platform === 'win32') return async () => own;
  const env = { ...own };
  let firstAttempt: Promise<unknown> | undefined;
  let attemptCount = 1;
  let isRetrying = false;
  return async () => {
    if (getLoginShellError(env) && !isRetrying && attemptCount < MAX_LOGIN_SHELL_ATTEMPTS) {
      attemptCount++;
      isRetrying = true;
      void applyLoginShell(env, timeoutMs).then(() => (isRetrying = false));
    }
    await (firstAttempt ??= applyLoginShell(env, timeoutMs));
    return env;
  };
}

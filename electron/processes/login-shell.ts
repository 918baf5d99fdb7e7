import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import { Problem } from '../../shared/problem.ts';

const LOGIN_SHELL_TIMEOUT_MS = 10_000;

/** Keeps Oh My Zsh from prompting for an update or starting tmux. */
const NON_INTERACTIVE_VARIABLES = {
  DISABLE_AUTO_UPDATE: 'true',
  ZSH_TMUX_AUTOSTART: 'false',
  ZSH_TMUX_AUTOSTARTED: 'true',
};
/** Variables that describe the queried shell itself. */
const OMITTED_VARIABLES = ['_', 'PWD', 'OLDPWD', 'SHLVL', ...Object.keys(NON_INTERACTIVE_VARIABLES)];

/** The environment that the user's login shell has when started with `env`. Throws if it prints none within `timeoutMs`. */
export async function readLoginShellEnvironment(
  env: NodeJS.ProcessEnv,
  timeoutMs = LOGIN_SHELL_TIMEOUT_MS,
): Promise<NodeJS.ProcessEnv> {
  const { execa } = await import('execa');
  const shell = env.SHELL || userInfo().shell || '/bin/sh';
  const delimiter = randomUUID();
  // csh and tcsh accept -l only as their sole flag.
  const flags = /csh$/.test(shell) ? ['-i', '-c'] : ['-i', '-l', '-c'];
  const child = execa(shell, [...flags, `echo ${delimiter}; /usr/bin/env -0; echo ${delimiter}`], {
    env: { ...env, ...NON_INTERACTIVE_VARIABLES },
    extendEnv: false,
    stdin: 'ignore',
    stderr: 'ignore',
    buffer: false,
    // Also starts a new session: an interactive shell would otherwise take over the app's terminal.
    killDescendants: true,
    killSignal: 'SIGKILL',
    reject: false,
  });
  let timedOut = false;
  const timeoutTimer = setTimeout(() => {
    timedOut = true;
    child.kill();
    child.stdout.push(null);
  }, timeoutMs);
  let output = '';
  try {
    // Stop at the second delimiter: a daemon that the profile started may keep the pipe open.
    for await (const chunk of child.stdout.setEncoding('utf8')) {
      output += chunk as string;
      const [, entries = '', trailer] = output.split(`${delimiter}\n`);
      if (trailer === undefined) continue;
      const pairs = entries.split('\0').map((entry) => /^([^=]+)=(.*)$/s.exec(entry)?.slice(1) ?? []);
      return Object.fromEntries(
        pairs.filter(([name]) => name && !OMITTED_VARIABLES.includes(name)),
      ) as NodeJS.ProcessEnv;
    }
  } finally {
    clearTimeout(timeoutTimer);
  }
  throw new Problem(
    `The login shell ${shell} ${timedOut ? `did not finish within ${timeoutMs / 1000} seconds` : 'exited without printing its environment'}, so the PATH and variables of your shell profile are missing.`,
    'Remove prompts, “exec” and slow commands from the profile, or start Rolecall from a terminal.',
  );
}

import { homedir } from 'node:os';
import { Problem } from '../../shared/problem.ts';

/** Long enough to answer a password manager's prompt. */
const TIMEOUT_MS = 60_000;
const MOST_OUTPUT = 100_000;

/**
 * Runs the user's own command and returns the first line it prints, which is where `pass` and its
 * kin put the secret. Neither the command nor its output goes into a message: either may hold the token.
 */
export async function runTokenCommand(
  command: string,
  env: NodeJS.ProcessEnv,
  timeoutMs = TIMEOUT_MS,
): Promise<string> {
  const { execa } = await import('execa');
  const result = await execa(command, {
    shell: true,
    // Not the repository, whose files must not decide what a relative path runs.
    cwd: homedir(),
    env,
    extendEnv: false,
    stdin: 'ignore',
    stderr: 'ignore',
    timeout: timeoutMs,
    killDescendants: true,
    maxBuffer: MOST_OUTPUT,
    reject: false,
  });
  const [line] = result.failed ? [] : result.stdout.trim().split('\n');
  if (line) return line;
  let cause = result.failed
    ? `failed (${result.signal ?? result.code ?? `exit code ${result.exitCode}`})`
    : 'printed nothing';
  if (result.isMaxBuffer) cause = 'printed far more than a token';
  if (result.timedOut) cause = `did not finish in ${timeoutMs / 1000} seconds`;
  throw new Problem(
    `The token command ${cause}.`,
    'Run it in a terminal to see why. It must print the token without reading from the keyboard.',
    'tokenCommand',
  );
}

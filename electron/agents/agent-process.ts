import { execa, type ResultPromise } from 'execa';
import { Problem } from '../../shared/problem.ts';
import { spawnTracked } from '../processes/sweep.ts';

export const EXIT_GRACE_MS = 1_500;
const STDERR_KEPT = 2_000;
const LONGEST_LINE_MB = 100;

/** An agent's program, which is spoken to over its standard input and output. */
export interface AgentProcess {
  child: ResultPromise<{ buffer: false; reject: false }>;
  /** Closes its input, and ends it if it does not then exit. */
  end(): Promise<void>;
  /** Says how it ended, for when nobody had asked it to. */
  earlyExit(name: string): Promise<Problem>;
}

/** Starts it in a process group of its own, so that Ctrl-C in a terminal reaches Rolecall alone, which then stops the run in order. */
export function startProcess(
  command: string,
  args: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): AgentProcess {
  const child = spawnTracked(env, () =>
    execa(command, args, {
      cwd,
      env,
      extendEnv: false,
      killDescendants: true,
      cleanup: false,
      buffer: false,
      reject: false,
      forceKillAfterDelay: EXIT_GRACE_MS,
    }),
  );
  let stderr = '';
  child.stderr
    .setEncoding('utf8')
    .on('data', (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
  // Whoever reads its messages holds a line in memory until it ends.
  let [lineBytes, flooded] = [0, false];
  child.stdout.on('data', (chunk: Buffer) => {
    lineBytes = chunk.includes('\n') ? 0 : lineBytes + chunk.length;
    if (lineBytes <= LONGEST_LINE_MB * 2 ** 20) return;
    flooded = true;
    child.stdout.destroy();
    child.kill();
  });
  return {
    child,
    async end() {
      child.stdin.end();
      const impatience = setTimeout(() => child.kill(), EXIT_GRACE_MS);
      await child;
      clearTimeout(impatience);
    },
    async earlyExit(name) {
      const { signal, exitCode, shortMessage } = await child;
      const how = flooded
        ? `printed a line of more than ${LONGEST_LINE_MB} MB`
        : signal
          ? `was ended by ${signal}`
          : exitCode === undefined
            ? `could not start (${shortMessage})`
            : `exited with code ${exitCode}`;
      return new Problem(
        `${name} ${how} before it had finished. ${stderr}`.trim(),
        `Check that “${command}” works in a terminal, then resume the run.`,
      );
    },
  };
}

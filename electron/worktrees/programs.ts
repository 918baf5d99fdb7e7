import { homedir } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { parse } from 'shell-quote';
import which from 'which';
import { Problem } from '../../shared/problem.ts';

/** How long a program is watched for failing at once. Many stay until the user closes them. */
const START_MS = 1_000;

/** A program's full path, and its arguments. */
export type Command = [program: string, ...args: string[]];

export const programName = ([program]: Command): string => path.parse(program).name.toLowerCase();

/** The installed command that a line names, which may be a path with spaces or words quoted as in a shell. */
export async function findCommand(line: string, env: NodeJS.ProcessEnv): Promise<Command | null> {
  const whole = line
    .trim()
    .replace(/^(["']?)~(?=\/)/, (_all, quote: string) => quote + (env.HOME ?? homedir()));
  for (const words of [[whole], parse(whole, env)]) {
    if (!words.every((word) => typeof word === 'string') || !words[0]) continue;
    const program = await which(words[0], { path: env.PATH ?? env.Path, nothrow: true });
    if (program) return [path.resolve(program), ...words.slice(1)];
  }
  return null;
}

/** The command that a setting names or, if it is empty, the first of the usual ones that is installed. */
export async function chooseCommand(
  setting: 'editor' | 'terminal',
  chosen: string,
  usual: string[],
  env: NodeJS.ProcessEnv,
): Promise<Command> {
  for (const line of chosen ? [chosen] : usual) {
    const command = await findCommand(line, env);
    if (command) return command;
  }
  throw new Problem(
    chosen ? `The ${setting} “${chosen}” was not found.` : `No ${setting} was found.`,
    `Set “${setting}” to a program and its arguments, in Settings under Runs or in Rolecall’s settings.json.`,
    setting,
  );
}

/** Starts a program of the user's own, without a shell, to live on after Rolecall. */
export async function launch(command: Command, cwd: string, env: NodeJS.ProcessEnv): Promise<void> {
  const [program, ...args] = command;
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    detached: true,
    stdio: 'ignore',
    reject: false,
  });
  child.nodeChildProcess.unref();
  let timer: NodeJS.Timeout | undefined;
  const stillOpen = new Promise<null>((resolve) => (timer = setTimeout(resolve, START_MS, null)));
  const result = await Promise.race([child, stillOpen]);
  clearTimeout(timer);
  // Windows Explorer exits with 1 even when it has opened the folder.
  if (result?.failed && programName(command) !== 'explorer')
    throw new Problem(
      `${program} did not open (${result.code ?? result.signal ?? `exit code ${result.exitCode}`}).`,
      'Start it from a terminal to see why.',
    );
}

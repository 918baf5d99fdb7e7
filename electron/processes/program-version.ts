import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../shared/problem.ts';

const ANSWER_WITHIN_MS = 30_000;
const VERSION = /\d+\.\d+\.\d+/;

/** Runs a program that answers at once, and returns what it printed. */
export async function askProgram(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  cwd?: string,
): Promise<{ output: string; failed: boolean }> {
  const { execa } = await import('execa');
  const { stdout, stderr, failed } = await execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
    timeout: ANSWER_WITHIN_MS,
  });
  return { output: stdout || stderr, failed };
}

/**
 * A program's version, or null if it is not on PATH. Asking costs as much as a fifth of an agent's
 * start, so an answer that is at least `oldest` is kept until the program's file changes.
 */
export async function programVersion(
  name: string,
  oldest: string,
  env: NodeJS.ProcessEnv,
  dataFolder: string,
): Promise<{ version: string; recent: boolean } | null> {
  const program = await (await import('which')).default(name, { path: env.PATH, nothrow: true });
  if (!program) return null;
  const { mtimeMs, size } = statSync(program);
  const memo = path.join(
    dataFolder,
    'versions',
    hash('sha256', [realpathSync(program), mtimeMs, size, oldest].join()),
  );
  if (statSync(memo, { throwIfNoEntry: false })?.size)
    return { version: readFileSync(memo, 'utf8'), recent: true };

  const { output, failed } = await askProgram(program, ['--version'], env);
  const version = VERSION.exec(output)?.[0];
  if (failed || !version)
    throw new Problem(`“${name} --version” failed. ${output}`.trim(), `Reinstall ${name}.`);
  const recent = version.localeCompare(oldest, 'en', { numeric: true }) >= 0;
  mkdirSync(path.dirname(memo), { recursive: true });
  if (recent) writeFileSync(memo, version);
  return { version, recent };
}

import { open } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Sandbox } from './sandbox.ts';
import { spawnTracked } from './sweep.ts';

const OUTPUT_KEPT = 1_000_000;
const LIMIT_MINUTES = 60;

export interface ShellOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Takes the output. A pipe would be held open by whatever the command leaves running. */
  logFile: string;
  signal: AbortSignal;
  sandbox?: Sandbox | null;
}

/** Runs a line of shell, and returns whether it passed, with the end of its output. */
export async function runShellCommand(
  command: string,
  { cwd, env, logFile, signal, sandbox }: ShellOptions,
): Promise<{ passed: boolean; output: string }> {
  const { execa } = await import('execa');
  const log = await open(logFile, 'w+', 0o600);
  try {
    const [program = '', ...args] = sandbox ? [...sandbox.prefix, '/bin/sh', '-c', command] : [command];
    const { failed, timedOut, exitCode } = await spawnTracked(env, () =>
      execa(program, args, {
        cwd,
        env,
        extendEnv: false,
        shell: !sandbox,
        input: sandbox?.input ?? '',
        stdout: log.fd as 3,
        stderr: log.fd as 3,
        cancelSignal: signal,
        timeout: LIMIT_MINUTES * 60_000,
        killDescendants: true,
        reject: false,
      }),
    );
    signal.throwIfAborted();
    const { size } = await log.stat();
    const { buffer, bytesRead } = await log.read({
      buffer: Buffer.alloc(Math.min(size, OUTPUT_KEPT)),
      position: Math.max(0, size - OUTPUT_KEPT),
    });
    const cut = size > OUTPUT_KEPT ? '[The start of the output was cut.]\n' : '';
    const end = timedOut
      ? `\n[Stopped after ${LIMIT_MINUTES} minutes.]`
      : failed
        ? `\n[Exit code ${exitCode ?? 'none'}]`
        : '';
    return {
      passed: !failed,
      output: cut + stripVTControlCharacters(buffer.toString('utf8', 0, bytesRead)).trimEnd() + end,
    };
  } finally {
    await log.close();
  }
}

import path from 'node:path';
import { execa } from 'execa';
import { applyLoginShell, getLoginShellError } from '../processes/environment.ts';

const POWERSHELL_TIMEOUT_MS = 10_000;
const WINDOWS_PATH =
  "[Environment]::GetEnvironmentVariable('Path', 'Machine') + ';' + [Environment]::GetEnvironmentVariable('Path', 'User')";

async function readTerminalPath(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  if (process.platform !== 'win32') return (await applyLoginShell({ ...env })).PATH;
  const options = {
    env,
    extendEnv: false,
    stdin: 'ignore',
    timeout: POWERSHELL_TIMEOUT_MS,
    reject: false,
  } as const;
  return (await execa('powershell', ['-NoProfile', '-Command', WINDOWS_PATH], options)).stdout;
}

/**
 * Appends to the PATH of `env` the directories that a new terminal would have. Installers add theirs to the
 * shell profile, which a running app does not read again. If the login shell failed earlier, all its variables are applied.
 */
export async function refreshPath(env: NodeJS.ProcessEnv): Promise<void> {
  if (getLoginShellError(env)) return void (await applyLoginShell(env));
  const lists = [env.PATH, await readTerminalPath(env)];
  const directories = new Set(lists.flatMap((list) => list?.split(path.delimiter) ?? []));
  env.PATH = [...directories].filter(Boolean).join(path.delimiter);
}

import { homedir } from 'node:os';
import path from 'node:path';

export interface Folders {
  /** What people edit. */
  config: string;
  /** The database, worktrees and each run's files. */
  data: string;
}

/** Follows the XDG rules on every platform, under which a relative path counts as unset. */
export function findFolders(env: NodeJS.ProcessEnv): Folders {
  const under = (base: string | undefined, fallback: string): string =>
    path.join(base && path.isAbsolute(base) ? base : path.join(env.HOME || homedir(), fallback), 'rolecall');
  return { config: under(env.XDG_CONFIG_HOME, '.config'), data: under(env.XDG_DATA_HOME, '.local/share') };
}

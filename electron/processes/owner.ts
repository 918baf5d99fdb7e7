import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from '../storage/sqlite.ts';

// A process shows that it is alive by holding a file lock, which the system drops however the
// process ends. Unlike a process id, a lock is never reused. SQLite is the portable way to take one.
const lockFile = (dataFolder: string, id: string): string => path.join(dataFolder, 'owners', id);
const LOCK = 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE';

export interface Owner {
  id: string;
  release(): void;
}

/** Makes this process one that can own runs. */
export function becomeOwner(dataFolder: string): Owner {
  const id = randomUUID();
  const file = lockFile(dataFolder, id);
  mkdirSync(path.dirname(file), { recursive: true });
  const lock = new DatabaseSync(file);
  lock.exec(LOCK);
  return {
    id,
    release() {
      lock.close();
      rmSync(file, { force: true });
    },
  };
}

/** Whether an owner's process has ended. If so, its lock file is cleared away. */
export function ownerIsGone(dataFolder: string, id: string): boolean {
  const file = lockFile(dataFolder, id);
  if (!existsSync(file)) return true;
  const lock = new DatabaseSync(file);
  try {
    lock.exec(LOCK);
  } catch {
    return false;
  } finally {
    lock.close();
  }
  rmSync(file, { force: true });
  return true;
}

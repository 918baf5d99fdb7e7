import type { Environment } from './processes/environment.ts';
import type { Changes } from './storage/changes.ts';
import type { Database } from './storage/database.ts';
import type { Folders } from './storage/folders.ts';

/** What every service stands on. */
export interface Context {
  folders: Folders;
  database: Database;
  changes: Changes;
  environment: Environment;
}

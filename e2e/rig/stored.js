// Each folder of e2e/stored holds what one release stored, as text: its database, the files that
// people edit, and the repository as `git fast-export` gives it. A folder is never edited.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from '../../electron/storage/sqlite.ts';
import { createMachine, ROOT } from './machine.js';

/** A machine as the given release left it, worktrees included. `githubHost` replaces `{GITHUB_HOST}` in its database. */
export async function machineLeftBy(release, { githubHost } = {}) {
  const stored = path.join(ROOT, 'e2e/stored', release);
  const read = (name) => fs.readFileSync(path.join(stored, name), 'utf8');
  const machine = await createMachine({ files: null });
  const { repo: cwd, env } = machine;
  execFileSync('git', ['fast-import', '--quiet'], { cwd, env, input: read('repository.txt') });
  machine.git('reset', '-q', '--hard');
  machine.git('init', '-q', '../blog');
  fs.cpSync(path.join(stored, 'config'), machine.config, { recursive: true });

  fs.mkdirSync(machine.data, { recursive: true });
  // The text indexes are restored through their own tables, which SQLite otherwise guards.
  const database = new DatabaseSync(path.join(machine.data, 'rolecall.db'), {
    defensive: false,
    enableForeignKeyConstraints: false,
  });
  const sql = read('database.sql')
    .replaceAll('{MACHINE}', machine.folder)
    .replaceAll('{GITHUB_HOST}', githubHost);
  database.exec(`BEGIN; ${sql} COMMIT`);
  for (const row of database.prepare('SELECT run FROM runs').all()) {
    const { worktree, branch } = JSON.parse(row.run);
    if (worktree) machine.git('worktree', 'add', '-q', worktree, branch);
  }
  database.close();
  return machine;
}

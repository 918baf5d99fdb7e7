import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { ChangedFile } from '../../shared/review.ts';
import type { Comparison } from './comparison.ts';
import { lstat } from '../storage/native-fs.ts';

const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };
const ZEROS = /^0+$/;

/** Lists the files that differ, from git's raw records and the line counts that follow them. */
export async function changedFiles({ diff, worktree }: Comparison): Promise<ChangedFile[]> {
  const output = await readFile(await diff(['--raw', '--numstat', '--no-abbrev', '-z']), 'utf8');
  const fields = output.split('\0').slice(0, -1).values();
  const next = (): string => fields.next().value!;
  const files = new Map<string, ChangedFile>();
  const unhashed: ChangedFile[] = [];
  for (const field of fields) {
    if (field.startsWith(':')) {
      const [oldMode, newMode, oldId, newId, letter] = field.slice(1).split(' ');
      const status = STATUSES[letter![0]!] ?? 'modified';
      const file: ChangedFile = {
        oldPath: status === 'renamed' ? next() : null,
        path: next(),
        status,
        oldMode: ZEROS.test(oldMode!) ? null : oldMode!,
        newMode: ZEROS.test(newMode!) ? null : newMode!,
        binary: false,
        added: 0,
        removed: 0,
        version: `${oldId!.slice(0, 12)} ${newId!.slice(0, 12)}`,
      };
      files.set(file.path, file);
      if (file.newMode && ZEROS.test(newId!)) unhashed.push(file);
    } else {
      const [added, removed, ...name] = field.split('\t');
      // A rename's name is empty, and its two paths follow.
      const file = files.get(name.join('\t') || (next() && next()))!;
      Object.assign(
        file,
        added === '-' ? { binary: true } : { added: Number(added), removed: Number(removed) },
      );
    }
  }
  // Git gives no id for what has not been staged.
  await Promise.all(
    unhashed.map(async (file) => {
      const stats = await lstat(path.join(worktree!, file.path)).catch(() => null);
      file.version += ` ${stats?.ctimeMs} ${stats?.size}`;
    }),
  );
  return [...files.values()];
}

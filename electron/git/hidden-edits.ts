import path from 'node:path';
import { lstat } from '../storage/native-fs.ts';
import { type Checkout, git } from './git.ts';

/** The modified files that `git status` omits because they are marked assume-unchanged or skip-worktree. */
export async function listHiddenEdits(worktree: Checkout): Promise<string[]> {
  const { stdout } = await git(worktree, ['ls-files', '-z', '-v', '--stage']);
  const flagged: { name: string; objectId: string }[] = [];
  for (const [, objectId, name] of stdout.matchAll(/(?<=^|\0)[a-zS] 100\d+ (\w+) 0\t([^\0\n]+)(?=\0)/g))
    // The files outside a sparse checkout have the flag too, and are absent.
    if ((await lstat(path.join(worktree.path, name!)).catch(() => null))?.isFile())
      flagged.push({ name: name!, objectId: objectId! });
  if (flagged.length === 0) return [];
  const input = flagged.map(({ name }) => `./${name}\n`).join('');
  const objectIds = (await git(worktree, ['hash-object', '--stdin-paths'], { input })).stdout.split('\n');
  return flagged.filter(({ objectId }, index) => objectId !== objectIds[index]).map(({ name }) => name);
}

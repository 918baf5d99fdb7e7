import { mkdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import type { Checkout } from '../../git/git.ts';
import { writeExcludes } from '../../git/excludes.ts';
import { listUntracked } from '../../git/list-files.ts';
import { listIncludedFiles } from '../../git/worktree-include.ts';
import { cp, lstat, nativeFs } from '../../storage/native-fs.ts';

const MOST_FILES = 2_000;

/**
 * Copies the checkout's untracked files that match `patterns` or `.worktreeinclude` into a worktree, and
 * returns their names. It writes an ignore file for them too, so that a `git add -A` there leaves them out.
 */
export async function copyFiles(
  checkout: Checkout,
  patterns: string[],
  worktree: string,
  excludesFile: string,
): Promise<string[]> {
  const [matched, included] = await Promise.all([
    patterns.length > 0 ? listUntracked(checkout, patterns) : [],
    listIncludedFiles(checkout),
  ]);
  if (matched.length > MOST_FILES)
    throw new Problem(
      `The files to copy come to more than ${MOST_FILES}.`,
      'Narrow the patterns in Settings, and let the set-up command install dependencies.',
      'copy',
    );
  const top = await realpath(worktree);
  const copied: string[] = [];
  const nested = new Set(included.nested).difference(new Set(matched));
  for (const name of new Set([...matched, ...included.files, ...nested])) {
    const source = path.join(checkout.path, name);
    // The target of a symbolic link may not exist.
    if (!nested.has(name) && !nativeFs.existsSync(source)) continue;
    const target = path.join(top, name);
    await mkdir(path.dirname(target), { recursive: true });
    // The base branch may have a file of that name, or a link that leads out of the worktree.
    if (
      (await realpath(path.dirname(target))) !== path.dirname(target) ||
      (await lstat(target).catch(() => null))
    )
      continue;
    // Links within a dependency directory are relative to it, and must stay links.
    await cp(
      source,
      target,
      nested.has(name) ? { verbatimSymlinks: true } : { dereference: true, recursive: true },
    );
    // A large ignored directory is not tracked file by file.
    if (!nested.has(name) || nested.size <= MOST_FILES) copied.push(name);
  }
  await writeExcludes(checkout, copied, excludesFile);
  return copied;
}

import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../shared/problem.ts';
import type { Checkout } from '../git/git.ts';
import { recordsOf } from './records.ts';

/** A worktree cannot be removed because of `git worktree lock`. */
export class WorktreeLockedError extends Problem {}

/** Throws if the user has locked `worktree`. */
export async function assertUnlocked(checkout: Checkout, worktree: string): Promise<void> {
  const records = await recordsOf(checkout, worktree);
  const reason = records && (await readFile(path.join(records, 'locked'), 'utf8').catch(() => null));
  // A `git worktree add` that was killed leaves its own lock, with this reason.
  if (reason === null || reason.trim() === 'initializing') return;
  throw new WorktreeLockedError(
    `The worktree is locked${reason.trim() && ` (${reason.trim()})`}.`,
    `Unlock it with: git worktree unlock "${worktree}"`,
  );
}

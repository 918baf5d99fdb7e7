import { Problem } from '../../shared/problem.ts';
import { type Checkout, git } from './git.ts';

const MAX_NEW_FILES = 50_000;

export interface Uncommitted {
  name: string;
  tracked: boolean;
}

/** The files that differ from a worktree's commit, apart from `except` and those that git ignores. */
export async function listUncommitted(worktree: Checkout, except: string[] = []): Promise<Uncommitted[]> {
  const { stdout } = await git(worktree, [
    'status',
    '--porcelain',
    '-z',
    '-uall',
    '--no-renames',
    '--ignore-submodules=none',
  ]);
  const skipped = new Set(except);
  return stdout
    .split('\0')
    .filter(Boolean)
    .map((line) => ({ name: line.slice(3), tracked: !line.startsWith('??') }))
    .filter(({ name }) => !skipped.has(name));
}

/** Throws if a worktree has more untracked files than review can show. Rolecall then commits none of them. */
export function assertReviewableFileCount(untrackedCount: number): void {
  if (untrackedCount > MAX_NEW_FILES)
    throw new Problem(
      `The worktree has more than ${MAX_NEW_FILES.toLocaleString('en')} new files, which is too many to review or commit.`,
      'Add generated directories to its .gitignore.',
    );
}

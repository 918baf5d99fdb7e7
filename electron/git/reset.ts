import { stageAll } from './commit.ts';
import { type Checkout, git } from './git.ts';
import { goBack } from './submodules.ts';

/** Moves one of our worktrees and its branch to a commit. Changes to tracked files are first kept as a commit, whose id is returned. */
export async function resetTo(worktree: Checkout, commit: string): Promise<string | null> {
  // A stash fails on conflicts, and on files that are only marked to be added.
  await git(worktree, ['add', '--update', '--sparse']);
  // Unlike a plain stash, this leaves the user's own stash list alone.
  const { stdout: saved } = await git(worktree, ['stash', 'create']);
  await goBack(worktree, ['reset', '--quiet', '--hard', commit]);
  return saved || null;
}

/** The same, but new files are kept and taken away too, apart from `except`. */
export async function resetAllTo(
  worktree: Checkout,
  commit: string,
  except: string[],
): Promise<string | null> {
  await stageAll(worktree, except);
  return resetTo(worktree, commit);
}

/** What the user is told of the changes that a reset kept. */
export const setAsideText = (saved: string): string =>
  `Uncommitted changes in the worktree were set aside. “git stash apply ${saved}” brings them back.`;

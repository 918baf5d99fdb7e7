import { existsSync } from 'node:fs';
import path from 'node:path';
import { report } from '../../shared/problem.ts';
import { oneAtATime } from '../processes/one-at-a-time.ts';
import { checkOutWithFilterState, findFilterState } from './filter-state.ts';
import { type Checkout, git, type GitOptions } from './git.ts';
import { rename, rm } from '../storage/native-fs.ts';

// git trips over another worktree's half-written records, so changes to the list take turns.
const inTurn = oneAtATime();
const NAME_TAKEN =
  /fatal: (a branch named '.*' already exists|cannot lock ref '.*': reference already exists)/i;

/** Makes a worktree on a branch, which is new if it has a commit to start `at`. Returns false if a new branch's name is taken. */
export async function addWorktree(
  repository: Checkout,
  folder: string,
  { branch, at }: { branch: string; at?: string },
  options: Pick<GitOptions, 'hooks' | 'signal'>,
): Promise<boolean> {
  // A worker for each core. git starts none for fewer than 100 files.
  const settings = { 'checkout.workers': '0' };
  const args = ['worktree', 'add', '--quiet', ...(at ? ['-b', branch] : []), '--', folder, at ?? branch];
  try {
    await inTurn(() => git(repository, args, { ...options, settings }));
    return true;
  } catch (error) {
    if (at && NAME_TAKEN.test(report(error).message)) return false;
    const stateDirectory = findFilterState(repository, report(error).message);
    if (!stateDirectory) throw error;
    // The failed attempt has created the branch, and removed the worktree.
    await inTurn(() =>
      git(repository, ['worktree', 'add', '--quiet', '--no-checkout', '--', folder, branch], options),
    );
    await checkOutWithFilterState({ ...repository, path: folder }, stateDirectory, { ...options, settings });
    return true;
  }
}

/** The folders of all a repository's worktrees, the main one first. For a bare repository, that is its git folder. */
export async function listWorktrees(repository: Checkout): Promise<string[]> {
  const { stdout } = await git(repository, ['worktree', 'list', '--porcelain']);
  return [...stdout.matchAll(/^worktree (.+)$/gm)].map(([, folder]) => path.resolve(folder!));
}

/** Removes a worktree with all that is in it, and git's record of it. The caller must know that nothing is lost. */
export async function removeWorktree(repository: Checkout, folder: string): Promise<void> {
  // The folder goes first, since git refuses one that is half made or that holds submodules.
  // It is first renamed, so that a crash leaves no half of it to be taken for uncommitted changes.
  const doomed = `${folder}.removing`;
  await rm(doomed, { recursive: true, force: true });
  if (existsSync(folder)) await rename(folder, doomed);
  await rm(doomed, { recursive: true, force: true });
  await inTurn(() =>
    git(repository, ['worktree', 'remove', '--force', '--force', '--', folder], { expect: [128] }),
  );
}

import { existsSync } from 'node:fs';
import path from 'node:path';
import { Problem, report } from '../../shared/problem.ts';
import { checkIdentity, type HookOptions } from './commit.ts';
import { findFailureFix } from './failures.ts';
import { type Checkout, git, type GitResult } from './git.ts';
import { followSubmodules, goBack, submoduleEntries } from './submodules.ts';

/** The files that have conflicts. */
export async function unmergedFiles(worktree: Checkout): Promise<string[]> {
  const { stdout } = await git(worktree, ['ls-files', '--unmerged', '-z']);
  const entries = stdout.split('\0').filter(Boolean);
  return [...new Set(entries.map((entry) => entry.slice(entry.indexOf('\t') + 1)))];
}

/** The commit whose merge was begun and not committed, if there is one. */
export async function commitBeingMerged(worktree: Checkout): Promise<string | null> {
  return (
    (await git(worktree, ['rev-parse', '--quiet', '--verify', 'MERGE_HEAD'], { expect: [1] })).stdout || null
  );
}

/** Whether a rebase has started and is neither finished nor aborted. */
export async function isRebasing(worktree: Checkout): Promise<boolean> {
  const { stdout } = await git(worktree, ['rev-parse', '--git-path', 'rebase-merge']);
  return existsSync(path.resolve(worktree.path, stdout));
}

/** Whether a merge or a rebase is unfinished, or anything else has left conflicts. */
export async function isMidMerge(worktree: Checkout): Promise<boolean> {
  const [commit, conflicts, rebasing] = await Promise.all([
    commitBeingMerged(worktree),
    unmergedFiles(worktree),
    isRebasing(worktree),
  ]);
  return commit !== null || conflicts.length > 0 || rebasing;
}

/** Aborts the merge or the rebase that is in progress, if any. */
export async function abortMerge(worktree: Checkout): Promise<void> {
  await goBack(worktree, [(await isRebasing(worktree)) ? 'rebase' : 'merge', '--abort'], [128]);
}

/** Merges into a clean worktree, whose submodules follow. Conflicts are left in place and named; any other failure is undone. */
export async function merge(
  worktree: Checkout,
  commit: string,
  message: string,
  options: HookOptions,
): Promise<string[]> {
  await checkIdentity(worktree);
  const [submodules, { stdout: start }] = await Promise.all([
    submoduleEntries(worktree),
    git(worktree, ['rev-parse', 'HEAD']),
  ]);
  // Spelled out, since the user's configuration may say otherwise.
  const flags = ['--ff', '--commit', '--no-squash', '--no-edit', '--no-overwrite-ignore'];
  const { exitCode, stdout, stderr } = await git(worktree, ['merge', ...flags, '-m', message, commit], {
    ...options,
    expect: [1, 2, 128],
  });
  const conflicts = exitCode === 0 ? [] : await unmergedFiles(worktree);
  if (exitCode !== 0 && conflicts.length === 0) {
    await abortMerge(worktree);
    throw new Problem(
      `The merge failed and was undone: ${(stderr || stdout).trim()}`,
      findFailureFix(stderr),
    );
  }
  await followSubmodules(worktree, submodules).catch(async (error: unknown) => {
    await goBack(worktree, ['reset', '--quiet', '--merge', start]);
    throw new Problem(
      `The merge was undone, as a submodule could not follow it. ${report(error).message}`,
      'Check that its new commit has been pushed, and that it holds no edits in the worktree.',
    );
  });
  return conflicts;
}

/** The newest commit that both have, or null if their histories are unrelated. */
export async function mergeBase(checkout: Checkout, one: string, other: string): Promise<string | null> {
  return (await git(checkout, ['merge-base', one, other], { expect: [1] })).stdout || null;
}

/** How the conflicts were resolved in a branch's merges after `since`, as a diff. */
export async function resolutionsSince(checkout: Checkout, since: string, branch: string): Promise<string> {
  const show = (style: string): Promise<GitResult> =>
    git(
      checkout,
      [
        'log',
        '--merges',
        '--format=',
        style,
        '--no-color',
        '--no-ext-diff',
        '--no-textconv',
        `${since}..refs/heads/${branch}`,
      ],
      { expect: [128] },
    );
  const remerged = await show('--remerge-diff');
  // git before 2.36 has only the combined form.
  return (remerged.exitCode === 0 ? remerged : await show('--cc')).stdout.trim();
}

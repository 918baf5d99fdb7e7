import path from 'node:path';
import { Problem } from '../../shared/problem.ts';
import { lstat } from '../storage/native-fs.ts';
import { checkIdentity, type HookOptions } from './commit.ts';
import { findFailureFix } from './failures.ts';
import { type Checkout, git } from './git.ts';
import { indexEntries, listChanged } from './list-files.ts';
import { abortMerge, unmergedFiles } from './merge.ts';
import { followSubmodules, submoduleEntries } from './submodules.ts';

const REBASE_SETTINGS = { 'rebase.missingCommitsCheck': 'ignore', 'rebase.updateRefs': 'false' };
/** `--autostash` is for generated files, which are modified but never committed. */
const REBASE_FLAGS = ['--interactive', '--empty=drop', '--autostash', '--no-autosquash', '--no-fork-point'];

const MAX_LISTED_FILE_COUNT = 10;

/** Throws if the rebase would write to an untracked file. Unlike `git merge`, `git rebase` has no flag that protects ignored files. */
async function assertNoOverwrite(worktree: Checkout, onto: string, commits: string[]): Promise<void> {
  const flags = ['--stdin', '-r', '-z', '--name-only', '--no-commit-id', '--no-renames', '--diff-filter=A'];
  const [tracked, changedByBase, addedByCommits] = await Promise.all([
    indexEntries(worktree),
    listChanged(worktree, 'HEAD', onto),
    git(worktree, ['diff-tree', ...flags], { input: commits.map((commit) => `${commit}\n`).join('') }),
  ]);
  // A case-insensitive file system also finds a tracked file under a name that differs only in case.
  const trackedNames = new Set([...tracked.keys()].map((name) => name.toLowerCase()));
  const files: string[] = [];
  for (const name of new Set([...changedByBase, ...addedByCommits.stdout.split('\0')])) {
    if (!name || trackedNames.has(name.toLowerCase())) continue;
    const stats = await lstat(path.join(worktree.path, name)).catch(() => null);
    if (stats && !stats.isDirectory()) files.push(name);
  }
  if (files.length === 0) return;
  const suffix = files.length > MAX_LISTED_FILE_COUNT ? ', …' : '';
  throw new Problem(
    `The branch was not rebased, because that would overwrite untracked or ignored files: ${files.slice(0, MAX_LISTED_FILE_COUNT).join(', ')}${suffix}.`,
    `Move them out of ${worktree.path} or delete them, then try again.`,
  );
}

/**
 * Replaces the worktree's branch with `commits` (oldest first) applied to `onto`. Conflicts leave the
 * rebase in progress and are returned; any other failure is undone. The branch moves only at the end.
 */
export async function rebaseCommits(
  worktree: Checkout,
  onto: string,
  commits: string[],
  options: HookOptions,
): Promise<string[]> {
  await checkIdentity(worktree);
  await assertNoOverwrite(worktree, onto, commits);
  const submodules = await submoduleEntries(worktree);
  // No revision range selects the commits once the base has been merged in, so the todo list is written out.
  const env = {
    ...worktree.env,
    ROLECALL_REBASE_TODO: commits.map((commit) => `pick ${commit}`).join('\n') || 'noop',
    GIT_SEQUENCE_EDITOR: 'echo "$ROLECALL_REBASE_TODO" >',
  };
  const { exitCode, stdout, stderr } = await git(
    { ...worktree, env },
    ['rebase', '--quiet', ...REBASE_FLAGS, '--onto', onto, 'HEAD'],
    { ...options, settings: REBASE_SETTINGS, expect: [1, 2, 128] },
  );
  const conflicts = await unmergedFiles(worktree);
  if (exitCode !== 0 && conflicts.length === 0) {
    await abortMerge(worktree);
    throw new Problem(
      `The rebase failed and was undone: ${(stderr || stdout).trim()}`,
      findFailureFix(stderr),
    );
  }
  await followSubmodules(worktree, submodules);
  return conflicts;
}

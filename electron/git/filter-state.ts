import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { getGitDirectory } from './directories.ts';
import { type Checkout, git, type GitOptions } from './git.ts';

/**
 * The directory in which the smudge filter that failed with `errorText` keeps its keys. git-crypt and
 * similar filters look for it in the current worktree's git directory, so a new worktree has none.
 */
export function findFilterState(repository: Checkout, errorText: string): string | null {
  const filter = /smudge filter '?([\w-]+)'? failed/.exec(errorText)?.[1];
  // Git LFS shares its directory between worktrees.
  if (!filter || filter === 'lfs') return null;
  // The filter for a named key is `git-crypt-NAME`.
  const directory = path.join(getGitDirectory(repository.path), filter.replace(/^(git-crypt)-.*/, '$1'));
  return existsSync(directory) ? directory : null;
}

/** Copies `stateDirectory` to a worktree that was added with `--no-checkout`, and completes its checkout. */
export async function checkOutWithFilterState(
  worktree: Checkout,
  stateDirectory: string,
  options: GitOptions,
): Promise<void> {
  const target = path.join(getGitDirectory(worktree.path), path.basename(stateDirectory));
  await cp(stateDirectory, target, { recursive: true });
  await git(worktree, ['reset', '--quiet', '--hard', '--no-recurse-submodules'], options);
  if (!options.hooks) return;
  const { stdout: commit } = await git(worktree, ['rev-parse', 'HEAD']);
  const hookArguments = ['0'.repeat(commit.length), commit, '1'];
  await git(worktree, ['hook', 'run', '--ignore-missing', 'post-checkout', '--', ...hookArguments], options);
}

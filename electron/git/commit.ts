import { Problem } from '../../shared/problem.ts';
import { findFailureFix } from './failures.ts';
import { type Checkout, git, type GitOptions } from './git.ts';
import { assertReviewableFileCount, listUncommitted } from './uncommitted.ts';

const SHOWN_OUTPUT = 2_000;

export type HookOptions = Pick<GitOptions, 'hooks' | 'onExit' | 'timeoutMs'>;

/** Throws if git could not say who makes a commit. */
export async function checkIdentity(checkout: Checkout): Promise<void> {
  const known = await Promise.all(
    ['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT'].map((who) => git(checkout, ['var', who], { expect: [128] })),
  );
  if (known.some(({ exitCode }) => exitCode !== 0))
    throw new Problem(
      'git does not know your name and email, so it cannot commit.',
      'Set them with “git config --global user.name NAME” and “git config --global user.email EMAIL”.',
    );
}

/** Stages every change in a worktree but those to `except`. */
export async function stageAll(worktree: Checkout, except: string[]): Promise<void> {
  // Without `--sparse`, git refuses files outside the cone of a sparse checkout.
  await git(worktree, ['add', '--all', '--sparse']);
  // Ignoring them is not enough: they may be staged already, or the repository may un-ignore them.
  if (except.length > 0)
    await git(worktree, ['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul'], {
      input: except.map((name) => `:(literal)${name}`).join('\0'),
    });
}

/** Commits every change in a worktree but those to `except`, if there are any. */
export async function commitAll(
  worktree: Checkout,
  message: string,
  except: string[],
  options: HookOptions,
): Promise<void> {
  const uncommitted = await listUncommitted(worktree, except);
  if (uncommitted.length === 0) return;
  assertReviewableFileCount(uncommitted.filter(({ tracked }) => !tracked).length);
  await checkIdentity(worktree);
  await stageAll(worktree, except);
  if (
    (
      await git(worktree, ['diff-index', '--cached', '--quiet', '--ignore-submodules=none', 'HEAD', '--'], {
        expect: [1],
      })
    ).exitCode === 0
  )
    return;
  const { exitCode, stdout, stderr } = await git(
    worktree,
    ['commit', '--quiet', '--cleanup=whitespace', '--file=-'],
    { ...options, input: message, expect: [1, 128] },
  );
  if (exitCode !== 0)
    throw new Problem(
      `The remaining files could not be committed: ${`${stdout}\n${stderr}`.trim().slice(-SHOWN_OUTPUT)}`,
      findFailureFix(stderr) ??
        (options.hooks ? 'If a git hook refused, have the agent fix that, or go without hooks.' : undefined),
    );
}

/** Those of the files that any commit after `since` holds, even if a later one removes them. */
export async function everCommitted(
  checkout: Checkout,
  since: string,
  commit: string,
  files: string[],
): Promise<string[]> {
  if (files.length === 0) return [];
  const names = ['--format=', '--name-only', '-z', '-c', '--no-renames', '--no-show-signature'];
  const { stdout } = await git(checkout, ['log', ...names, `${since}..${commit}`, '--']);
  const touched = new Set(stdout.split('\0'));
  return files.filter((name) => touched.has(name));
}

import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../shared/problem.ts';
import type { Run } from '../../shared/run.ts';
import { getCommonDirectory } from '../git/directories.ts';
import { type Checkout, git } from '../git/git.ts';
import type { RunParts } from '../runs/parts.ts';

/** The branch that `git branch --move` turned `branch` into. A branch's reflog moves with it, and records each rename. */
async function findRenamedBranch(checkout: Checkout, branch: string): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  if ((await git(checkout, ['show-ref', '--verify', '--quiet', ref], { expect: [1] })).exitCode === 0) return;
  const { stdout } = await git(checkout, [
    ...['log', '--walk-reflogs', '--branches', '--no-show-signature', '-1', '--format=%gD'],
    ...['--fixed-strings', `--grep-reflog=Branch: renamed ${ref} to `, '--'],
  ]);
  return /^(?:refs\/heads\/)?(.+)@\{/.exec(stdout)?.[1];
}

/** The path to which `git worktree move` moved a run's worktree. Its record keeps the name that ends in `runId`. */
async function findMovedWorktree(commonDirectory: string, runId: string): Promise<string | undefined> {
  const records = path.join(commonDirectory, 'worktrees');
  const name = (await readdir(records).catch(() => [])).find((entry) => entry.endsWith(runId));
  const link = name && (await readFile(path.join(records, name, 'gitdir'), 'utf8').catch(() => ''));
  const dotGit = link && path.resolve(records, name, link.trim());
  return dotGit && existsSync(dotGit) ? path.dirname(dotGit) : undefined;
}

/** Updates a run after `git branch --move` or `git worktree move`, and returns it. It starts no process while the branch is a loose ref. */
export async function followRenames({ store, projects }: RunParts, runId: string): Promise<Run> {
  const { projectId, branch, worktree, base, epic } = store.get(runId);
  const root = (await projects.get(projectId)).path;
  if (!branch || !existsSync(root)) return store.get(runId);
  const commonDirectory = getCommonDirectory(root);
  if (worktree && !existsSync(worktree) && store.launch(runId).worktree !== 'none') {
    const moved = await findMovedWorktree(commonDirectory, runId);
    if (moved) store.update(runId, { worktree: moved });
  }
  if (existsSync(path.join(commonDirectory, 'refs/heads', branch))) return store.get(runId);
  const renamed = await findRenamedBranch(await projects.checkout(projectId), branch);
  // Following a rename over the base would push the run's work straight to the base.
  if (!renamed || renamed === base.name) return store.get(runId);
  for (const task of epic?.tasks ?? [])
    if (task.runId) store.update(task.runId, { base: { ...store.get(task.runId).base, name: renamed } });
  return store.update(runId, { branch: renamed });
}

/** The error for a run whose branch is not in the repository. */
export const createMissingBranchError = ({ id, branch }: Run): Problem =>
  new Problem(
    `The run’s branch, ${branch}, no longer exists: it was deleted, or the repository was cloned again.`,
    `Restore it with “git branch ${branch} COMMIT”, from the remote if it was pushed. Otherwise start again with “rolecall runs retry ${id}”.`,
  );

import { existsSync } from 'node:fs';
import { Problem } from '../../shared/problem.ts';
import { isLive, type Run } from '../../shared/run.ts';
import { commitAll, type HookOptions } from '../git/commit.ts';
import { type Checkout, git } from '../git/git.ts';
import { head } from '../git/head.ts';
import { isMidMerge, mergeBase } from '../git/merge.ts';
import { type Progress, progressSince } from '../git/progress.ts';
import { MARKER_VARIABLE, sweep } from '../processes/sweep.ts';
import type { RunParts } from '../runs/parts.ts';
import { keptOut } from '../runs/workplace/leftovers.ts';
import { worktreeOf } from '../runs/workplace/workplace.ts';
import { createMissingBranchError } from '../worktrees/follow-renames.ts';
import { settleRebase } from './rebase-record.ts';

const HOOKS_WITHIN_MS = 15 * 60_000;

export const hasWorktree = ({ worktree }: Run): boolean => worktree !== null && existsSync(worktree);

/** What a run has done: its branch's commits, and what lies uncommitted if it still has a worktree. */
export async function workOf(parts: RunParts, run: Run): Promise<Progress & { commit: string }> {
  const checkout = await parts.projects.checkout(run.projectId);
  const tip = ['rev-parse', '--quiet', '--verify', `refs/heads/${run.branch}`];
  const commit = run.branch && (await git(checkout, tip, { expect: [1] })).stdout;
  if (!commit)
    throw run.branch
      ? createMissingBranchError(run)
      : new Problem('This run has no branch.', 'Retry the issue from scratch.');
  if (hasWorktree(run)) {
    const worktree = await worktreeOf(parts, run.id);
    return {
      commit,
      ...(await progressSince(worktree, run.base.commit, await keptOut(parts, run.id, worktree))),
    };
  }
  const { stdout } = await git(checkout, ['rev-list', '--count', `${run.base.commit}..${commit}`]);
  return { commit, commits: Number(stdout), uncommittedFiles: 0 };
}

/** Brings a run's record in line with its branch: whether it has new work, and whether a merge of its base was given up. */
export async function reconcile(parts: RunParts, runId: string): Promise<void> {
  const { store } = parts;
  const run = store.get(runId);
  if (!run.branch) return;
  await settleRebase(parts, runId);
  if (hasWorktree(run)) {
    const worktree = await worktreeOf(parts, runId);
    const { base } = store.get(runId);
    const commit = await mergeBase(worktree, base.commit, `refs/heads/${run.branch}`);
    if (commit && commit !== base.commit && !(await isMidMerge(worktree)))
      store.update(runId, { base: { ...base, commit } });
  }
  if (!run.delivery) return;
  const { commit, commits, uncommittedFiles } = await workOf(parts, store.get(runId));
  const delivery = store.get(runId).delivery!;
  const isDelivered = commit === delivery.commit || (delivery.merged === true && commits === 0);
  const complete = isDelivered && uncommittedFiles === 0;
  if (complete !== delivery.complete) store.update(runId, { delivery: { ...delivery, complete } });
}

/** Throws unless the run has ended. */
export function checkEnded({ store }: RunParts, runId: string): void {
  if (isLive(store.get(runId).status))
    throw new Problem('The agent is still at work on this run.', 'Wait for it, or stop it first.');
}

/** Makes commits in an ended run's worktree. Hooks need a hold on it; they get the run's environment, and nothing that they start stays. */
export async function withHooks<Result>(
  parts: RunParts,
  runId: string,
  hooks: boolean,
  change: (worktree: Checkout, options: HookOptions) => Promise<Result>,
): Promise<Result> {
  const worktree = await worktreeOf(parts, runId);
  checkEnded(parts, runId);
  // Under the hold's marker, so that the sweep spares whatever is reading the worktree meanwhile.
  const marker = parts.store.holds.on(runId)?.owner;
  if (!marker) return change(worktree, {});
  const marked = { ...worktree, env: { ...worktree.env, [MARKER_VARIABLE]: marker } };
  return change(marked, hooks ? { hooks, onExit: () => sweep(marker), timeoutMs: HOOKS_WITHIN_MS } : {});
}

/** Commits what lies uncommitted in a run's worktree, apart from copied files and leftovers. */
export async function commitWorktree(
  parts: RunParts,
  runId: string,
  worktree: Checkout,
  message: string,
  options: HookOptions,
): Promise<void> {
  await commitAll(worktree, message, await keptOut(parts, runId, worktree), options);
}

/** Calls `commitWorktree` for an ended run, whose worktree must be on its branch and not in a merge. */
export function commitRemaining(parts: RunParts, run: Run, message: string, hooks: boolean): Promise<void> {
  return withHooks(parts, run.id, hooks, async (worktree, options) => {
    if (await isMidMerge(worktree))
      throw new Problem(
        'The run’s worktree is in the middle of a merge or a rebase.',
        'Tell the agent to resolve the conflicts and finish it.',
      );
    const { name } = await head(worktree);
    if (name !== run.branch)
      throw new Problem(
        `The run’s worktree is on ${name}, not on ${run.branch}.`,
        'Tell the agent to bring its work back to the run’s branch.',
      );
    await commitWorktree(parts, run.id, worktree, message, options);
  });
}

import { problemText, report } from '../../shared/problem.ts';
import { getRemoteCommit } from '../git/branches.ts';
import { head } from '../git/head.ts';
import { isMidMerge } from '../git/merge.ts';
import type { Job } from '../runs/parts.ts';
import { worktreeOf } from '../runs/workplace/workplace.ts';
import { computeDivergence } from './divergence.ts';
import { fetchBaseTip, fetchPushedCommit } from './fetch-tips.ts';
import { resolveRoute } from './route.ts';
import { abortInterruptedRebase, rebaseRun } from './run-rebase.ts';
import { conflictMessage } from './update.ts';
import { commitWorktree } from './work.ts';

const FOLLOW_UP_FETCH_TIMEOUT_MS = 20_000;

async function rebaseIfMerged(job: Job): Promise<void> {
  const { store, orders, recorder, runId, signal } = job;
  const worktree = await worktreeOf(job, runId);
  await abortInterruptedRebase(job, runId, worktree);
  const run = store.get(runId);
  const [current, route] = await Promise.all([head(worktree), resolveRoute(job, run)]);
  const wasPushed = run.delivery ?? (route.pushTarget && getRemoteCommit(route.branches, route.pushTarget));
  if (!wasPushed || current.name !== run.branch || (await isMidMerge(worktree))) return;
  const options = { signal, timeoutMs: FOLLOW_UP_FETCH_TIMEOUT_MS };
  const [base, pushed] = await Promise.all([
    fetchBaseTip(route, run, options),
    fetchPushedCommit(route, options),
  ]);
  if (!base) return;
  const divergence = await computeDivergence(job, route, run, { base, pushed, branch: current.commit });
  if (!divergence.mergedCommit) return;

  const { name } = run.base;
  await commitWorktree(job, runId, worktree, run.issue.title, {});
  const { commit } = await head(worktree);
  if (commit !== current.commit) divergence.ownCommits.push(commit);
  const onto = { name, commit: base.commit };
  const conflicts = await rebaseRun(job, runId, worktree, { ...divergence, reason: 'merged', onto }, {});
  // The next pull request describes only the follow-up.
  if (divergence.ownCommits.length === 0) store.updateLaunch(runId, { coderReports: [] });
  recorder.note(`The earlier work is already merged, so this follow-up starts from the current ${name}.`);
  const text =
    conflicts.length > 0
      ? conflictMessage({ state: 'conflict', from: [name], conflicts, rebased: 'merged' })
      : `Your earlier work has been merged, and your branch now starts from the current ${name}. Files may have changed since you read them. Do not restore anything that ${name} has changed or reverted, unless you are asked to.`;
  if (conflicts.length > 0 || orders.messages(runId).length > 0)
    orders.give(runId, { type: 'message', text, images: [] });
}

/** Moves a resumed run's branch to the current base if its pushed work has been merged. A new run starts no process here. */
export async function prepareFollowUp(job: Job): Promise<void> {
  const { delivery, base, partOf } = job.store.get(job.runId);
  const isResumed = delivery !== null || job.store.launch(job.runId).conversation !== null;
  if (!isResumed || partOf || base.name === base.commit) return;
  // Offline, the follow-up goes ahead: the next delivery repeats the check.
  await rebaseIfMerged(job).catch((error: unknown) => {
    job.signal.throwIfAborted();
    job.recorder.note(
      `The branch was not compared with the current ${base.name}. ${problemText(report(error))}`,
    );
  });
}

import type { RebaseReason } from '../../shared/delivery.ts';
import type { Run } from '../../shared/run.ts';
import type { HookOptions } from '../git/commit.ts';
import type { Checkout } from '../git/git.ts';
import { head } from '../git/head.ts';
import { abortMerge, isRebasing } from '../git/merge.ts';
import { rebaseCommits } from '../git/rebase.ts';
import type { RunParts } from '../runs/parts.ts';
import { makeWayFor } from '../runs/workplace/leftovers.ts';
import type { Divergence } from './divergence.ts';
import { readRebaseRecord, settleRebase, writeRebaseRecord } from './rebase-record.ts';

export interface RebaseRequest extends Pick<Divergence, 'mergedCommit' | 'ownCommits'> {
  reason: RebaseReason;
  onto: Run['base'];
  /** For `cherry-pick`: the remote branch's tip. `onto` is then the run's own tip, and its base does not change. */
  remoteTip?: string;
}

/** Rebuilds a run's branch from `ownCommits` on `onto`. Its work must be committed. Returns the files that conflict. */
export async function rebaseRun(
  parts: RunParts,
  runId: string,
  worktree: Checkout,
  { reason, onto, mergedCommit, ownCommits, remoteTip }: RebaseRequest,
  options: HookOptions,
): Promise<string[]> {
  const { store, transcripts } = parts;
  const previousTip = (await head(worktree)).commit;
  const picked = remoteTip ? { remoteTip, commits: ownCommits } : undefined;
  const pending = { reason, onto, mergedCommit, picked, previousTip, previousBase: store.get(runId).base };
  writeRebaseRecord(parts, runId, { ...(await readRebaseRecord(parts, runId)), pending });
  transcripts.write(runId, {
    type: 'note',
    text: picked
      ? `Cherry-picking the new commits of ${onto.name}, up to ${remoteTip}.`
      : `Rebasing the branch onto ${onto.name}. Its previous commit is ${previousTip}.`,
  });
  store.updateLaunch(runId, { merging: true, mergedSinceSetUp: true });
  let isComplete = false;
  try {
    await makeWayFor(parts, runId, worktree, remoteTip ?? onto.commit);
    const conflicts = await rebaseCommits(worktree, onto.commit, ownCommits, options);
    isComplete = conflicts.length === 0;
    if (!picked) store.update(runId, { base: onto });
    return conflicts;
  } finally {
    store.updateLaunch(runId, { merging: false });
    await settleRebase(parts, runId, isComplete);
  }
}

/** Aborts a rebase whose git process was killed. One that was handed to the agent is left in progress. */
export async function abortInterruptedRebase(
  parts: RunParts,
  runId: string,
  worktree: Checkout,
): Promise<void> {
  if (parts.store.launch(runId).merging && (await isRebasing(worktree))) {
    await abortMerge(worktree);
    parts.store.updateLaunch(runId, { merging: false });
  }
  await settleRebase(parts, runId);
}

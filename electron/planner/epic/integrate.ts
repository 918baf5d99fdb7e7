import type { EpicTask } from '../../../shared/epic.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Run } from '../../../shared/run.ts';
import { commitAll } from '../../git/commit.ts';
import { findNewConflictMarkers } from '../../git/conflict-markers.ts';
import { head } from '../../git/head.ts';
import { abortMerge, merge, resolutionsSince } from '../../git/merge.ts';
import { resetAllTo, resetTo, setAsideText } from '../../git/reset.ts';
import { listUncommitted } from '../../git/uncommitted.ts';
import { together } from '../../processes/together.ts';
import { type CheckResult, runChecks } from '../../runs/checks.ts';
import type { Lead } from '../../runs/parts.ts';
import { keptOut, makeWayFor } from '../../runs/workplace/leftovers.ts';
import type { Board } from './board.ts';

export type Integration =
  | { state: 'merged' | 'conflict' }
  | { state: 'markers'; files: string[] }
  | Exclude<CheckResult, { state: 'passed' }>;

/** Puts the epic's worktree back on its last good commit. */
async function backToTip({ job, workplace }: Lead, board: Board): Promise<void> {
  const saved = await resetTo(workplace, board.epic.tip!);
  if (saved) job.recorder.note(setAsideText(saved));
}

/** Makes the worktree's commit the tip, so that one which the user made there is kept, and sets aside what is uncommitted. */
async function adoptHead(lead: Lead, board: Board): Promise<void> {
  const { job, workplace } = lead;
  const [{ name, commit }, changed] = await together([
    head(workplace),
    listUncommitted(workplace, await keptOut(job, job.runId, workplace)),
  ]);
  const { branch } = job.store.get(job.runId);
  if (name !== branch)
    throw new Problem(
      `The epic’s worktree is on ${name}, not on ${branch}.`,
      'Switch it back, then resume the epic.',
    );
  if (commit !== board.epic.tip) board.change(() => ({ tip: commit }));
  if (changed.some(({ tracked }) => tracked)) await backToTip(lead, board);
}

/** Takes up the branch as it was left: without a merge that never passed its checks, and with any follow-up's work. */
export async function takeUpBranch(lead: Lead, board: Board): Promise<void> {
  const { job, workplace } = lead;
  const except = await keptOut(job, job.runId, workplace);
  if (board.epic.tasks.some(({ state }) => state === 'merging')) {
    await abortMerge(workplace);
    // A git that died in mid-merge leaves new files untracked, where they would block the next try.
    const saved = await resetAllTo(workplace, board.epic.tip!, except);
    if (saved) job.recorder.note(setAsideText(saved));
  } else if (job.store.launch(job.runId).conversation) {
    await commitAll(workplace, 'Keep the work of a follow-up', except, {});
  }
  await adoptHead(lead, board);
}

/** Merges a task's branch into the epic's and runs the checks on the result. Unless they pass, the merge is undone. */
export async function integrate(lead: Lead, board: Board, task: EpicTask, run: Run): Promise<Integration> {
  const { job, workplace } = lead;
  await adoptHead(lead, board);
  // The task's run checks this too, but not its untracked files or what was edited after it ended.
  const files = await findNewConflictMarkers(workplace, run.base.commit, `refs/heads/${run.branch}`);
  if (files.length > 0) return { state: 'markers', files };
  board.changeTask(task.id, { state: 'merging' });
  try {
    if (run.base.commit !== job.store.launch(run.id).request.from?.commit) {
      const diff = await resolutionsSince(workplace, board.epic.tip!, run.branch!);
      if (diff)
        job.recorder.write({
          type: 'tool',
          tool: 'Conflict resolved',
          subject: task.title,
          state: 'done',
          diff,
        });
    }
    await makeWayFor(job, job.runId, workplace, `refs/heads/${run.branch}`);
    if ((await merge(workplace, `refs/heads/${run.branch}`, `Merge “${task.title}”`, {})).length > 0) {
      await abortMerge(workplace);
      return { state: 'conflict' };
    }
    job.store.updateLaunch(job.runId, { inherited: true, mergedSinceSetUp: true });
    const { commit } = await head(workplace);
    const checked = await runChecks(job, workplace, lead.steps);
    if (checked.state !== 'passed') return checked;
    job.database.transaction(() => {
      board.change(() => ({ tip: commit }));
      board.changeTask(task.id, { state: 'merged' });
    });
    return { state: 'merged' };
  } finally {
    if (board.task(task.id).state === 'merging') {
      await backToTip(lead, board);
      board.changeTask(task.id, { state: 'finished' });
    }
  }
}

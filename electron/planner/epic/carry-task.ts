import type { EpicTask } from '../../../shared/epic.ts';
import { Problem, problemText } from '../../../shared/problem.ts';
import { isLive, type Run } from '../../../shared/run.ts';
import { formatMarkerMessage } from '../../delivery/conflict-markers.ts';
import { mergeIntoRun } from '../../delivery/run-merge.ts';
import { conflictMessage } from '../../delivery/update.ts';
import { commitRemaining, hasWorktree } from '../../delivery/work.ts';
import { isAncestor } from '../../git/branches.ts';
import { commitBeingMerged, unmergedFiles } from '../../git/merge.ts';
import type { Lead } from '../../runs/parts.ts';
import { wholeReport } from '../../runs/conversation/reports.ts';
import type { Runs } from '../../runs/runs.ts';
import { worktreeOf } from '../../runs/workplace/workplace.ts';
import { holding } from '../../worktrees/hold.ts';
import type { Board } from './board.ts';
import { taskBriefing } from './briefing.ts';
import { type Integration, integrate } from './integrate.ts';

/** How often a task goes back to its agent for a conflict or for a merge that fails the checks. */
const MOST_ROUNDS = 3;

export interface EpicParts extends Lead {
  runs: Runs;
  board: Board;
  /** Runs one merge at a time. */
  inTurn: (merging: () => Promise<Integration | null>) => Promise<Integration | null>;
}

/** Records that a task's branch now holds other tasks' work. */
function inherit({ store }: Lead['job'], runId: string, base: Run['base']): void {
  store.update(runId, { base });
  store.updateLaunch(runId, { inherited: true });
}

/** What to tell an agent whose worktree was left in a merge, as by a crash while a conflict was handed back. */
async function unfinishedMerge(job: Lead['job'], run: Run): Promise<string | undefined> {
  if (!hasWorktree(run)) return undefined;
  const worktree = await worktreeOf(job, run.id);
  const commit = await commitBeingMerged(worktree);
  if (!commit) return undefined;
  const { name } = run.base;
  // The crash may have come before the merge was recorded. One that the agent began itself moves no base.
  if (await isAncestor(worktree, commit, `refs/heads/${name}`)) inherit(job, run.id, { name, commit });
  const conflicts = await unmergedFiles(worktree);
  return conflicts.length > 0
    ? conflictMessage({ state: 'conflict', from: [name], conflicts })
    : 'A merge into your branch is under way, and its conflicts are resolved. Run the tests and commit it.';
}

/** Starts the task from the epic's tip, or goes on with the run that it has. */
async function setGoing({ job, audience, runs, board }: EpicParts, task: EpicTask): Promise<string> {
  const { store, runId } = job;
  const { request, epic: source } = store.launch(runId);
  const { projectId, permissions, allow, trust, agent, model } = request;
  if (task.runId) {
    const run = store.get(task.runId);
    if (isLive(run.status)) return run.id;
    const text = await unfinishedMerge(job, run);
    if (text || run.status !== 'succeeded') await runs.resume(run.id, { text, allow, trust }, audience);
    return run.id;
  }
  const { key, planned, directives, persona } = source!.tasks.find(({ id }) => id === task.id)!;
  const [{ branch, base }, { tip, jobs }] = [store.get(runId), board.epic];
  const blockers = task.dependsOn
    .map((id) => board.task(id))
    .map((blocker) => ({ ...blocker, report: blocker.runId ? wholeReport(job, blocker.runId) : '' }));
  const { id } = await runs.start(
    {
      ...{ projectId, permissions, allow, trust, agent, model, key, planned, persona: task.persona },
      // They were written for the persona that the task had.
      directives: persona === task.persona ? directives : undefined,
      briefing: taskBriefing(source!.goal, blockers),
      from: { name: branch!, commit: tip! },
      partOf: { runId, slots: jobs, inherits: tip !== base.commit },
    },
    audience,
    { alongside: (run) => board.changeTask(task.id, { runId: run.id }) },
  );
  return id;
}

/** Merges the epic's tip into the task's branch, and has its agent deal with what is wrong there. */
async function sendBack(
  { job, audience, runs, board }: EpicParts,
  task: EpicTask,
  run: Run,
  feedback?: string,
): Promise<void> {
  const from = { name: run.base.name, commit: board.epic.tip! };
  const conflicts = await holding(job, run.id, 'being updated', () =>
    mergeIntoRun(job, run.id, { commit: from.commit, message: `Merge ${from.name}`, hooks: false }),
  );
  inherit(job, run.id, from);
  const text =
    conflicts.length > 0
      ? conflictMessage({ state: 'conflict', from: [from.name], conflicts })
      : feedback && `Other tasks’ work has been merged into your branch. ${feedback}`;
  if (!text) return;
  job.recorder.note(
    `“${task.title}” ${feedback ? 'fails the checks once merged, so the merge was undone and it' : `conflicts in ${conflicts.join(', ')}, so it`} goes back to its agent.`,
  );
  board.changeTask(task.id, { state: 'running' });
  await runs.resume(run.id, { text }, audience);
}

/** Takes one task from its start to being merged, or throws why it could not. Returns its run. */
export async function carryTask(parts: EpicParts, task: EpicTask): Promise<string> {
  const { job, runs, board, inTurn } = parts;
  const runId = await setGoing(parts, task);
  for (let round = 0; ;) {
    if (job.signal.aborted) await runs.stop(runId);
    const run = await runs.ended(runId);
    job.signal.throwIfAborted();
    if (run.status !== 'succeeded') throw new Problem(problemText(run.outcome!));
    board.changeTask(task.id, { state: 'finished', persona: run.persona });
    if (hasWorktree(run)) await commitRemaining(job, run, task.title, false);
    if (
      board.epic.approveMerges &&
      (await job.requests.ask({ kind: 'merge', title: task.title, runId })).decision === 'deny'
    )
      throw new Problem('Its merge was not approved.');

    const result = await inTurn(async () => {
      job.signal.throwIfAborted();
      // The user has gone on with its run while it waited, so the branch is no longer what finished.
      return job.store.get(runId).statusAt === run.statusAt ? integrate(parts, board, task, run) : null;
    });
    if (!result) {
      board.changeTask(task.id, { state: 'running' });
      continue;
    }
    if (result.state === 'merged') return runId;
    if (result.state === 'denied')
      throw new Problem(`Its merge was undone, as a check was not allowed to run: ${result.command}`);
    if (result.state === 'markers') {
      const files = result.files.join(', ');
      if (round++ === MOST_ROUNDS)
        throw new Problem(`It was not merged, as it has conflict markers in ${files}.`);
      job.recorder.note(`“${task.title}” has conflict markers in ${files}, so it goes back to its agent.`);
      board.changeTask(task.id, { state: 'running' });
      await runs.resume(runId, { text: formatMarkerMessage(result.files) }, parts.audience);
      continue;
    }
    const failed = result.state === 'failed' ? result : undefined;
    if (round++ === MOST_ROUNDS)
      throw new Problem(
        failed
          ? `Its merge was undone, as a check fails: ${failed.command}`
          : 'It keeps conflicting with other tasks.',
      );
    await sendBack(parts, task, run, failed?.feedback);
  }
}

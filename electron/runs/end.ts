import type { Run } from '../../shared/run.ts';
import { reconcile } from '../delivery/work.ts';
import { followRenames } from '../worktrees/follow-renames.ts';
import type { Ending } from './outcome.ts';
import type { RunParts } from './parts.ts';
import { Recorder } from './conversation/recorder.ts';
import { closeWorkplace } from './workplace/workplace.ts';
import { removeIfUntouched } from './workplace/worktree.ts';

/** Ends a run's processes, and only then records that it has ended. */
export async function endRun(
  parts: RunParts,
  runId: string,
  ending: Ending,
  recorder = new Recorder(parts.transcripts, runId),
): Promise<Run> {
  const { store, orders, transcripts, database } = parts;
  await closeWorkplace(parts, runId);
  await followRenames(parts, runId).catch(() => {});
  // If git cannot say that they are untouched, the worktree and branch stay.
  await removeIfUntouched(parts, store.get(runId)).catch(() => {});
  await reconcile(parts, runId).catch(() => {});
  return database.transaction(() => {
    orders.takeOthers(runId);
    transcripts.settle(runId);
    const run = store.update(runId, { ...ending, stage: null, privateDisplay: null, borrowedDisplay: null });
    recorder.write({
      type: 'end',
      ...ending,
      workedMs: run.workedMs,
      costUsd: run.costUsd,
      tokens: run.tokens,
    });
    return run;
  });
}

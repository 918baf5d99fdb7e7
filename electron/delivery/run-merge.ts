import { commitBeingMerged, isRebasing, merge, unmergedFiles } from '../git/merge.ts';
import { resetAllTo, setAsideText } from '../git/reset.ts';
import type { RunParts } from '../runs/parts.ts';
import { keptOut, makeWayFor } from '../runs/workplace/leftovers.ts';
import { worktreeOf } from '../runs/workplace/workplace.ts';
import { abortInterruptedRebase } from './run-rebase.ts';
import { withHooks } from './work.ts';

/** Merges into an ended run's worktree, which must be held and have its work committed. Returns the files that conflict. */
export async function mergeIntoRun(
  parts: RunParts,
  runId: string,
  { commit, message, hooks }: { commit: string; message: string; hooks: boolean },
): Promise<string[]> {
  parts.store.updateLaunch(runId, { merging: true, mergedSinceSetUp: true });
  try {
    return await withHooks(parts, runId, hooks, async (worktree, options) => {
      await makeWayFor(parts, runId, worktree, commit);
      return merge(worktree, commit, message, options);
    });
  } finally {
    parts.store.updateLaunch(runId, { merging: false });
  }
}

/**
 * Undoes a merge whose git died half way. Its half-written files, conflict markers
 * and all, would otherwise pass for the agent's work. One that stopped at conflicts is left to be finished.
 */
export async function undoHalfMerge(parts: RunParts, runId: string): Promise<void> {
  const { store, transcripts } = parts;
  try {
    const worktree = await worktreeOf(parts, runId);
    if (await isRebasing(worktree)) return await abortInterruptedRebase(parts, runId, worktree);
    if ((await commitBeingMerged(worktree)) && (await unmergedFiles(worktree)).length > 0) return;
    const saved = await resetAllTo(worktree, 'HEAD', await keptOut(parts, runId, worktree));
    if (saved)
      transcripts.write(runId, {
        type: 'note',
        text: `A half-done merge was undone. ${setAsideText(saved)}`,
      });
  } finally {
    store.updateLaunch(runId, { merging: false });
  }
}

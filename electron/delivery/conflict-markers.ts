import type { Checkout } from '../git/git.ts';
import { findNewConflictMarkers } from '../git/conflict-markers.ts';
import type { Ending } from '../runs/outcome.ts';
import type { Job } from '../runs/parts.ts';
import { markedOff } from '../runs/start/prompt.ts';

const MAX_MARKER_RETRIES = 2;

/** The message that sends `files` with conflict markers back to the agent. */
export function formatMarkerMessage(files: string[]): string {
  return `Your branch has unresolved conflict markers in these files:

${markedOff('files', files.join('\n'))}

Resolve each conflict so that the intent of both sides is kept, remove the markers, run the tests and commit. If your latest commit added the markers, amend it. If a file must contain markers, such as a test fixture, give it the attribute conflict-marker-size=32 in .gitattributes. Report how you resolved each conflict.`;
}

/**
 * Checks finished work for new conflict markers. Returns null if there are none, `retry` after
 * queueing a message for the agent, or the run's result once `attempt` reaches `MAX_MARKER_RETRIES`.
 */
export async function checkConflictMarkers(
  { store, orders, recorder, runId }: Job,
  worktree: Checkout,
  attempt: number,
): Promise<Ending | 'retry' | null> {
  const files = await findNewConflictMarkers(worktree, store.get(runId).base.commit);
  if (files.length === 0) return null;
  const message = `The branch has conflict markers in ${files.join(', ')}.`;
  if (attempt >= MAX_MARKER_RETRIES)
    return {
      status: 'incomplete',
      outcome: { message, fix: 'Tell the agent how to resolve them, or resolve them in the worktree.' },
    };
  recorder.note(`${message} It goes back to the agent (${attempt + 1} of ${MAX_MARKER_RETRIES}).`);
  orders.give(runId, { type: 'message', text: formatMarkerMessage(files), images: [] });
  return 'retry';
}

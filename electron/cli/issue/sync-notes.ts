import type { SyncProgress } from '../../issues/sync/syncs.ts';
import { note } from '../terminal/output.ts';

const EVERY_MS = 2_000;
const FIRST_PAGE_NOTICE_DELAY_MS = 5_000;

/** Reports a sync on standard error: a slow first response, each wait for a rate limit, and its progress every few seconds. */
export function syncNotes(): (progress: SyncProgress) => void {
  let notedAt = Date.now();
  let notedWait: number | null = null;
  const firstPageTimer = setTimeout(
    () => note('Waiting for the tracker to respond…'),
    FIRST_PAGE_NOTICE_DELAY_MS,
  ).unref();
  return ({ progress, total, waitingUntil }) => {
    clearTimeout(firstPageTimer);
    if (waitingUntil && waitingUntil !== notedWait)
      note(
        `The tracker’s rate limit is reached. Waiting until ${new Date(waitingUntil).toLocaleTimeString()}…`,
      );
    notedWait = waitingUntil;
    if (waitingUntil || Date.now() - notedAt < EVERY_MS) return;
    notedAt = Date.now();
    note(`Read ${progress}${total ? ` of ${total}` : ''} issues…`);
  };
}

import type { RemoteConnection } from '../../../shared/tracker.ts';
import { Gone, type Tracker } from '../../trackers/tracker.ts';
import { recheckBlocked } from './blocked.ts';
import type { Routing } from '../routing/routing.ts';
import type { IssueStore } from '../store.ts';
import { recordSync, syncRecord } from './record.ts';

const SWEEP_EVERY_MS = 24 * 3_600_000;
/** How long a new issue may be missing from a tracker's search. */
const LISTING_LAG_MS = 10 * 60_000;
const MOST_CONFIRMATIONS = 20;

export interface PageProgress {
  read: number;
  total: number | null;
  changed: boolean;
}

interface Sync {
  store: IssueStore;
  tracker: Tracker;
  connection: RemoteConnection;
  routing: Routing;
  /** Whether to sweep even if none is due. */
  full: boolean;
  onPage: (progress: PageProgress) => void;
}

/** Reads what has changed or, in a sweep, everything. Nothing is removed or recorded unless it reaches its end. */
export async function syncStore(sync: Sync): Promise<void> {
  const { store, tracker, connection, full } = sync;
  const { mark, sweptAt, sweptConnection } = syncRecord(store);
  // Another filter or account sees other issues.
  const sameView = sweptConnection === JSON.stringify(connection);
  const startedAt = Date.now();

  if (!full && mark && sameView && Math.abs(startedAt - sweptAt!) < SWEEP_EVERY_MS) {
    const listing = await readListing(sync, mark);
    if (syncRecord(store).blockersMoved) await recheckBlocked(store, tracker);
    return recordSync(store, { mark: listing.mark, blockersMoved: 0 });
  }

  // Taken first, so that an issue added while the sync runs is not mistaken for a deleted one.
  const known = store.numbers();
  const listed = readListing(sync, null);
  const tested = tracker.test({ readOnly: true });
  // The listing's failure is the one to report.
  tested.catch(() => {});
  const listing = await listed;
  const { account } = await tested;
  const missing = known.filter((number) => !listing.seen.has(number));
  const lagging = new Set(sameView ? await stillThere(sync, missing) : []);
  store.database.transaction(() => {
    store.remove(missing.filter((number) => !lagging.has(number)));
    recordSync(store, {
      mark: listing.mark,
      sweptAt: startedAt,
      sweptConnection: JSON.stringify(connection),
      account,
      blockersMoved: 0,
    });
  });
}

async function readListing(
  { store, tracker, routing, onPage }: Sync,
  since: string | null,
): Promise<{ seen: Set<number>; mark: string | null }> {
  const seen = new Set<number>();
  let mark = since;
  let total: number | null = null;
  for await (const page of tracker.pages(since ?? undefined)) {
    const changed = store.database.transaction(() => {
      const numbers = store.save(page.issues);
      routing.refresh(store, numbers);
      return numbers.length > 0;
    });
    for (const { number } of page.issues) seen.add(number);
    mark = page.mark ?? mark;
    total = page.total ?? total;
    onPage({ read: seen.size, total, changed });
  }
  return { seen, mark };
}

/** Those of the unlisted issues that do exist. Where the tracker cannot say so in bulk, only new ones are doubted. */
async function stillThere({ store, tracker }: Sync, numbers: number[]): Promise<number[]> {
  if (tracker.present) {
    const keys = await tracker.present(numbers.flatMap((number) => store.at(number)?.key ?? []));
    return keys.flatMap((key) => store.find(key)?.number ?? []);
  }
  const found: number[] = [];
  for (const issue of numbers.slice(-MOST_CONFIRMATIONS).flatMap((number) => store.at(number) ?? [])) {
    if (Date.now() - issue.createdAt > LISTING_LAG_MS) continue;
    try {
      found.push((await tracker.get(issue.key)).number);
    } catch (error) {
      if (!(error instanceof Gone)) throw error;
    }
  }
  return found;
}

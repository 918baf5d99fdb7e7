// The thread that reads a tracker into the database, so that parsing, indexing and routing block nothing.
import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { type ProblemReport, report } from '../../../shared/problem.ts';
import type { RemoteConnection } from '../../../shared/tracker.ts';
import { Database } from '../../storage/database.ts';
import { openRemote } from '../../trackers/open-remote.ts';
import { Unreachable } from '../../trackers/tracker.ts';
import { Routing, type RoutingData } from '../routing/routing.ts';
import { IssueStore } from '../store.ts';
import { type PageProgress, syncStore } from './sync.ts';

export interface SyncJob {
  dataFolder: string;
  trackerId: number;
  connection: RemoteConnection;
  full: boolean;
}

/** What takes a while to find. It follows as a message, so that the thread starts meanwhile. */
export interface SyncSetting {
  env: NodeJS.ProcessEnv;
  personas: RoutingData;
}

/** One for each page that is stored and for each wait, then one for the end. */
export type SyncMessage =
  | PageProgress
  | { waitingUntil: number | null }
  | { count: number }
  | { problem: ProblemReport; offline: boolean };

const tell = (message: SyncMessage): void => parentPort!.postMessage(message);

async function sync({ dataFolder, trackerId, connection, full }: SyncJob): Promise<number> {
  const database = new Database(dataFolder);
  try {
    const [{ env, personas }] = (await once(parentPort!, 'message')) as [SyncSetting];
    const tracker = await openRemote(connection, env, {
      onWait: (waitingUntil) => tell({ waitingUntil }),
      readTimeout: 'requestMs',
    });
    const store = new IssueStore(database, trackerId);
    await syncStore({ store, tracker, connection, full, routing: new Routing(personas), onPage: tell });
    return store.count();
  } finally {
    database.close();
  }
}

sync(workerData as SyncJob).then(
  (count) => tell({ count }),
  (error: unknown) => tell({ problem: report(error), offline: error instanceof Unreachable }),
);

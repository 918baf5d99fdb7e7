import type { Run, RunStatus } from '../../shared/run.ts';
import { touches } from '../../shared/topic.ts';
import type { Services } from '../services.ts';

/** Stopping and interrupting are the user's own doing, or are found in bulk after a crash. */
const NEWS: readonly RunStatus[] = ['waiting', 'succeeded', 'incomplete', 'failed'];

/** Whether the status that a run has just taken is worth a notification. An epic speaks for its tasks that succeed. */
export const isNews = ({ status, partOf }: Run): boolean =>
  NEWS.includes(status) && !(partOf && status === 'succeeded');

/** Calls `onStatus` whenever a run of any project takes a new status, but not for those that runs have now. */
export function followStatuses({ runs, changes }: Services, onStatus: (run: Run) => void): () => void {
  let known = runs.live();
  const compare = async (before: Run[]): Promise<Run[]> => {
    const live = await runs.live();
    const ended = before.filter(({ id }) => !live.some((run) => run.id === id));
    // One that cannot be read has been deleted, which is no news.
    const read = await Promise.all(ended.map(({ id }) => runs.get(id).catch(() => [])));
    for (const run of [...live, ...read.flat()]) {
      const earlier = before.find(({ id }) => id === run.id);
      if (earlier?.statusAt !== run.statusAt || earlier.status !== run.status) onStatus(run);
    }
    return live;
  };
  return changes.subscribe((changed) => {
    if (touches(changed, ['runs'])) known = known.then((before) => compare(before).catch(() => before));
  });
}

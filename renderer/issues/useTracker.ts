import type { TrackerStatus } from '../../shared/tracker.ts';
import { useLive } from '../ipc/live.ts';

/** The project's active tracker and how its cache stands, kept up to date. */
export function useTracker(projectId: number): TrackerStatus | undefined {
  return useLive('issues.status', { projectId }, ['sync']).data;
}

import type { EpicTask } from '../../../shared/epic.ts';
import { remainingPaths } from '../../../shared/graph.ts';

type Scheduled = Pick<EpicTask, 'id' | 'dependsOn' | 'state'>;

/** Whether the tasks that depend on this one may go ahead. */
export const isSettled = ({ state }: Scheduled): boolean => state === 'merged' || state === 'skipped';

/**
 * The tasks to start now: those whose blockers are settled, the one with the longest chain behind it
 * first, as far as there are free slots. A failed task is not settled, so it holds just its dependents.
 */
export function tasksToStart<Task extends Scheduled>(tasks: Task[], jobs: number): Task[] {
  const settled = new Set(tasks.filter(isSettled).map(({ id }) => id));
  const paths = remainingPaths(tasks.filter((task) => !isSettled(task)));
  const free = jobs - tasks.filter(({ state }) => state === 'running').length;
  return tasks
    .filter(({ state, dependsOn }) => state === 'waiting' && dependsOn.every((id) => settled.has(id)))
    .sort((one, other) => paths.get(other.id)! - paths.get(one.id)!)
    .slice(0, Math.max(0, free));
}

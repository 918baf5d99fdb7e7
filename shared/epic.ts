import type { Linked } from './graph.ts';

/** `finished` is built and waits for its approval or its turn to merge. */
export type TaskState = 'waiting' | 'running' | 'finished' | 'merging' | 'merged' | 'failed' | 'skipped';

export interface EpicTask extends Linked {
  title: string;
  /** Its issue, if it has one. */
  key: string | null;
  persona: string;
  state: TaskState;
  /** Its latest run. */
  runId: string | null;
  /** Why it failed, and when. */
  failure: { message: string; at: number } | null;
}

/** How an epic stands. It is part of the run whose branch the tasks are merged into. */
export interface Epic {
  planId: string | null;
  tasks: EpicTask[];
  /** How many tasks may run at once. */
  jobs: number;
  /** While paused, no task starts. Those under way finish and merge. */
  paused: boolean;
  approveMerges: boolean;
  /** The newest commit of the branch that has passed the checks. Tasks start from it. */
  tip: string | null;
  /** What each run of its tasks has cost, by the run's id. */
  costs: Record<string, number>;
}

/** What the user can do about a task that has failed or not yet started. */
export type TaskOrder = { type: 'retry'; persona?: string } | { type: 'skip' };

/** An epic as Resume leaves it: no longer paused, and with its failed tasks going on where they stopped. */
export function resumed(epic: Epic): Epic {
  const again = (task: EpicTask): EpicTask =>
    task.state === 'failed' ? { ...task, state: 'waiting', failure: null } : task;
  return { ...epic, paused: false, tasks: epic.paused ? epic.tasks : epic.tasks.map(again) };
}

/** What to run: a plan, or an epic on the tracker. */
export type EpicTarget = { planId: string } | { key: string };

/** A tracker epic's task, as the user sees it before Run Epic. */
export interface TaskPreview extends Pick<EpicTask, 'id' | 'title' | 'persona' | 'dependsOn'> {
  /** Its issue is closed, so it is not run. */
  done: boolean;
  /** The Directives that travel in its issue. They are other people's text until the user accepts them. */
  offered?: string | null;
}

export const MOST_JOBS = 64;

export const TASK_LABELS: Record<TaskState, string> = {
  waiting: 'Waiting',
  running: 'Running',
  finished: 'To merge',
  merging: 'Merging',
  merged: 'Merged',
  failed: 'Failed',
  skipped: 'Skipped',
};

/** Like `3 of 5 merged`. */
export function progressLabel({ tasks }: Epic): string {
  return `${tasks.filter(({ state }) => state === 'merged').length} of ${tasks.length} merged`;
}

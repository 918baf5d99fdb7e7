import type { ReactNode } from 'react';
import { type EpicTask, TASK_LABELS, type TaskState } from '../../shared/epic.ts';
import { isLive, type Run } from '../../shared/run.ts';
import { StatusBadge } from '../runs/Status.tsx';
import { Badge } from '../ui/Badge.tsx';
import type { Tone } from '../ui/tone.ts';

const TONES: Record<TaskState, Tone> = {
  waiting: 'neutral',
  running: 'accent',
  finished: 'warning',
  merging: 'accent',
  merged: 'success',
  failed: 'danger',
  skipped: 'neutral',
};

/** How a task stands: its run's status while that is live, and else its state in the epic. */
export function TaskBadge({ task, run, epicRun }: { task: EpicTask; run?: Run; epicRun: Run }): ReactNode {
  if (run && isLive(run.status)) return <StatusBadge run={run} />;
  // A crash leaves tasks marked as under way until the epic is resumed.
  if (!isLive(epicRun.status) && ['running', 'merging'].includes(task.state))
    return <StatusBadge run={epicRun} />;
  return <Badge tone={TONES[task.state]}>{TASK_LABELS[task.state]}</Badge>;
}

import type { ReactNode } from 'react';
import { useLive } from '../ipc/live.ts';
import { Badge } from '../ui/Badge.tsx';

/** How many of a project's runs wait for the user or, if none does, how many are live. */
export function RunCount({ projectId }: { projectId: number }): ReactNode {
  const live = useLive('runs.live', {}, ['runs']).data?.filter((run) => run.projectId === projectId) ?? [];
  const statuses = useLive('runs.statuses', { projectId }, ['runs']).data ?? {};
  const questionCount = Object.values(statuses).filter((status) => status === 'question').length;
  const waiting = live.filter(({ status }) => status === 'waiting').length + questionCount;
  if (live.length + waiting === 0) return null;
  return (
    <span className="row" title={waiting > 0 ? `${waiting} waiting for you` : `${live.length} live`}>
      <Badge tone={waiting > 0 ? 'warning' : 'neutral'}>{waiting || live.length}</Badge>
    </span>
  );
}

import type { ReactNode } from 'react';
import { useLive } from '../ipc/live.ts';
import { StatusIcon } from './Status.tsx';

/** The status of an issue's latest run, if it has had one. */
export function IssueRunStatus({ projectId, issueId }: { projectId: number; issueId: string }): ReactNode {
  const status = useLive('runs.statuses', { projectId }, ['runs']).data?.[issueId];
  return status && <StatusIcon status={status} labelled />;
}

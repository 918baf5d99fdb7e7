import { useEffect, useState } from 'react';
import { type ProblemReport, report } from '../../../shared/problem.ts';
import { request } from '../../ipc/request.ts';
import { useTracker } from '../useTracker.ts';

/** Long enough that stepping through the list asks the tracker nothing. */
const REST_MS = 400;
const PENDING_NOTICE_DELAY_MS = 5_000;
const PENDING: ProblemReport = { message: 'The tracker has not responded yet.' };

/** Reads an issue from its tracker once the selection rests on it. Returns why that failed or is overdue. */
export function useRefresh(projectId: number, key?: string): ProblemReport | undefined {
  const [failure, setFailure] = useState<{ key: string; problem: ProblemReport }>();
  // Comments and links are not part of a sync, so the open issue is read again after one.
  const syncedAt = useTracker(projectId)?.syncedAt;
  useEffect(() => {
    if (!key) return;
    const pendingTimer = setTimeout(() => setFailure({ key, problem: PENDING }), PENDING_NOTICE_DELAY_MS);
    const timer = setTimeout(() => {
      request('issues.refresh', { projectId, key })
        .finally(() => clearTimeout(pendingTimer))
        .then(
          () => setFailure((last) => (last?.key === key ? undefined : last)),
          (error: unknown) => setFailure({ key, problem: report(error) }),
        );
    }, REST_MS);
    return () => {
      clearTimeout(timer);
      clearTimeout(pendingTimer);
    };
  }, [projectId, key, syncedAt]);
  return failure?.key === key ? failure?.problem : undefined;
}

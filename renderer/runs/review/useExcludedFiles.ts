import type { UseQueryResult } from '@tanstack/react-query';
import type { ExcludedFile } from '../../../shared/excluded-files.ts';
import type { Problem } from '../../../shared/problem.ts';
import type { Run } from '../../../shared/run.ts';
import { useLive } from '../../ipc/live.ts';
import { useWindowFocus } from '../../ui/useWindowFocus.ts';

/** The changes that a push of `run` omits, read again when its status changes or the window regains focus. */
export function useExcludedFiles(run: Run): UseQueryResult<ExcludedFile[], Problem> {
  const version = `${run.statusAt} ${run.worktree !== null}`;
  const files = useLive('review.excludedFiles', { runId: run.id, version }, ['review']);
  useWindowFocus(() => files.refetch({ cancelRefetch: false }));
  return files;
}

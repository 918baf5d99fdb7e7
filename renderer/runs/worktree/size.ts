import type { UseQueryOptions } from '@tanstack/react-query';
import prettyBytes from 'pretty-bytes';
import type { Run } from '../../../shared/run.ts';
import { request } from '../../ipc/request.ts';

/** Asks for a worktree's disk use. Measuring reads every folder, so an answer is kept for a minute. */
export function sizeQuery({ id: runId, statusAt }: Run): UseQueryOptions<number | null> {
  return {
    queryKey: ['worktrees.size', runId, statusAt],
    queryFn: () => request('worktrees.size', { runId }),
    staleTime: 60_000,
    gcTime: 60_000,
  };
}

export function sizeLabel(bytes: number | null | undefined): string {
  if (bytes === undefined) return '…';
  return bytes === null ? 'Deleted' : prettyBytes(bytes);
}

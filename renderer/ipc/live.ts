import { keepPreviousData, QueryClient, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { ChannelName, Input, Reply } from '../../shared/ipc/contract.ts';
import type { Problem } from '../../shared/problem.ts';
import { type Change, type Topic, touches } from '../../shared/topic.ts';
import { request } from './request.ts';

// Every answer comes from the main process, so being offline is no reason to hold a request back.
export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: false,
      gcTime: 5_000,
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
    },
    mutations: { networkMode: 'always' },
  },
});

const watchers = new Map<string, number>();

function countWatchers(topics: string[], step: 1 | -1): void {
  const before = watchers.size;
  for (const topic of topics) {
    const count = (watchers.get(topic) ?? 0) + step;
    if (count > 0) watchers.set(topic, count);
    else watchers.delete(topic);
  }
  if (watchers.size !== before) void request('app.watch', { topics: [...watchers.keys()] });
}

/** Has the main process report changes to these topics for as long as the component shows. */
export function useWatch(topics: Topic[]): void {
  const joined = topics.join(' ');
  useEffect(() => {
    const watched = joined.split(' ').filter(Boolean);
    countWatchers(watched, 1);
    return () => countWatchers(watched, -1);
  }, [joined]);
}

const outdated = new Set<string>();

/** Asks again for whatever is on screen and depends on one of the changes. */
export function refresh(changes: Change[]): void {
  for (const query of queries.getQueryCache().findAll({ type: 'active' })) {
    const topics = (query.meta?.topics ?? []) as Topic[];
    if (!touches(changes, topics)) continue;
    if (outdated.has(query.queryHash)) continue;
    // An answer on its way may predate the change. Waiting for it, rather than dropping it, keeps
    // a slow answer from being starved by a stream of changes.
    outdated.add(query.queryHash);
    void Promise.allSettled([query.state.fetchStatus === 'fetching' && query.promise]).then(() => {
      outdated.delete(query.queryHash);
      return queries.refetchQueries({ queryKey: query.queryKey, exact: true, type: 'active' });
    });
  }
}

export interface LiveOptions {
  enabled?: boolean;
  /** Keeps showing the last answer while the one for a new input is on its way. */
  keepPrevious?: boolean;
}

/** The answer to a request, kept up to date as its topics change. */
export function useLive<Name extends ChannelName>(
  name: Name,
  input: Input<Name>,
  topics: Topic[],
  { enabled, keepPrevious }: LiveOptions = {},
): UseQueryResult<Reply<Name>, Problem> {
  useWatch(topics);
  return useQuery<Reply<Name>, Problem>({
    queryKey: [name, input],
    queryFn: () => request(name, input),
    meta: { topics },
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

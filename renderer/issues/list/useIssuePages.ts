import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { IssueFilter, IssueSummary } from '../../../shared/issue.ts';
import type { ProblemReport } from '../../../shared/problem.ts';
import type { Topic } from '../../../shared/topic.ts';
import { useWatch } from '../../ipc/live.ts';
import { request } from '../../ipc/request.ts';
import { type Loaded, readWindow, type Rows } from './window.ts';

const TOPICS: Topic[] = ['issues', 'personas'];
/** Rows are wanted in steps of this many, with one step to spare below the view. */
const STEP = 25;
const TOP: Rows = [0, 0];

export interface IssuePages {
  /** Undefined until the first page has come. */
  issues?: IssueSummary[];
  /** Whether `issues` still answers an earlier filter. */
  outdated: boolean;
  problem: ProblemReport | null;
  /** Takes the rows that are in view. */
  onView: (first: number, last: number) => void;
}

/** The issues that the user has scrolled through. Those in view are kept up to date. */
export function useIssuePages(projectId: number, filter: IssueFilter): IssuePages {
  useWatch(TOPICS);
  const inView = useRef(TOP);
  const [[first, last], setWanted] = useState(TOP);
  const { data, error, isFetching, isPlaceholderData, refetch } = useQuery({
    queryKey: ['issues.list', projectId, filter],
    queryFn: ({ client, queryKey }) => {
      const known = client.getQueryData<Loaded>(queryKey)?.pages;
      return readWindow(known ?? [], known ? inView.current : TOP, (after) =>
        request('issues.list', { projectId, ...filter, after }),
      );
    },
    placeholderData: keepPreviousData,
    // A filter that is come back to starts again from its top.
    gcTime: 0,
    meta: { topics: TOPICS },
  });
  const onView = useCallback((top: number, bottom: number) => {
    const rows: Rows = [top - (top % STEP), bottom - (bottom % STEP) + 2 * STEP - 1];
    if (rows.join() === inView.current.join()) return;
    inView.current = rows;
    setWanted(rows);
  }, []);
  useEffect(() => {
    if (data && !isFetching && !error && (first < data.fresh[0] || last > data.fresh[1])) void refetch();
  }, [data, isFetching, error, first, last, refetch]);
  const pages = data?.pages;
  const issues = useMemo(() => pages?.flatMap((page) => page.issues), [pages]);
  return { issues, outdated: !data || isPlaceholderData, problem: error, onView };
}

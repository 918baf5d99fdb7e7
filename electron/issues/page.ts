import type { IssueCursor, IssueFilter } from '../../shared/issue.ts';
import { newest } from './query.ts';
import type { ListedIssue } from './rows.ts';
import type { IssueStore } from './store.ts';

/** Which part of a list to read. */
export interface Paging {
  /** Absent for the first page. */
  after?: IssueCursor;
  /** Absent for all that is left. */
  size?: number;
}

/** Reads one page of several trackers' issues, woven together by age. The issue with `namedKey` comes first, if the filter lets it. */
export function readPage(
  stores: IssueStore[],
  filter: IssueFilter,
  { after, size }: Paging,
  namedKey: string | null,
): { issues: ListedIssue[]; next: IssueCursor | null } {
  const named = stores.flatMap((store) => {
    const number = namedKey && store.find(namedKey)?.number;
    if (!number) return [];
    return newest(store, { ...filter, search: '' }, 1, number + 1).filter(({ key }) => key === namedKey);
  });
  const issues = after ? [] : [...named];
  const next = { ...after };
  // Each queue has its newest issue last. The one extra issue tells whether another page follows.
  const queues = stores.map((store) => ({
    trackerId: store.trackerId,
    left: newest(store, filter, size && size + 1, next[store.trackerId]).reverse(),
  }));
  for (let taken = 0; ; taken++) {
    const [first] = queues
      .filter(({ left }) => left.length > 0)
      .sort((a, b) => b.left.at(-1)!.createdAt - a.left.at(-1)!.createdAt);
    if (!first) return { issues, next: null };
    if (taken === size) return { issues, next };
    const issue = first.left.pop()!;
    next[first.trackerId] = issue.number;
    if (!named.some(({ id }) => id === issue.id)) issues.push(issue);
  }
}

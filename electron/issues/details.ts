import type { IssueDetails, IssueLink } from '../../shared/issue.ts';
import type { IssueStore } from './store.ts';

interface StoredDetails extends IssueDetails {
  /** The issue's `updatedAt` when the details were read. Rows written before `textFields` existed lack it. */
  issueUpdatedAt?: number;
}

export function toLink({ key, title, state, url }: IssueLink): IssueLink {
  return { key, title, state, url };
}

/** The details as last read, with each linked issue as the cache now has it. */
export function cachedDetails(store: IssueStore, number: number): IssueDetails | null {
  const sql = 'SELECT details FROM issue_details WHERE slot = ?';
  const row = store.database.get<{ details: string }>(sql, store.slot(number));
  if (!row) return null;
  const details = JSON.parse(row.details) as StoredDetails;
  delete details.issueUpdatedAt;
  const current = (link: IssueLink): IssueLink =>
    link.foreign ? link : toLink(store.find(link.key) ?? link);
  return {
    ...details,
    parent: details.parent && current(details.parent),
    children: details.children.map(current),
    blockers: details.blockers.map(current),
  };
}

/** Whether the cached details were read at the issue's cached version. A sync updates the issue only. */
export function hasCurrentDetails(store: IssueStore, issue: { number: number; updatedAt: number }): boolean {
  const sql = "SELECT 1 FROM issue_details WHERE slot = ? AND details ->> 'issueUpdatedAt' >= ?";
  return store.database.get(sql, store.slot(issue.number), issue.updatedAt) !== undefined;
}

/** Stores an issue's details, and what they say of its links, which a sync may not have heard of. */
export function saveDetails(
  store: IssueStore,
  issue: { number: number; key: string; updatedAt: number },
  details: IssueDetails,
): void {
  const { database, trackerId } = store;
  const keys = (links: IssueLink[]): string[] =>
    links.filter(({ foreign }) => !foreign).map(({ key }) => key);
  database.transaction(() => {
    database.run(
      'INSERT OR REPLACE INTO issue_details VALUES (?, ?)',
      store.slot(issue.number),
      JSON.stringify({ ...details, issueUpdatedAt: issue.updatedAt } satisfies StoredDetails),
    );
    store.setTags(issue.number, 'blocker', keys(details.blockers));
    for (const child of keys(details.children))
      database.run(
        'UPDATE issues SET parent_key = ? WHERE tracker = ? AND key = ?',
        issue.key,
        trackerId,
        child,
      );
  });
}

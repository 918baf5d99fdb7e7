import type { IssueState } from '../../shared/issue.ts';
import type { TrackerIssue } from '../trackers/tracker.ts';

const SLOTS_PER_TRACKER = 2 ** 40;

/** A row of the table `issues`. */
export interface Row {
  slot: number;
  id: string;
  key: string;
  state: IssueState;
  parent_key: string | null;
  is_epic: number;
  blocked: number;
  rest: string;
  persona: string;
  routing: string;
}

/** An issue without its long texts, and with the persona that is stored for it. */
export type ListedIssue = Omit<TrackerIssue, 'body' | 'blockerKeys'> & Pick<Row, 'persona' | 'routing'>;

/** An issue's row id. It is a bigint, as a number is bound as a float and FTS5 narrows its scan only by integers. */
export function slotOf(trackerId: number, number: number): bigint {
  return BigInt(trackerId * SLOTS_PER_TRACKER + number);
}

/** The slots that a tracker's issues lie between, or those of them below the number `before`. */
export function slotRange(trackerId: number, before = SLOTS_PER_TRACKER): [bigint, bigint] {
  return [slotOf(trackerId, 0), slotOf(trackerId, before)];
}

export function numberOf(slot: number): number {
  return slot % SLOTS_PER_TRACKER;
}

/** The columns that come from the tracker. */
export function toRow(issue: Omit<TrackerIssue, 'body'>): Omit<Row, 'slot' | 'persona' | 'routing'> {
  const { title, labels, url, createdAt, updatedAt, status, type, components, assignees } = issue;
  return {
    id: issue.id,
    key: issue.key,
    state: issue.state,
    parent_key: issue.parentKey,
    is_epic: Number(issue.isEpic),
    blocked: Number(issue.blocked),
    rest: JSON.stringify({ title, labels, url, createdAt, updatedAt, status, type, components, assignees }),
  };
}

export function fromRow(row: Row): ListedIssue {
  return Object.assign(JSON.parse(row.rest) as ListedIssue, {
    number: numberOf(row.slot),
    id: row.id,
    key: row.key,
    state: row.state,
    parentKey: row.parent_key,
    isEpic: row.is_epic === 1,
    blocked: row.blocked === 1,
    persona: row.persona,
    routing: row.routing,
  });
}

import type { Route } from './routing.ts';

export type IssueState = 'open' | 'closed';

/** What a row of the list shows. */
export interface IssueSummary {
  /** Names the issue for good, across trackers. Runs refer to it. */
  id: string;
  /** What people call it: `42` on GitHub. */
  key: string;
  title: string;
  state: IssueState;
  labels: string[];
  /** The slug of the persona that would work on it. */
  persona: string;
  /** Whether an open issue blocks it. */
  blocked: boolean;
  /** Whether it is of the epic type, or has children. */
  isEpic: boolean;
}

/** One issue, whole. */
export interface Issue extends IssueSummary {
  /** Markdown. */
  body: string;
  url: string | null;
  route: Route;
  /** Whether it lives in the built-in tracker. */
  local: boolean;
  /** Jira's name for its state. */
  status: string | null;
  type: string | null;
  /** Their names. */
  assignees: string[];
  parentKey: string | null;
}

/** Another issue, as one that is linked to it tells of it. */
export interface IssueLink {
  key: string;
  title: string;
  state: IssueState;
  url: string | null;
  /** In another repository or project: it can only be opened in the browser. */
  foreign?: boolean;
}

export interface IssueComment {
  id: string;
  author: string;
  /** Markdown. */
  body: string;
  createdAt: number;
}

/** A text field other than the description, such as Jira's Environment or a custom Acceptance Criteria. */
export interface IssueTextField {
  id: string;
  /** In the language of the tracker account. */
  name: string;
  /** Markdown. */
  body: string;
}

/** What a listing leaves out, and is read when an issue is opened. */
export interface IssueDetails {
  /** The non-empty text fields. They are read-only and never part of `Issue.body`. Only Jira has them. */
  textFields?: IssueTextField[];
  /** Oldest first. */
  comments: IssueComment[];
  parent: IssueLink | null;
  children: IssueLink[];
  blockers: IssueLink[];
  /** Images that the tracker hosts: attached ones, and those in the text, where `url` is exactly the Markdown's. */
  images: { url: string; name: string }[];
}

export interface Image {
  mediaType: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
  bytes: Uint8Array;
}

/** A status that an issue can move to. */
export interface IssueStatus {
  id: string;
  name: string;
  state: IssueState;
}

/** What a project's issues can be filtered by. */
export interface IssueFacets {
  labels: string[];
  epics: IssueLink[];
  /** Whether the tracker has said who the user is. */
  canFilterMine: boolean;
}

/** What it takes to add an issue. */
export interface IssueDraft {
  title: string;
  body: string;
  labels: string[];
}

/** The fields to change; the others stay. */
export type IssueEdit = Partial<IssueDraft & { state: IssueState }>;

/** The labels to put on and take off; the others stay. */
export interface LabelChange {
  add?: string[];
  remove?: string[];
}

/** Which issues to list. */
export interface IssueFilter {
  state: IssueState | 'all';
  search: string;
  label?: string;
  /** Only those assigned to the connection's account. */
  mine?: boolean;
  /** A slug. */
  persona?: string;
  /** Only the children of the issue with this key. */
  epic?: string;
}

/** Where a page ended: the number of the last issue taken from each tracker, by the tracker's id. */
export type IssueCursor = Record<string, number>;

export interface IssuePage {
  issues: IssueSummary[];
  /** Null on the last page. */
  next: IssueCursor | null;
}

/** The key as it is written in a sentence: `#42`, but `SHOP-42`. */
export function keyLabel(key: string): string {
  return /^\d+$/.test(key) ? `#${key}` : key;
}

/** Formats each text field as a Markdown section. */
export function formatTextFields(details: Pick<IssueDetails, 'textFields'> | null): string[] {
  return (details?.textFields ?? []).map(({ name, body }) => `## ${name}\n\n${body}`);
}

/** A sentence that names the open issues that block one, or null if none does. */
export function blockedBy({ blockers }: Pick<IssueDetails, 'blockers'>): string | null {
  const open = blockers
    .filter(({ state }) => state === 'open')
    .map(({ key, title }) => `${keyLabel(key)} “${title}”`);
  return open.length > 0 ? `This issue is blocked by ${open.join(', ')}.` : null;
}

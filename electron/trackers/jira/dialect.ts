import type { ImageUrl } from './markup/adf.ts';
import type { JiraIssue, JiraAttachment, JiraReference } from './shapes.ts';

/** How many issues a search asks for at once. Jira may send fewer. */
export const PAGE_SIZE = 100;

/** The issue property that holds the marker of the call that created it. */
export const MARKER_PROPERTY = 'rolecall';

/** The ids of Data Center's Epic Link and Epic Name, which differ by site. Cloud has neither. */
export interface EpicFields {
  link?: string;
  name?: string;
}

/** One page of a search. */
export interface Found {
  issues: JiraIssue[];
  /** When Jira answered, on its own clock. */
  at: number;
  total?: number;
  next: (() => Promise<Found>) | null;
}

/** All that Cloud and Data Center do differently. */
export interface Dialect {
  /** What the arrays in the two lists of create metadata are called. */
  lists: { types: string; fields: string };
  /** Request headers that turn off translation into the account's language. Data Center has none. */
  untranslatedHeaders?: Record<string, string>;
  toMarkdown(text: unknown, imageUrl: ImageUrl): string;
  fromMarkdown(markdown: string): unknown;
  /** Follows the site's address. */
  attachmentPath(attachment: JiraAttachment): string;
  epicFields(): Promise<EpicFields>;
  /**
   * The first page of one project's issues that match a clause, highest key first.
   * `proveEnd` spends a request on making sure that a short first page is all there is.
   */
  search(clause: string, fields: string[], options?: { proveEnd: boolean }): Promise<Found>;
  /** Those of the keys whose issues exist and, if a clause is given, match it. For a search that can lag. */
  present?: (keys: string[], clause?: string) => Promise<string[]>;
  /** How many issues match, where the pages do not say. */
  count?(clause: string): Promise<number>;
  /** What is wrong with a clause, where a search for unknown names is empty instead of refused. */
  faultsIn?(clause: string): Promise<string[]>;
  /** An epic's issues, in any project. */
  issuesOf(epicKey: string): Promise<JiraReference[]>;
  /** The key of the issue with this marker, among the newest that match the clause. */
  marked(clause: string, marker: string): Promise<string | null>;
  /** The edit that puts a standard issue in an epic, or in none. */
  epicEdit(epicKey: string | null): Promise<{ fields?: object; update?: object }>;
  /** Told of each issue that is about to be, or has just been, written. */
  written?(id: string): void;
}

import { counted } from '../../shared/counted.ts';
import type {
  Image,
  IssueDetails,
  IssueDraft,
  IssueEdit,
  IssueState,
  IssueStatus,
  LabelChange,
} from '../../shared/issue.ts';
import type { RequiredField } from '../../shared/plan-sync.ts';
import { Problem } from '../../shared/problem.ts';

/** An issue as its tracker tells it. */
export interface TrackerIssue extends IssueDraft {
  /** Unique across trackers, and the same after a rename. */
  id: string;
  /** Unique within the tracker, higher for newer issues, and below 2^40. */
  number: number;
  /** In upper case. */
  key: string;
  state: IssueState;
  url: string | null;
  createdAt: number;
  updatedAt: number;
  /** Jira's name for its state. */
  status: string | null;
  type: string | null;
  components: string[];
  assignees: { id: string; name: string }[];
  parentKey: string | null;
  /** Whether it is of the epic type, or has children. */
  isEpic: boolean;
  /** Whether an open issue blocks it. */
  blocked: boolean;
  /** Its blockers in this tracker, open or closed, if a listing names them. */
  blockerKeys?: string[];
}

/** The fields of an issue that has no type, people or links. */
export const PLAIN_ISSUE = {
  status: null,
  type: null,
  components: [],
  assignees: [],
  parentKey: null,
  isEpic: false,
  blocked: false,
} satisfies Partial<TrackerIssue>;

export interface Page {
  issues: TrackerIssue[];
  /** How many the whole listing has, if the tracker says. */
  total?: number;
  /** Opaque. The last one given is stored once the listing has ended, and comes back as `since`. */
  mark?: string;
}

export interface TrackerInfo {
  /** A line on where the issues are and who is asking. */
  description: string;
  /** Compares with the ids of assignees. */
  account: string | null;
  /** `OWNER/NAME`. */
  forkOf?: string;
}

export interface NewIssue extends IssueDraft {
  epic?: boolean;
  /** A key. */
  parent?: string;
  /** Stored invisibly with the issue, for `findByMarker`. */
  marker?: string;
  /** Values for `requiredFields`, by id. Those that this kind of issue does not need are left out. */
  fields?: Record<string, string[]>;
  /** Told how far the create has come. Between `sending` and either other call, nobody knows if the issue exists. */
  witness?: { sending(): void; refused(): void; created(key: string): void };
}

/** A place where issues live. Every failure is a `Problem`, and a write that did not take is `Dropped`. */
export interface Tracker {
  /**
   * Proves that its issues can be read. A failure's `field` is a property of the connection, or `token`.
   * `readOnly` skips the settings that only writes use.
   */
  test(options?: { readOnly?: boolean }): Promise<TrackerInfo>;
  /**
   * With no mark: every issue, newest first, and a normal end proves the listing whole and signed in.
   * With one: what has changed, in one request if nothing has.
   */
  pages(since?: string): AsyncIterable<Page>;
  /** Those of the keys that a full listing should have had, where a listing can leave out any issue. */
  present?(keys: string[]): Promise<string[]>;
  /** Throws `Gone` if it was deleted or moved away. */
  get(key: string): Promise<TrackerIssue>;
  details(key: string): Promise<IssueDetails>;
  /** Only for an address that `details` listed. GitHub needs the issue's key for a private one. */
  image(url: string, key?: string): Promise<Image>;
  /** Never retried blindly. */
  create(draft: NewIssue): Promise<TrackerIssue>;
  /** What a create of this kind needs beyond a draft. */
  requiredFields?(kind: Pick<NewIssue, 'epic' | 'parent'>): Promise<RequiredField[]>;
  /** A body as it would read once stored, where the tracker rewrites Markdown. */
  asStored?: (markdown: string) => string;
  /** Looks among recently created issues. */
  findByMarker(marker: string): Promise<TrackerIssue | null>;
  update(key: string, edit: Omit<IssueEdit, 'labels'>): Promise<TrackerIssue>;
  label(key: string, change: LabelChange): Promise<TrackerIssue>;
  /** Repeatable. */
  setParent(key: string, parentKey: string | null): Promise<void>;
  /** Repeatable. */
  setBlocker(key: string, blockerKey: string, blocks: boolean): Promise<void>;
  comment(key: string, markdown: string): Promise<void>;
  /** Those that it can move to now. */
  statuses(key: string): Promise<IssueStatus[]>;
  setStatus(key: string, id: string): Promise<TrackerIssue>;
  /** Shows a pull request on the issue, where the tracker would not by itself. Repeatable. */
  linkPullRequest?(key: string, pullRequest: { url: string; title: string }): Promise<void>;
}

/** The tracker cannot answer just now, through no fault of the connection's settings. */
export class Unreachable extends Problem {}

/** The server sent no data for `timeoutMs`. */
export class IdleTimeoutError extends Unreachable {
  constructor(host: string, timeoutMs: number) {
    super(
      `${host} did not respond for ${counted(timeoutMs / 1000, 'second')}.`,
      'Check your network connection or VPN, then try again. For a slow server, raise ROLECALL_TRACKER_TIMEOUT (default: 5 seconds).',
    );
  }
}

/** The response is not from the tracker's API: typically a sign-in page, or a redirect to one. */
export class UnexpectedResponseError extends Unreachable {}

/** The issue was deleted, or has moved to another repository or project. */
export class Gone extends Problem {}

/** The server took a write and left part or all of it out. */
export class Dropped extends Problem {
  /** The issue as it now is. */
  readonly issue?: TrackerIssue;

  constructor(message: string, fix?: string, issue?: TrackerIssue) {
    super(message, fix);
    this.issue = issue;
  }
}

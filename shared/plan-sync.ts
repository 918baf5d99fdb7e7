import { counted } from './counted.ts';
import type { ProblemReport } from './problem.ts';

/** A field without which the tracker creates no issue. */
export interface RequiredField {
  id: string;
  name: string;
  /** Rolecall cannot fill one of kind `other`. */
  kind: 'text' | 'number' | 'date' | 'option' | 'other';
  options: string[];
  /** Whether it takes several values, between commas. */
  many: boolean;
}

/** Something that a sync does only if the user agrees. */
export interface SyncQuestion {
  /** Names exactly what was shown, so that a yes does not cover a later edit. */
  id: string;
  /** Edited on the tracker, gone from it, or sent without a reply. */
  kind: 'edited' | 'gone' | 'unconfirmed';
  text: string;
  /** For an edit: each field as the tracker and the plan have it. */
  versions: { field: string; theirs: string; ours: string }[];
}

/** What a sync would do about one issue. */
export interface SyncItem {
  /** Null for the epic. */
  taskId: string | null;
  title: string;
  key: string | null;
  action: 'create' | 'update' | 'none';
  /** Each in a few words. */
  changes: string[];
  question: SyncQuestion | null;
}

export interface SyncPreview {
  tracker: string;
  items: SyncItem[];
  required: RequiredField[];
  warnings: string[];
}

export interface SyncRequest {
  /** Only this task, and the epic if that has no issue yet. */
  taskId?: string;
  /** The values of required fields, by name or id. */
  fields?: Record<string, string>;
  /** The questions that the user said yes to, each by its id, or all of a kind. */
  agreed?: string[];
}

export interface SyncProgress {
  done: number;
  total: number;
  doing: string;
  /** When the rate limit that is being waited out ends. */
  limitedUntil: number | null;
}

export interface SyncResult {
  /** Counts of issues, the epic included. */
  created: number;
  updated: number;
  cancelled: boolean;
  /** What was not agreed to, and so not done. */
  left: SyncQuestion[];
  /** Writes that the tracker took and did not keep. */
  problems: ProblemReport[];
}

/** A synced issue. `behind` means that the plan has changed since. */
export interface SyncedIssue {
  key: string;
  url: string | null;
  behind: boolean;
}

/** Where a plan stands with the active tracker, as far as is known without asking it. */
export interface SyncStatus {
  epic: SyncedIssue | null;
  tasks: [string, SyncedIssue][];
  progress: SyncProgress | null;
}

/** Like `Created 3 issues and updated 1.` */
export function resultText({ created, updated, cancelled, left, problems }: SyncResult): string {
  const text = `Created ${counted(created, 'issue')} and updated ${updated}.`;
  if (cancelled) return `Cancelled. ${text} The next sync goes on from there.`;
  return created + updated + left.length + problems.length > 0 ? text : 'The tracker is up to date.';
}

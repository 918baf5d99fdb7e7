/** One place where the injection scan matched. */
export interface Flag {
  rule: string;
  category: string;
  /** Counted from 1, within the text or field. */
  line: number;
  /** The matching line, cut around the match if it is long, with invisible characters spelled out. */
  text: string;
  /** The part of a persona or issue that holds the line. */
  field?: string;
}

/** What the scan makes of one persona or SOUL.md. */
export interface Verdict {
  flags: Flag[];
  /** Names this exact content when the user accepts it. */
  hash: string;
  /** Flagged, and not accepted. */
  blocked: boolean;
}

/** Flagged text that a run's prompt leaves out. */
export interface Blocked extends Verdict {
  name: string;
  /** What `persona scan` takes to show it: a slug or a path. */
  target: string;
}

/** One SOUL.md, which need not exist yet. */
export interface Soul extends Verdict {
  scope: 'user' | 'repository';
  file: string;
  text: string;
  /** False for that of a repository which is not trusted. */
  inEffect: boolean;
}

/** Where a flag is, for people: `Core System Prompt, line 3`. */
export function flagPlace({ field, line }: Flag): string {
  return field ? `${field}, line ${line}` : `Line ${line}`;
}

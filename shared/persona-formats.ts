import type { Access } from './persona.ts';

/** Whose files each format is. */
export const FORMAT_LABELS = {
  rolecall: 'Rolecall',
  claude: 'Claude Code',
  copilot: 'Copilot',
  opencode: 'OpenCode',
  robos: 'RobOS',
  jazz: 'Jazz',
  hanzo: 'Hanzo',
  flowly: 'Flowly',
} as const;
export type Format = keyof typeof FORMAT_LABELS;
export const FORMATS = Object.keys(FORMAT_LABELS) as Format[];

/** A file, or an entry of one, that is not imported. */
export interface Skipped {
  file: string;
  reason: string;
}

/** A persona that an import would add. */
export interface Candidate {
  file: string;
  format: Format;
  role: string;
  slug: string;
  /** The slug that it asked for, if another persona has that. */
  takenSlug: string | null;
  access: Access;
  /** Whether the injection scan matched any of its text. */
  flagged: boolean;
  /** The placeholders that would send details of this machine to the model. */
  machineFacts: string[];
  warnings: string[];
}

/** What some files and folders hold. Nothing is stored until candidates are accepted, by their index. */
export interface ImportReview {
  id: number;
  candidates: Candidate[];
  skipped: Skipped[];
}

/** A persona that an import added. */
export type Imported = Pick<Candidate, 'file' | 'slug' | 'flagged'>;

/** A place where another tool keeps personas. */
export interface FoundPlace {
  format: Format;
  path: string;
}

/** A persona in another format. */
export interface Exported {
  text: string;
  /** What the format's tool expects the file to be called. It may begin with a folder. */
  fileName: string;
  warnings: string[];
}

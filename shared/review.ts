/** A file larger than this is treated as binary. */
export const MOST_FILE_MB = 20;
/** The most lines of one file's diff that are shown. */
export const MOST_DIFF_LINES = 250_000;
/** A longer line is cut, in the window and in a comment's quote. */
export const MOST_LINE_LENGTH = 2_000;
export const MOST_COMMENT_LENGTH = 20_000;
/** The author of the comments that the user writes. */
export const USER = 'user';

export const STATUS_LETTERS = { added: 'A', modified: 'M', deleted: 'D', renamed: 'R' } as const;

/** A file that differs from the run's base. */
export interface ChangedFile {
  path: string;
  /** Its path in the base, if it was renamed. */
  oldPath: string | null;
  status: keyof typeof STATUS_LETTERS;
  /** Git's modes, like `100644`; null on the side where there is no file. */
  oldMode: string | null;
  newMode: string | null;
  binary: boolean;
  added: number;
  removed: number;
  /** Changes whenever the file's diff may have. */
  version: string;
}

/** A run of diff lines. They are one string, which crosses to the window far faster than an array does. */
export interface Hunk {
  oldStart: number;
  newStart: number;
  lines: string;
}

/** One file's diff, with the whole file as context where that fits the limit. */
export interface FileDiff {
  hunks: Hunk[];
  tooLarge: boolean;
}

export interface DiffLine {
  kind: 'added' | 'removed' | 'same';
  /** Its number on each side that has it. */
  old: number | null;
  new: number | null;
  text: string;
  /** Whether `text` is only the start of the line. */
  cut: boolean;
  ending: 'LF' | 'CRLF' | 'none';
}

/** A line as it was when someone looked at it. */
export interface Place {
  path: string;
  side: 'old' | 'new';
  line: number;
  quote: string;
}

/** A comment that has not been sent to the agent yet. */
export interface ReviewComment extends Place {
  id: number;
  text: string;
  author: string;
}

/** Numbers the lines of a file's hunks. */
export function linesOf(hunks: Hunk[]): DiffLine[] {
  const lines: DiffLine[] = [];
  for (const hunk of hunks) {
    let { oldStart, newStart } = hunk;
    for (const marked of hunk.lines.split('\n')) {
      const [mark, crlf] = [marked[0], marked.endsWith('\r')];
      if (mark === '\\') {
        lines.at(-1)!.ending = 'none';
        continue;
      }
      const text = marked.slice(1, crlf ? -1 : undefined);
      const cut = text.length > MOST_LINE_LENGTH;
      lines.push({
        kind: mark === '+' ? 'added' : mark === '-' ? 'removed' : 'same',
        old: mark === '+' ? null : oldStart++,
        new: mark === '-' ? null : newStart++,
        text: cut ? text.slice(0, MOST_LINE_LENGTH).toWellFormed() : text,
        cut,
        ending: crlf ? 'CRLF' : 'LF',
      });
    }
  }
  return lines;
}

/**
 * The index of a place's line now, or -1 if it has changed. A line that has moved is followed only
 * if no other reads the same: a comment on the wrong `}` is worse than one marked as outdated.
 */
export function locate(lines: DiffLine[], { side, line, quote }: Place): number {
  const alike: number[] = [];
  lines.forEach((other, index) => other[side] !== null && other.text === quote && alike.push(index));
  return alike.find((index) => lines[index]![side] === line) ?? (alike.length === 1 ? alike[0]! : -1);
}

const MODES: Record<string, string> = {
  100644: 'regular file',
  100755: 'executable',
  120000: 'symbolic link',
  160000: 'submodule',
};

/** What is special about a file's kind, like `submodule` or `regular file → executable`. */
export function modeLabel({ oldMode, newMode }: ChangedFile): string | null {
  const modes = [...new Set([oldMode, newMode])].filter((mode) => mode !== null);
  return modes.every((mode) => mode === '100644') ? null : modes.map((mode) => MODES[mode]).join(' → ');
}

/** The lines added and removed in all the files. */
export function totals(files: ChangedFile[]): Pick<ChangedFile, 'added' | 'removed'> {
  const sum = (field: 'added' | 'removed'): number => files.reduce((all, file) => all + file[field], 0);
  return { added: sum('added'), removed: sum('removed') };
}

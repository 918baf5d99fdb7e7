import { stripVTControlCharacters } from 'node:util';
import { type ProblemReport, problemText } from '../../../shared/problem.ts';

/** Other people's text must not be able to steer the user's terminal. */
function harmless(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

/** Prints data to standard output: as one line of JSON, or as the text that `describe` gives. */
export function print<Data>(options: { json?: boolean }, data: Data, describe: (data: Data) => string): void {
  const text = options.json ? JSON.stringify(data) : harmless(describe(data));
  if (text) process.stdout.write(`${text}\n`);
}

/** Prints JSON that is meant to be read back, so nothing is taken out of it. */
export function printJson(data: unknown, indent: number): void {
  process.stdout.write(`${JSON.stringify(data, null, indent)}\n`);
}

let lastNote: string | undefined;

/** Prints progress or a warning to standard error. */
export function note(text: string): void {
  lastNote = text;
  process.stderr.write(`${harmless(text)}\n`);
}

/** Prints the error that ends a command, unless the preceding note already reported it. */
export function printError({ message, fix }: ProblemReport): void {
  if (lastNote !== problemText({ message, fix })) note(fix ? `${message}\n${fix}` : message);
}

/** Sets each line in by two spaces. */
export const indented = (text: string): string => text.replace(/^(?=.)/gm, '  ');

/** Lines up rows in columns. The last column is not padded. */
export function table(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_cell, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

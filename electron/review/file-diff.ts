import { readFile } from 'node:fs/promises';
import { type FileDiff, MOST_DIFF_LINES, MOST_LINE_LENGTH } from '../../shared/review.ts';
import type { Comparison } from './comparison.ts';

// Room for the mark, a CR, and one character more, by which `linesOf` knows that a line was cut.
const KEPT_LENGTH = MOST_LINE_LENGTH + 3;

/** The diff of the one file that a comparison was narrowed to. */
export async function fileDiff({ diff }: Comparison, path: string): Promise<FileDiff> {
  const { parsePatch } = await import('diff');
  for (const context of [MOST_DIFF_LINES, 3]) {
    const patch = await readFile(await diff([`--unified=${context}`]), 'utf8');
    if (patch.split('\n', MOST_DIFF_LINES + 1).length > MOST_DIFF_LINES) continue;
    const hunks = parsePatch(patch)
      // Where a folder has taken a file's place, or the reverse, the path matches the folder's files too.
      .filter(
        (file) => !file.oldFileName?.startsWith(`a/${path}/`) && !file.newFileName?.startsWith(`b/${path}/`),
      )
      .flatMap((file) => file.hunks)
      .map(({ oldStart, newStart, lines }) => ({
        oldStart,
        newStart,
        lines: lines.map((line) => line.slice(0, KEPT_LENGTH)).join('\n'),
      }));
    return { hunks, tooLarge: false };
  }
  return { hunks: [], tooLarge: true };
}

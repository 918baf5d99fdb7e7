import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesOf, locate } from '../../../shared/review.ts';
import { rowsOf } from './rows.ts';

test('every line is shown or in a fold, once, and no change or comment is folded', async () => {
  const marks = fc.array(fc.constantFrom(...'+-        '), { minLength: 1, maxLength: 80, size: 'max' });
  await fc.assert(
    fc.property(marks, fc.nat(), (all, seed) => {
      const lines = linesOf([{ oldStart: 1, newStart: 1, lines: all.join('\n') }]);
      const commented = seed % lines.length;
      const rows = rowsOf(lines, [commented], []);
      const indexes = [...lines.keys()];
      const folds = rows.filter((row) => typeof row !== 'number');
      expect(
        rows.flatMap((row) => (typeof row === 'number' ? row : indexes.slice(row.from, row.to))),
      ).toEqual(indexes);
      expect(rows).toEqual(
        expect.arrayContaining([commented, ...indexes.filter((index) => all[index] !== ' ')]),
      );
      expect(rowsOf(lines, [commented], folds)).toEqual(indexes);
    }),
    { seed: 4 },
  );
});

test('lines that were not read are counted, and a comment never moves to one of several like lines', () => {
  const lines = linesOf([{ oldStart: 50, newStart: 50, lines: ' }\n+a\n }' }]);
  expect(rowsOf(lines, [], [])).toEqual([{ from: 0, to: 0, count: 49 }, 0, 1, 2]);
  const at = (line, quote) => locate(lines, { side: 'new', line, quote });
  expect([at(52, '}'), at(7, '}'), at(7, 'a')]).toEqual([2, -1, 1]);
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readWindow } from './window.ts';

const SIZE = 10;
const reader =
  (numbers, asked = []) =>
  async (after) => {
    asked.push(after);
    const rest = numbers.filter((number) => !after || number < after[1]);
    const issues = rest.slice(0, SIZE);
    return { issues, next: rest.length > SIZE ? { 1: issues.at(-1) } : null };
  };
const rowsOf = ({ pages }) => pages.flatMap((page) => page.issues);
const countdown = (from) => Array.from({ length: from }, (_, index) => from - index);

test('a refresh reads only the pages in view, however many were scrolled through', async () => {
  const all = countdown(1000);
  const { pages } = await readWindow([], [0, 999], reader(all));
  for (const first of [5, 505, 985]) {
    const asked = [];
    const loaded = await readWindow(pages, [first, first + 9], reader(all, asked));
    expect(asked).toHaveLength(2);
    expect(rowsOf(loaded)).toEqual(all);
  }
});

test('after any change, no row shows twice, the view is fresh, and scrolling through finds every row', async () => {
  const some = fc.subarray(countdown(120), { minLength: 0 });
  await fc.assert(
    fc.asyncProperty(some, some, fc.nat(120), async (before, after, first) => {
      let loaded = await readWindow([], [0, 200], reader(before));
      loaded = await readWindow(loaded.pages, [first, first + 5], reader(after));
      expect(rowsOf(loaded)).toEqual([...new Set(rowsOf(loaded))].sort((a, b) => b - a));
      expect(loaded.fresh[0]).toBeLessThanOrEqual(first);
      expect(loaded.fresh[1]).toBeGreaterThanOrEqual(first + 5);
      for (let row = 0; row < 125; row += 5)
        loaded = await readWindow(loaded.pages, [row, row + 5], reader(after));
      expect(rowsOf(loaded)).toEqual(after);
    }),
    { seed: 1 },
  );
});

/** What takes room in a row: a task's box, or an arrow that passes. `x` is its middle. */
export interface Slot {
  x: number;
  /** With the gap around it. */
  width: number;
  above: Slot[];
  below: Slot[];
}

const PASSES = ['above', 'below', 'above', 'below', 'above'] as const;

/** Moves each slot as near to its `x` as it can be without overlap. Slots that crowd each other move as one block. */
function settle(row: Slot[]): void {
  row.sort((one, other) => one.x - other.x);
  // `pull` sums, over a block's slots, where each would have the row begin.
  const blocks: { count: number; pull: number }[] = [];
  const offsets: number[] = [];
  let taken = 0;
  for (const { x, width } of row) {
    offsets.push(taken + width / 2);
    const block = { count: 1, pull: x - taken - width / 2 };
    taken += width;
    while (blocks.length > 0 && blocks.at(-1)!.pull / blocks.at(-1)!.count > block.pull / block.count) {
      const { count, pull } = blocks.pop()!;
      block.count += count;
      block.pull += pull;
    }
    blocks.push(block);
  }
  const starts = blocks.flatMap(({ count, pull }) => Array<number>(count).fill(Math.round(pull / count)));
  for (const [at, slot] of row.entries()) slot.x = starts[at]! + offsets[at]!;
}

/** Sweeps down and up the rows, drawing each slot towards those that it is linked to, which untangles the arrows. */
export function spread(rows: Slot[][]): void {
  for (const side of PASSES)
    for (const row of side === 'above' ? rows : rows.toReversed()) {
      for (const slot of row)
        if (slot[side].length > 0) slot.x = slot[side].reduce((sum, { x }) => sum + x, 0) / slot[side].length;
      settle(row);
    }
}

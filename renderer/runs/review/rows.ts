import type { DiffLine } from '../../../shared/review.ts';

const CONTEXT = 3;

/** Unchanged lines that are folded away, from index `from` up to `to`. With none between, they were not read. */
export interface Fold {
  from: number;
  to: number;
  count: number;
}

/** The index of a line, or a fold. */
export type Row = number | Fold;

/** Keeps the lines near a change or a comment, and those that were unfolded, and folds the rest. */
export function rowsOf(lines: DiffLine[], commented: number[], unfolded: Fold[]): Row[] {
  const kept = new Uint8Array(lines.length);
  const keepAround = (index: number): unknown =>
    kept.fill(1, Math.max(0, index - CONTEXT), index + CONTEXT + 1);
  lines.forEach(({ kind }, index) => kind !== 'same' && keepAround(index));
  commented.forEach(keepAround);
  for (const { from, to } of unfolded) kept.fill(1, from, to);

  const rows: Row[] = [];
  let [index, lastOld] = [0, 0];
  while (index < lines.length) {
    const [from, old] = [index, lines[index]!.old];
    if (old !== null && old > lastOld + 1) rows.push({ from, to: from, count: old - lastOld - 1 });
    while (index < lines.length && !kept[index]) index++;
    // A fold of one line would take the room that the line does.
    if (index - from > 1) rows.push({ from, to: index, count: index - from });
    else rows.push(from);
    index = Math.max(index, from + 1);
    lastOld = lines[index - 1]!.old ?? lastOld;
  }
  return rows;
}

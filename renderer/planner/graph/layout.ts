import { criticalPath, levels, type Linked } from '../../../shared/graph.ts';
import { type Slot, spread } from './spread.ts';

/** The size of a task's box. */
export const BOX = { width: 184, height: 68 };

const GAP = { boxes: 20, arrows: 12, rows: 44 };

// An arrow takes a slot in each row that it passes. With more than this, such arrows go straight.
const MOST_BENDS = 5_000;

export interface Point {
  x: number;
  y: number;
}

/** Where a graph's parts go. Boxes are placed by their top left corner. */
export interface Drawing {
  boxes: (Point & { id: string; critical: boolean })[];
  /** `bends` lead an arrow past the rows between its ends. */
  arrows: { blockerId: string; taskId: string; bends: Point[]; critical: boolean }[];
  /** Top to bottom, each with the number of its tasks. */
  rows: { y: number; count: number }[];
  width: number;
  /** How many tasks the critical path has. */
  longest: number;
}

/** Puts each task in the first row after all its blockers, so that a row's tasks can run together. */
export function draw(tasks: Linked[]): Drawing {
  const level = levels(tasks);
  const path = criticalPath(tasks);
  // Where nothing waits, no task holds the others up.
  const critical = new Set(path.length > 1 ? path : []);
  const links = tasks.flatMap(({ id: taskId, dependsOn }) =>
    dependsOn
      .filter((blockerId) => level.has(blockerId) && level.has(taskId))
      .map((blockerId) => ({ blockerId, taskId, span: level.get(taskId)! - level.get(blockerId)! })),
  );
  const slotRows: Slot[][] = [];
  const slotIn = (row: number, width: number): Slot => {
    const slot = { x: 0, width, above: [], below: [] };
    (slotRows[row] ??= []).push(slot);
    return slot;
  };
  const placed = tasks.filter(({ id }) => level.has(id));
  const slots = new Map(placed.map(({ id }) => [id, slotIn(level.get(id)!, BOX.width + GAP.boxes)]));
  const rows = slotRows.map(({ length }, at) => ({ y: at * (BOX.height + GAP.rows), count: length }));
  const routed = links.reduce((sum, { span }) => sum + span - 1, 0) <= MOST_BENDS;
  const passing = links.map(({ blockerId, taskId, span }) => {
    const between = Array.from({ length: routed ? span - 1 : 0 }, (_, at) =>
      slotIn(level.get(blockerId)! + 1 + at, GAP.arrows),
    );
    let upper = slots.get(blockerId)!;
    for (const lower of [...between, slots.get(taskId)!]) {
      upper.below.push(lower);
      lower.above.push(upper);
      upper = lower;
    }
    return between;
  });
  spread(slotRows);

  const left = Math.min(...slotRows.map(([first]) => first!.x - first!.width / 2));
  const boxes = placed.map(({ id }) => ({
    id,
    x: slots.get(id)!.x - left - BOX.width / 2,
    y: rows[level.get(id)!]!.y,
    critical: critical.has(id),
  }));
  const arrows = links.map(({ blockerId, taskId, span }, index) => ({
    blockerId,
    taskId,
    bends: passing[index]!.map(({ x }, at) => ({
      x: x - left,
      y: rows[level.get(blockerId)! + 1 + at]!.y + BOX.height / 2,
    })),
    critical: span === 1 && critical.has(blockerId) && critical.has(taskId),
  }));
  return {
    boxes,
    arrows,
    rows,
    width: Math.max(0, ...slotRows.map((row) => row.at(-1)!.x + row.at(-1)!.width / 2 - left)),
    longest: path.length,
  };
}

/** An SVG path that goes straight down through each row it passes, and curves in the gaps. */
export function arrowPath(from: Point, bends: Point[], to: Point): string {
  const passes = bends.flatMap(({ x, y }) => [-1, 1].map((side) => ({ x, y: y + (side * BOX.height) / 2 })));
  const points = [from, ...passes, to];
  const curves = points.slice(1).map(({ x, y }, at) => {
    const middle = (points[at]!.y + y) / 2;
    return `C${points[at]!.x},${middle} ${x},${middle} ${x},${y}`;
  });
  return `M${from.x},${from.y} ${curves.join(' ')}`;
}

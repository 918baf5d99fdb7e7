import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { levels } from '../../../shared/graph.ts';
import { BOX, draw } from './layout.ts';

test('the critical path is marked, and a short cut between two of its tasks is not', () => {
  const { boxes, arrows, rows } = draw([
    { id: 'constructor', dependsOn: [] },
    { id: 'b', dependsOn: ['constructor'] },
    { id: 'c', dependsOn: ['constructor', 'b', 'outside'] },
    { id: 'alone', dependsOn: [] },
  ]);
  expect(boxes.map(({ critical }) => critical)).toEqual([true, true, true, false]);
  expect(arrows.map(({ critical }) => critical)).toEqual([true, false, true]);
  expect(rows.map(({ count }) => count)).toEqual([2, 1, 1]);
});

test('each task is in the row of its level, clear of the others, and arrows bend once in each row they pass', async () => {
  const graphs = fc.array(fc.array(fc.nat(), { maxLength: 2 }), { maxLength: 16, size: 'max' }).map((all) =>
    all.map((picks, at) => ({
      id: `${at}`,
      dependsOn: at ? [...new Set(picks.map((pick) => `${pick % at}`))] : [],
    })),
  );
  const holds = fc.property(graphs, (tasks) => {
    const { boxes, arrows, rows } = draw(tasks);
    const level = levels(tasks);
    for (const box of boxes) {
      expect(box.y).toBe(rows[level.get(box.id)].y);
      expect(boxes.filter(({ x, y }) => y === box.y && Math.abs(x - box.x) < BOX.width)).toEqual([box]);
    }
    for (const { blockerId, taskId, bends } of arrows) {
      const passed = rows.slice(level.get(blockerId) + 1, level.get(taskId));
      expect(bends.map(({ y }) => y)).toEqual(passed.map(({ y }) => y + BOX.height / 2));
    }
  });
  await fc.assert(holds, { seed: 1, numRuns: 50 });
});

test('chains that are listed crosswise are drawn straight', () => {
  const { boxes } = draw([
    { id: 'a', dependsOn: [] },
    { id: 'b', dependsOn: [] },
    { id: 'afterB', dependsOn: ['b'] },
    { id: 'afterA', dependsOn: ['a'] },
  ]);
  const [a, b, afterB, afterA] = boxes.map(({ x }) => x);
  expect([afterA, afterB]).toEqual([a, b]);
});

test.each([
  ['one row', () => []],
  ['one chain with short cuts', (at) => [at - 1, 0]],
  ['a tangle', (at) => [at >> 1, (at * 7) >> 3]],
])('the largest plan is drawn as %s', (_, blockers) => {
  const tasks = Array.from({ length: 5_000 }, (_, at) => ({
    id: `${at}`,
    dependsOn: at ? [...new Set(blockers(at))].map(String) : [],
  }));
  const { boxes, width } = draw(tasks);
  expect(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size).toBe(5_000);
  expect(boxes.every(({ x }) => x >= 0 && x + BOX.width <= width)).toBe(true);
});

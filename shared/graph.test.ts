import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyGraph, orderedGraph } from '../e2e/rig/graphs.js';
import { criticalPath, cycleText, findCycle, inOrder, levels } from './graph.ts';

test('a graph is either ordered whole or has a real cycle', async () => {
  await fc.assert(
    fc.property(anyGraph, (tasks) => {
      const [ordered, cycle] = [inOrder(tasks).map(({ id }) => id), findCycle(tasks)];
      expect(cycle === null).toBe(ordered.length === tasks.length);
      cycle?.forEach((task, index) => expect(task.dependsOn).toContain(cycle[(index + 1) % cycle.length].id));
      for (const { id, dependsOn } of inOrder(tasks))
        for (const other of dependsOn) expect(ordered.indexOf(other)).toBeLessThan(ordered.indexOf(id));
    }),
    { seed: 1 },
  );
});

test('the critical path is a chain with one task on every level', async () => {
  await fc.assert(
    fc.property(orderedGraph, (tasks) => {
      const [path, level] = [criticalPath(tasks), levels(tasks)];
      expect(path.map((id) => level.get(id))).toEqual(
        [...new Set(level.values())].sort((one, other) => one - other),
      );
      path
        .slice(1)
        .forEach((id, index) =>
          expect(tasks.find((task) => task.id === id).dependsOn).toContain(path[index]),
        );
    }),
    { seed: 1 },
  );
});

test('a cycle is told by its tasks’ titles', () => {
  expect(cycleText([{ title: 'A' }, { title: 'B' }])).toBe('“A” waits for “B”, which waits for “A”.');
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { orderedGraph } from '../../../e2e/rig/graphs.js';
import { criticalPath, inOrder } from '../../../shared/graph.ts';
import { tasksToStart } from './schedule.ts';

/** Plays an epic through, and returns its tasks with when each started and ended. */
function play(graph, jobs, takes, fails) {
  const tasks = graph.map((task, index) => ({
    ...task,
    state: 'waiting',
    takes: takes(index),
    fails: fails(index),
  }));
  for (let now = 0; ;) {
    for (const task of tasksToStart(tasks, jobs))
      Object.assign(task, { state: 'running', start: now, end: now + task.takes });
    const running = tasks.filter(({ state }) => state === 'running');
    expect(running.length).toBeLessThanOrEqual(jobs);
    if (running.length === 0) return { tasks, length: now };
    now = Math.min(...running.map(({ end }) => end));
    for (const task of running) if (task.end === now) task.state = task.fails ? 'failed' : 'merged';
  }
}

const slots = fc.integer({ min: 1, max: 5 });
const each = (arbitrary) =>
  fc.array(arbitrary, { minLength: 25, maxLength: 25 }).map((all) => (index) => all[index]);
const durations = each(fc.integer({ min: 1, max: 9 }));

test('a task starts only after its blockers, and a failure holds exactly what depends on it', async () => {
  await fc.assert(
    fc.property(
      orderedGraph,
      slots,
      durations,
      each(fc.nat(5).map((roll) => roll === 3)),
      (graph, jobs, takes, fails) => {
        const { tasks } = play(graph, jobs, takes, fails);
        for (const task of inOrder(tasks)) {
          const blockers = tasks.filter(({ id }) => task.dependsOn.includes(id));
          const free = blockers.every(({ state }) => state === 'merged');
          expect(task.state).toBe(!free ? 'waiting' : task.fails ? 'failed' : 'merged');
          if (free) expect(task.start).toBeGreaterThanOrEqual(Math.max(0, ...blockers.map(({ end }) => end)));
        }
      },
    ),
    { seed: 1 },
  );
});

test('no slot idles needlessly: equal tasks end within the work spread over the slots plus the critical path', async () => {
  await fc.assert(
    fc.property(orderedGraph, slots, (graph, jobs) => {
      const path = criticalPath(graph).length;
      expect(
        play(
          graph,
          jobs,
          () => 1,
          () => false,
        ).length,
      ).toBeLessThanOrEqual((graph.length - path) / jobs + path);
    }),
    { seed: 1 },
  );
});

test('the longest remaining path goes first, and a skipped blocker holds nothing', () => {
  const task = (id, dependsOn = [], state = 'waiting') => ({ id, dependsOn, state });
  const tasks = [task('short'), task('gone', [], 'skipped'), task('long', ['gone']), task('after', ['long'])];
  expect(tasksToStart(tasks, 1).map(({ id }) => id)).toEqual(['long']);
});

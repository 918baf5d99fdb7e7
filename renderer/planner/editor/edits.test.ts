import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findCycle } from '../../../shared/graph.ts';
import { addTask, changeTask, deleteTask, link, moveTask, withLabels } from './edits.ts';
import { record, redo, undo } from './history.ts';

const task = (id, ...dependsOn) => ({
  id,
  title: id.toUpperCase(),
  body: '',
  labels: [],
  persona: 'dev',
  dependsOn,
});
const plan = { epic: { title: 'Epic', body: '' }, tasks: [task('a'), task('b', 'a'), task('c', 'b')] };
const ids = ({ tasks }) => tasks.map(({ id }) => id).join('');

test('an edit leaves other tasks the same objects, and one that changes nothing leaves the plan so', () => {
  const { tasks } = changeTask('b', { title: 'New' })(plan);
  expect(tasks.map((each, at) => each === plan.tasks[at])).toEqual([true, false, true]);
  for (const edit of [
    moveTask('a', -1),
    moveTask('c', 3),
    moveTask('b', 1),
    link('b', 'a', true),
    link('a', 'c', false),
  ])
    expect(edit(plan)).toBe(plan);
});

test('tasks are added, moved and deleted', () => {
  expect(ids(addTask('d', 'dev')(plan))).toBe('abcd');
  expect([ids(moveTask('a', 2)(plan)), ids(moveTask('c', 0)(plan))]).toEqual(['bca', 'cab']);
  expect(deleteTask('b')(plan).tasks).toEqual([task('a'), task('c')]);
});

test('empty Directives differ from none', () => {
  const emptied = changeTask('a', { directives: '' })(plan);
  expect(emptied.tasks[0].directives).toBe('');
  expect(changeTask('a', { directives: undefined })(emptied)).toStrictEqual(plan);
});

test('a cycle is refused with the names of its tasks', () => {
  const refusal = (fix) => expect.objectContaining({ fix });
  expect(() => link('a', 'c', true)(plan)).toThrow(
    refusal('“A” waits for “C”, which waits for “B”, which waits for “A”.'),
  );
  expect(() => link('a', 'a', true)(plan)).toThrow(refusal('“A” waits for “A”.'));
});

test('labels are split at commas, trimmed and kept once', () => {
  expect(withLabels(['api'], ' good first issue, API,,ui ')).toEqual(['api', 'good first issue', 'ui']);
});

test('typing is one step until a pause, another box or an undo', () => {
  let history = { past: [], present: '', future: [] };
  const type = (text, field, at) => (history = record(history, text, { field, at }));
  type('a', 'title', 0);
  type('ab', 'title', 100);
  type('abc', 'title', 5_000);
  type('abcd', 'body', 5_100);
  expect(history.past).toEqual(['', 'ab', 'abc']);
  history = undo(history);
  type('abce', 'body', 5_200);
  expect(history).toMatchObject({ past: ['', 'ab', 'abc'], future: [] });
});

test('any edits keep the graph sound, and can all be undone and redone', async () => {
  const place = fc.nat(20);
  const steps = fc.array(fc.tuple(fc.nat(5), place, place), { minLength: 10, maxLength: 60 });
  const holds = fc.property(steps, (all) => {
    let history = { past: [], present: plan, future: [] };
    for (const [at, [kind, one, other]] of all.entries()) {
      const { tasks } = history.present;
      const [a, b] = [one, other].map((index) => tasks[index % tasks.length]?.id);
      const edit = [addTask(`t${at}`, 'dev'), deleteTask(a), moveTask(a, other), link(a, b, false)][kind];
      try {
        history = record(history, (edit ?? link(a, b, true))(history.present));
      } catch (error) {
        expect(error.message).toContain('cycle');
      }
    }
    const last = history.present;
    expect(findCycle(last.tasks)).toBeNull();
    expect(
      last.tasks
        .flatMap(({ dependsOn }) => dependsOn)
        .filter((id) => !last.tasks.some((each) => each.id === id)),
    ).toEqual([]);
    const undone = all.reduce(undo, history);
    expect(undone.present).toBe(plan);
    expect(all.reduce(redo, undone).present).toBe(last);
  });
  await fc.assert(holds, { seed: 1 });
});

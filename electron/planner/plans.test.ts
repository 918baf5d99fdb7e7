import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { setUp } from '../../e2e/rig/vitest.js';
import { BUILT_INS } from '../personas/built-ins.ts';
import { createRouter } from '../routing/route.ts';
import { parsePlanJson } from './parse-json.ts';
import { planMarkdown } from './plan-file-markdown.ts';
import { readPlan } from './plan-file.ts';
import { readTemplate } from './templates/read.ts';

const plan = (...tasks) => ({ epic: { title: 'Epic' }, tasks });
const personas = [...BUILT_INS.values()];
const read = (value) => readPlan(value, personas, createRouter(personas));
const chain = (length) =>
  Array.from({ length }, (_, id) => ({ id, title: `Task ${id}`, dependsOn: id > 0 ? [id - 1] : [] }));

test('a plan is read as people type it, and tasks with no known persona are routed', () => {
  const { content, warnings } = read(
    plan(
      { ID: 1, Title: ' Make it ', persona: 'Game Dev', body: null },
      { id: ' b ', title: 'Other', depends_on: [1, '1'], labels: 'role:devops-engineer' },
      { id: 'c', title: 'Third', persona: 'wizard', blockedBy: ['b'] },
    ),
  );
  expect(content.tasks).toMatchObject([
    { id: '1', title: 'Make it', body: '', persona: 'game-dev', dependsOn: [] },
    { id: 'b', persona: 'devops-engineer', dependsOn: ['1'] },
    { persona: 'backend-dev' },
  ]);
  expect(warnings).toEqual([expect.stringContaining('“blockedBy”'), expect.stringContaining('“wizard”')]);
});

test.each([
  [[], 'The plan should be an object'],
  [{ tasks: [] }, '“epic” is missing'],
  [plan({ title: 'A' }), '“id” of task number 1 is missing'],
  [plan({ id: 'a' }), 'id “a” has no title'],
  [plan({ id: 'a', title: 'A', Title: 'B' }), '“title” of task number 1 is given twice'],
  [plan({ id: 1, title: 'A' }, { id: '1', title: 'B' }), '“B” (id 1) has the same id as “A”'],
  [plan({ id: 1, title: 'A', dependsOn: [2] }), '“A” (id 1) depends on “2”'],
  [plan({ id: 1, title: 'A', dependsOn: [2] }, { id: 2, title: 'B', dependsOn: [1] }), '“A” waits for “B”'],
  [plan(...chain(5001)), 'at most 5,000 tasks'],
  [plan({ id: 1, title: 'A', body: 'x'.repeat(11e6) }), 'at most 10 MB'],
  [{ ...plan(), deep: JSON.parse('['.repeat(40) + ']'.repeat(40)) }, 'nested at most'],
])('refuses bad plan %#', (value, message) => {
  expect(() => read(value)).toThrow(message);
});

test('an edit, an export and an import lose nothing', async () => {
  const { services, project } = await setUp();
  const { plans } = services;
  const text = fc.string({ unit: 'binary' });
  await fc.assert(
    fc.asyncProperty(text, fc.oneof(text, fc.integer(), fc.constant({ a: [null] })), async (body, extra) => {
      const task = {
        id: 'a',
        title: 'A',
        body,
        labels: ['x'],
        persona: 'game-dev',
        dependsOn: [],
        directives: body,
        extra,
      };
      const file = { id: extra, version: extra, epic: { title: 'E', body, extra }, tasks: [task] };
      const made = await plans.create(project.id, file);
      await plans.save(made.id, made, made.version);
      const { id } = await plans.import(project.id, 'plan.json', await plans.export(made.id, 'json'));
      expect(await plans.content(id)).toEqual(file);
    }),
    { seed: 5, numRuns: 30 },
  );
  expect((await plans.create(project.id, plan(...chain(5000)))).tasks).toHaveLength(5000);
});

test('saving takes an empty title but no stale version or cycle, and a delete can be undone', async () => {
  const { services, project } = await setUp();
  const { plans } = services;
  const { id, epic, tasks, version } = await plans.create(project.id, plan(...chain(2)));
  const saved = await plans.save(id, { epic, tasks: [{ ...tasks[0], title: '' }] }, version);
  await expect(plans.save(id, { epic, tasks }, version)).rejects.toMatchObject({ field: 'version' });
  tasks[0].dependsOn = ['1'];
  await expect(plans.save(id, { epic, tasks }, saved.version)).rejects.toThrow('cycle');
  await plans.delete(id);
  expect(await plans.list(project.id)).toEqual([]);
  await expect(plans.get(id)).rejects.toThrow('no plan');
  await plans.restore(id);
  expect(await plans.get(id)).toEqual(saved);
});

test('Markdown keeps bodies as they are and titles as text', () => {
  const tasks = [
    { id: 'a', title: '<b>\n*x*', body: '- [ ] **Done**' },
    { id: 'b', title: 'B', dependsOn: 'a' },
  ];
  const markdown = planMarkdown(read(plan(...tasks)).content);
  expect(markdown).toContain('## Task 1: \\<b> \\*x\\*\n\n- **Persona:** backend-dev\n\n- [ ] **Done**');
  expect(markdown).toContain('- **Depends on:** task 1');
});

test('numbers and comma-separated lists in a plan or template keep their text', () => {
  const tasks = `"epic": {"title": "Epic"}, "tasks": [
    {"id": "1.1", "title": "A", "labels": "x, y"},
    {"ID": 1.10, "title": "B", "labels": ["x, y", 2.0]},
    {"id": 9007199254740993, "title": "C", "depends_on": [1.10], "estimate": 1.50},
    {"id": 1e3, "title": "D", "dependsOn": "1.1, 1.10", "when": {"python": 3.10}}]`;
  expect(read(parsePlanJson('plan.json', `{${tasks}}`, '')).content.tasks).toMatchObject([
    { id: '1.1', labels: ['x', 'y'] },
    { id: '1.10', labels: ['x, y', '2.0'] },
    { id: '9007199254740993', dependsOn: ['1.10'], estimate: 1.5 },
    { id: '1e3', dependsOn: ['1.1', '1.10'] },
  ]);
  const fields = '"fields": [{"name": "python", "choices": [3.1, 3.10], "default": 3.10}]';
  expect(readTemplate('t', 'user', parsePlanJson('t.json', `{${fields}, ${tasks}}`, ''))).toMatchObject({
    fields: [{ choices: ['3.1', '3.10'], default: '3.10' }],
    tasks: [{}, {}, {}, { when: { python: ['3.10'] } }],
  });
  expect(() => parsePlanJson('plan.json', '{"tasks": [],\n"tasks": []}', '')).toThrow('“tasks” on line 2');
});

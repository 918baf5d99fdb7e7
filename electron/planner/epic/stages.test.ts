import { expect, test } from 'vitest';
import { setUpRuns } from '../../../e2e/rig/runs.js';
import { answerWith, commitFile } from '../../../e2e/stand-ins/model.js';
import { fromPlan } from './source.ts';

test('a task goes through the project’s stages before it is merged', async () => {
  const { machine, services, project } = await setUpRuns();
  await services.pipelines.set(project.id, { stages: [{ name: 'code' }, { name: 'review' }], rounds: 1 });
  const task = { id: 'a', title: 'Greet', body: '', labels: [], persona: 'backend-dev', dependsOn: [] };
  const plan = { id: 'p1', epic: { title: 'Greetings', body: '' }, tasks: [task] };
  machine.model.steps.push(
    ...commitFile('a.txt'),
    answerWith({ summary: 'Not yet.', findings: [{ path: 'a.txt', line: 1, text: 'Say hello.' }] }),
    ...commitFile('a.txt', 'hello'),
    answerWith({ summary: 'Good.', findings: [] }),
  );

  const source = fromPlan(plan, { epic: null, tasks: new Map() });
  const { id } = await services.epics.start(source, { projectId: project.id, allow: ['Bash'] }, {});
  const ended = await services.runs.ended(id);

  expect(ended.status).toBe('succeeded');
  expect(machine.git('show', `${ended.branch}:a.txt`)).toBe('hello');
  expect(machine.model.steps).toEqual([]);
});

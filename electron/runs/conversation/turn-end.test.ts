import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { isAlive } from '../../../e2e/rig/processes.js';
import { setUpRuns } from '../../../e2e/rig/runs.js';
import { bash, commitFile } from '../../../e2e/stand-ins/model.js';
import { groupOf, statusLabel } from '../../../shared/run.ts';

const runInBackground = (command, description) => ({
  tool: 'Bash',
  input: { command, description, run_in_background: true },
});

test('a run waits for a background command, and stops a server at the timeout', async () => {
  const { machine, services, start, entries } = await setUpRuns();
  const run = await start([
    runInBackground('until [ -e ~/finish ]; do sleep 0.05; done; echo passed > result.txt', 'Run the tests'),
    { text: 'The tests are running.' },
    bash('git add result.txt && git commit -qm "Add the result"'),
    { text: 'The tests passed.' },
  ]);
  await expect
    .poll(() => entries(run))
    .toContainEqual(
      expect.objectContaining({ text: 'Waiting up to 10 minutes for 1 background task: “Run the tests”.' }),
    );
  expect((await services.runs.get(run.id)).status).toBe('running');
  fs.writeFileSync(path.join(machine.home, 'finish'), '');
  const finished = await services.runs.ended(run.id);
  expect(finished.outcome.message).toBe('The agent left 1 commit.');
  expect(machine.git('show', `${finished.branch}:result.txt`)).toBe('passed');

  await services.settings.changeUser({ maxBackgroundMinutes: 0.001 });
  machine.model.steps.push(
    runInBackground('echo $$ > ~/pid; sleep 600', 'Dev server'),
    bash('until [ -s ~/pid ]; do sleep 0.05; done'),
    { text: 'The server is up.' },
  );
  await services.runs.resume(run.id, { text: 'Start the server.' }, {});
  expect((await services.runs.ended(run.id)).outcome.message).toMatch(
    /Rolecall stopped 1 background task: “Dev server”\.$/,
  );
  expect(isAlive(Number(fs.readFileSync(path.join(machine.home, 'pid'), 'utf8')))).toBe(false);
});

test('a run that ends with a question needs the user until it is answered or dismissed', async () => {
  const { machine, services, project, run } = await setUpRuns();
  const asked = await run([{ text: 'I read the code.\n\nWhich greeting do you want?' }]);
  expect(asked).toMatchObject({ status: 'incomplete', question: 'Which greeting do you want?' });
  expect([groupOf(asked), statusLabel(asked)]).toEqual(['Needs you', 'Needs an answer']);
  expect(Object.values(await services.runs.statuses(project.id))).toEqual(['question']);

  machine.model.steps.push(commitFile('a.txt')[0], { text: 'Done. Should I translate it too?' });
  await services.runs.resume(asked.id, { text: 'Hello' }, {});
  const answered = await services.runs.ended(asked.id);
  expect(answered).toMatchObject({ status: 'succeeded', question: 'Done. Should I translate it too?' });
  expect(groupOf(answered)).toBe('Needs you');

  await services.runs.dismissQuestion(asked.id);
  expect(groupOf(await services.runs.get(asked.id))).toBe('Ready for review');
});

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { setUpRuns } from '../../../e2e/rig/runs.js';
import { servicesOn } from '../../../e2e/rig/vitest.js';
import { bash, commitFile, systemText, userText } from '../../../e2e/stand-ins/model.js';

const ALONE = { attended: false };

test('a message reaches a working agent, and a follow-up goes on in the same conversation at a cost that is not summed', async () => {
  const { machine, services, start, entries } = await setUpRuns();
  const sent = Promise.withResolvers();
  const run = await start([{ text: 'First answer.', holdOpen: sent.promise }, ...commitFile('a.txt')]);
  await expect.poll(() => machine.model.requests.length).toBe(1);
  await servicesOn(machine).runs.resume(run.id, { text: 'Call it a.txt' }, ALONE);
  sent.resolve();
  const first = await services.runs.ended(run.id);
  expect(userText(machine.model.requests[1])).toContain('Call it a.txt');
  const perRequest = first.costUsd / machine.model.requests.length;

  machine.model.steps.push(...commitFile('b.txt'));
  await services.runs.resume(run.id, { text: '/checkout and b.txt too' }, ALONE);
  const second = await services.runs.ended(run.id);

  expect(userText(machine.model.requests.at(-1))).toMatch(
    /Add a greeting.*First answer.*Call it a.txt.*\/checkout and b.txt too/s,
  );
  expect(second).toMatchObject({ branch: first.branch, outcome: { message: 'The agent left 2 commits.' } });
  expect(second.costUsd).toBeCloseTo(perRequest * machine.model.requests.length);
  expect((await entries(run)).filter(({ type }) => type === 'user')).toHaveLength(2);
});

test('the model really gets a new persona, during a run and after it', async () => {
  const { machine, services, start, outputs } = await setUpRuns();
  const promptOf = async (slug) => (await services.personas.get(slug)).systemPrompt.trim();
  const run = await start([
    { text: 'Starting.', ...bash('true') },
    { hang: true },
    bash('echo $AGENT_MODE; xdpyinfo | grep -c dimensions'),
    { text: 'Done.' },
  ]);
  await expect.poll(() => machine.model.requests.length).toBe(2);

  await services.runs.switchPersona(run.id, 'non-headless-dev');
  await services.runs.ended(run.id);
  const switched = machine.model.requests[2];
  expect(systemText(switched)).toContain(await promptOf('non-headless-dev'));
  expect(systemText(switched)).not.toContain(await promptOf('backend-dev'));
  expect(userText(switched)).toContain('Starting.');
  expect((await outputs(run)).at(-1)).toBe('ephemeral-gui\n1');

  await services.runs.resume(run.id, { text: '/persona Game-Dev add a sprite' }, ALONE);
  expect((await services.runs.ended(run.id)).persona).toBe('game-dev');
  expect(systemText(machine.model.requests.at(-1))).toContain(await promptOf('game-dev'));
  expect(userText(machine.model.requests.at(-1))).toContain('add a sprite');
});

test('quitting interrupts a run, which keeps its files and its cost and resumes', async () => {
  const { machine, services, start } = await setUpRuns();
  const { id } = await start([bash('echo half > draft.txt'), { hang: true }]);
  await expect.poll(() => machine.model.requests.length).toBe(2);
  await services.close();

  const { runs } = servicesOn(machine);
  expect(await runs.get(id)).toMatchObject({ status: 'interrupted', costUsd: expect.any(Number) });
  machine.model.steps.push(bash('git add draft.txt && git commit -qm Finish'), { text: 'Done.' });
  await runs.resume(id, {}, ALONE);
  expect(machine.git('show', `${(await runs.ended(id)).branch}:draft.txt`)).toBe('half');
  expect(userText(machine.model.requests.at(-1))).toContain('cut short');
});

test('a follow-up works after the worktree was deleted by hand and the agent has lost the conversation', async () => {
  const { machine, services, run } = await setUpRuns();
  const first = await run(commitFile('a.txt'));
  fs.rmSync(first.worktree, { recursive: true });
  fs.rmSync(path.join(machine.home, '.claude/projects'), { recursive: true });

  machine.model.steps.push(...commitFile('b.txt'));
  await services.runs.resume(first.id, { text: 'One more' }, ALONE);
  const second = await services.runs.ended(first.id);

  expect(second.outcome.message).toBe('The agent left 2 commits.');
  expect(second.costUsd).toBeGreaterThan(first.costUsd);
  expect(userText(machine.model.requests.at(-1))).toMatch(/Add a greeting.*One more/s);
});

test('a retry starts from scratch and keeps the earlier attempt', async () => {
  const { machine, services, run } = await setUpRuns();
  const first = await run(commitFile('a.txt'), { notes: 'Keep it short.' });
  machine.model.steps.push(...commitFile('b.txt'));
  const second = await services.runs.ended((await services.runs.retry(first.id, ALONE)).id);
  expect([first, second].map(({ branch }) => machine.git('diff', '--name-only', 'main', branch))).toEqual([
    'a.txt',
    'b.txt',
  ]);
  expect(userText(machine.model.requests.at(-1))).toContain('Keep it short.');
  expect(userText(machine.model.requests.at(-1))).not.toContain('Added a.txt');
});

test('a pairing run waits for the user between turns', async () => {
  const { machine, services, start, nextRequest } = await setUpRuns();
  const run = await start([{ text: 'What first?' }, ...commitFile('a.txt')], {
    attended: true,
    allow: ['Bash'],
    persona: 'human-agent-copilot',
  });
  const firstTurn = await nextRequest(run);
  expect(firstTurn.request).toEqual({ kind: 'turn' });

  await services.runs.resume(run.id, { text: 'Add a.txt' }, ALONE);
  await expect.poll(async () => (await nextRequest(run)).seq).toBeGreaterThan(firstTurn.seq);
  expect((await services.runs.get(run.id)).status).toBe('waiting');
  await services.runs.answer(run.id, (await nextRequest(run)).seq, { decision: 'allow' });

  expect((await services.runs.ended(run.id)).status).toBe('succeeded');
  expect(machine.model.requests).toHaveLength(3);
});

test('an image goes to the model with the notes', async () => {
  const { machine, services, run } = await setUpRuns();
  const png =
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
  const name = await services.attachments.add({ mediaType: 'image/png', bytes: Buffer.from(png, 'base64') });
  await run([{ text: 'Seen.' }], { images: [name] });
  expect(machine.model.requests[0].messages.flatMap(({ content }) => content)).toContainEqual(
    expect.objectContaining({ type: 'image' }),
  );
});

import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { isAlive, leaveDaemon, notedPids } from '../../e2e/rig/processes.js';
import { setUpRuns } from '../../e2e/rig/runs.js';
import { servicesOn } from '../../e2e/rig/vitest.js';
import { bash, commitFile, systemText, userText } from '../../e2e/stand-ins/model.js';

test('a run leaves a commit on a branch, and a dirty checkout as it was', async () => {
  const { machine, services, project, key, run, entries } = await setUpRuns({ name: 'my shop' });
  writeFiles(machine.repo, { 'README.md': 'unsaved\n', 'staged.txt': 'staged\n' });
  machine.git('add', 'staged.txt');
  const state = () => [machine.git('status', '--porcelain=2', '--branch'), machine.git('diff', 'HEAD')];
  const before = state();
  const request = { persona: 'game-dev', directives: 'Use tabs.', notes: 'See @README.md' };

  const ended = await run(commitFile('hello.txt'), request);

  expect(ended).toMatchObject({
    status: 'succeeded',
    branch: 'rolecall/local-1-add-a-greeting',
    persona: 'game-dev',
  });
  expect(ended.costUsd).toBeGreaterThan(0);
  expect(machine.git('show', `${ended.branch}:hello.txt`)).toBe('done');
  expect(state()).toEqual(before);
  expect((await entries(ended)).map(({ type }) => type)).toEqual(['tool', 'text', 'end']);

  const { prompt, persona } = await services.runs.preview({ projectId: project.id, key, ...request });
  const [sent] = machine.model.requests;
  expect(systemText(sent)).toContain(prompt.system);
  expect(userText(sent)).toContain(prompt.message);
  expect(prompt.system).toContain(persona.systemPrompt.trim());
  expect(prompt.system).toContain('Use tabs.');
  expect(prompt.system).not.toContain(persona.developmentGuidance.trim());
});

test('a second run of an issue is refused while the first is live, from any process, and later gets its own branch', async () => {
  const { machine, services, project, key, start, run } = await setUpRuns();
  const first = await start([bash('touch draft'), { hang: true }]);
  const other = servicesOn(machine);
  await expect(other.runs.start({ projectId: project.id, key }, {})).rejects.toThrow(
    `already working on ${key}`,
  );
  await expect.poll(() => machine.model.requests.length).toBe(2);

  const { status, worktree, branch } = await other.runs.stop(first.id);
  expect(status).toBe('stopped');
  expect(fs.existsSync(path.join(worktree, 'draft'))).toBe(true);
  expect((await run(commitFile('a.txt'))).branch).toBe(`${branch}-2`);
  expect(await services.runs.list(project.id)).toHaveLength(2);
});

test('work that a subagent does in the background is waited for', async () => {
  const { machine, run } = await setUpRuns();
  const { promise: turnOver, resolve } = Promise.withResolvers();
  const helper = [() => turnOver.then(() => commitFile('late.txt')[0]), { text: 'Done.' }];
  const main = [
    {
      tool: 'Agent',
      input: {
        description: 'Help',
        prompt: 'HELPER TASK',
        subagent_type: 'general-purpose',
        run_in_background: true,
      },
    },
    () => (resolve(null), { text: 'Waiting for the helper.' }),
  ];
  machine.model.respond = (request) => {
    const step = (userText(request).includes('# The issue') ? main : helper).shift() ?? { text: 'All done.' };
    return typeof step === 'function' ? step() : step;
  };
  expect((await run([])).outcome.message).toBe('The agent left 1 commit.');
});

describe('requests', () => {
  test('allow once, always and deny reach the agent, and always lasts into the next run', async () => {
    const { machine, services, project, start, nextRequest } = await setUpRuns();
    const commit = (name) => bash(`git commit --allow-empty -m ${name}`);
    const run = await start(
      [commit('denied'), commit('once'), commit('always'), commit('unasked'), { text: 'Done.' }],
      { attended: true },
    );
    for (const decision of ['deny', 'allow', 'always']) {
      const { seq } = await nextRequest(run);
      expect((await services.runs.get(run.id)).status).toBe('waiting');
      await services.runs.answer(run.id, seq, { decision });
      await expect
        .poll(async () => (await services.transcripts.whole(run.id, seq)).answer)
        .toEqual({ decision });
    }
    expect((await services.runs.ended(run.id)).outcome.message).toBe(
      'The agent left 3 commits. 1 request was denied.',
    );
    expect(
      machine.gitIn((await services.runs.get(run.id)).worktree, 'status', '--porcelain', '--ignored'),
    ).toBe('');
    expect(await services.rules.list(project.id)).toEqual(['Bash(git commit *)']);

    const next = await start([commit('later'), { text: 'Done.' }], { allow: [] });
    expect((await services.runs.ended(next.id)).status).toBe('succeeded');
  });

  test('a stored rule with brackets in it still matches', async () => {
    const { services, start, run, nextRequest, outputs } = await setUpRuns();
    const steps = [bash('node -e "console.log(6 * (3 + 4))"'), { text: 'Done.' }];
    const first = await start(steps, { attended: true });
    await services.runs.answer(first.id, (await nextRequest(first)).seq, { decision: 'always' });
    await services.runs.ended(first.id);
    expect(await outputs(await run(steps, { allow: [] }))).toEqual(['42']);
  });

  test('with nobody there, a command is denied and the run does not look like a success', async () => {
    const { run, entries } = await setUpRuns();
    const ended = await run(commitFile('a.txt'), { allow: [] });
    expect(ended).toMatchObject({
      status: 'incomplete',
      outcome: { fix: expect.stringContaining('--allow') },
    });
    expect(await entries(ended)).toContainEqual(
      expect.objectContaining({ answer: { decision: 'unattended' } }),
    );
  });

  test('full access asks nothing', async () => {
    const { run } = await setUpRuns();
    expect((await run(commitFile('a.txt'), { allow: [], permissions: 'full' })).status).toBe('succeeded');
  });
});

describe('processes', () => {
  test('Stop ends the agent, its command, a daemon and a child that dropped the marker', async () => {
    const { machine, services, start, entries } = await setUpRuns();
    const run = await start([
      leaveDaemon(
        `env -i "$(which sleep)" 600 & echo $! >> ~/pids; trap '' TERM; echo $$ >> ~/pids; sleep 600`,
      ),
    ]);
    await expect.poll(() => notedPids(machine)).toHaveLength(4);
    expect(notedPids(machine).every(isAlive)).toBe(true);

    expect((await services.runs.stop(run.id)).status).toBe('stopped');
    expect(notedPids(machine).filter(isAlive)).toEqual([]);
    expect(await entries(run)).toMatchObject([
      { type: 'tool', state: 'failed' },
      { type: 'end', status: 'stopped' },
    ]);
  });

  test('a normal end leaves no daemon', async () => {
    const { machine, run } = await setUpRuns();
    await run([leaveDaemon(), { text: 'Done.' }]);
    expect(notedPids(machine).map(isAlive)).toEqual([false, false]);
  });

  test('an agent that is killed fails the run and leaves no daemon', async () => {
    const { machine, run } = await setUpRuns();
    const ended = await run([leaveDaemon('kill -9 $CLAUDE_PID; sleep 600')]);
    expect(ended).toMatchObject({
      status: 'failed',
      outcome: { message: expect.stringContaining('SIGKILL') },
    });
    expect(notedPids(machine).map(isAlive)).toEqual([false, false]);
  });
});

describe('a run that cannot start names the fix and leaves nothing behind', () => {
  const without = (program) => (machine) => fs.rmSync(path.join(machine.bin, program));
  const oldClaude = (machine) => {
    without('claude')(machine);
    writeFiles(machine.bin, { claude: '#!/bin/sh\necho "2.1.99 (Claude Code)"\n' });
  };
  test.each([
    ['claude is missing', without('claude'), {}, /npm install -g/],
    ['claude is too old', oldClaude, {}, /claude update/],
    ['Xvfb is missing', without('Xvfb'), { persona: 'non-headless-dev' }, /apt-get install xvfb/],
    ['there are no commits', (machine) => machine.git('update-ref', '-d', 'HEAD'), {}, /first commit/],
    [
      'it is no longer a repository',
      (machine) => fs.renameSync(`${machine.repo}/.git/HEAD`, `${machine.repo}/HEAD`),
      {},
      /git init/,
    ],
    ['claude is logged out', (machine) => delete machine.env.ANTHROPIC_API_KEY, {}, /claude auth login/],
    ['the key is refused', (machine) => (machine.model.respond = { status: 401 }), {}, /ANTHROPIC_API_KEY/],
    [
      'the model is out of reach',
      (machine) => machine.model.close(),
      { persona: 'non-headless-dev' },
      /network/,
    ],
  ])('%s', async (_name, breakIt, request, fix) => {
    const { machine, run, expectNothingLeft } = await setUpRuns();
    breakIt(machine);
    const problem = await run([], request).then(
      ({ outcome }) => outcome,
      (error) => error,
    );
    expect(problem.fix).toMatch(fix);
    if (fs.existsSync(`${machine.repo}/HEAD`))
      fs.renameSync(`${machine.repo}/HEAD`, `${machine.repo}/.git/HEAD`);
    expectNothingLeft();
  });
});

import { expect, test } from 'vitest';
import { writeFiles } from '../../../e2e/rig/machine.js';
import { addOrigin } from '../../../e2e/rig/origin.js';
import { setUpRuns } from '../../../e2e/rig/runs.js';
import { servicesOn } from '../../../e2e/rig/vitest.js';
import { startGitHub } from '../../../e2e/stand-ins/github.js';
import { scriptTasks } from '../../../e2e/stand-ins/task-script.js';
import { bash, commitFile, systemText, userText } from '../../../e2e/stand-ins/model.js';
import { withDirectives } from '../../../shared/issue-directives.ts';
import { fromPlan, fromTracker } from './source.ts';

const DONE = { text: 'Done.' };

/** `graph` gives each task's blockers, and `scripts` its agent's steps. By default a task commits a file of its own name. */
async function setUpEpic(graph, scripts = {}) {
  const rig = await setUpRuns();
  const { machine, services, project } = rig;
  const tasks = Object.entries(graph).map(([id, dependsOn]) => ({
    id,
    title: id,
    body: '',
    labels: [],
    persona: 'backend-dev',
    dependsOn,
  }));
  const plan = { id: 'p1', epic: { title: 'Wish lists', body: 'Let people save items.' }, tasks };
  const asked = scriptTasks(machine.model, (title) => scripts[title] ?? commitFile(title));
  return {
    ...rig,
    plan,
    asked,
    startEpic: (options, audience = {}) =>
      services.epics.start(
        fromPlan(plan, { epic: null, tasks: new Map() }),
        { projectId: project.id, allow: ['Bash'], ...options },
        audience,
      ),
    states: async (id, { runs } = services) =>
      Object.fromEntries((await runs.get(id)).epic.tasks.map((task) => [task.id, task.state])),
    filesOn: (branch) => machine.git('diff', '--name-only', 'main', branch).split('\n'),
  };
}

test('each task is built by its persona on its blockers’ work, into one branch', async () => {
  const { machine, services, plan, asked, startEpic, filesOn } = await setUpEpic(
    { a: [], b: ['a'], c: ['a'], d: ['b', 'c'] },
    { c: [bash('cp a c'), DONE], d: [bash('cat a b c > d && git add d && git commit -qm d'), DONE] },
  );
  Object.assign(plan.tasks[1], { persona: 'game-dev', directives: 'Use tabs.' });
  const ended = await services.runs.ended((await startEpic()).id);

  expect(ended).toMatchObject({ status: 'succeeded', outcome: { message: '4 of 4 tasks merged.' } });
  expect(filesOn(ended.branch)).toEqual(['a', 'b', 'c', 'd']);
  expect(machine.git('show', `${ended.branch}:d`)).toBe('done\ndone\ndone');
  expect(systemText(asked.b[0])).toMatch(/Your role: Game Developer.*Use tabs/s);
  expect(userText(asked.b[0])).toMatch(/Let people save items.*Added a and committed it/s);
  const tasks = (await services.runs.list(ended.projectId)).filter(({ partOf }) => partOf === ended.id);
  expect(ended.costUsd).toBeCloseTo(tasks.reduce((sum, { costUsd }) => sum + costUsd, 0));
  expect(tasks.map(({ worktree }) => worktree)).toEqual([null, null, null, null]);
  expect(machine.git('status', '--short', '--branch')).toBe('## main');
});

test('“always” settles what other tasks wait for and will ask, and nothing more', async () => {
  const work = (name) => [
    bash('node --test 2>&1 | tail -3'),
    bash(`echo 1 > ${name} && git add ${name} && git commit -qm "Add ${name}"`),
  ];
  const refused = ['git commit --amend -m x', 'git add b > ../outside', 'git add b && git gc'];
  const { machine, services, project, startEpic, entries, nextRequest, filesOn } = await setUpEpic(
    { a: [], b: [] },
    {
      a: [...work('a'), DONE],
      b: [work('b')[0], () => bothAnswered.promise.then(() => work('b')[1]), ...refused.map(bash), DONE],
    },
  );
  const bothAnswered = Promise.withResolvers();
  machine.commit({ '.claude/settings.json': '{"permissions": {"ask": ["Bash(git commit --amend *)"]}}' });
  const { id } = await startEpic({ allow: [] }, { attended: true });
  const taskRuns = async () => (await services.runs.get(id)).epic.tasks.map(({ runId }) => ({ id: runId }));
  await expect.poll(async () => (await taskRuns()).every((run) => run.id)).toBe(true);
  const [a, b] = await taskRuns();
  const other = servicesOn(machine);
  const answer = async (run, decision) => {
    const { seq } = await nextRequest(run);
    await other.runs.answer(run.id, seq, { decision });
    await expect.poll(async () => (await services.transcripts.whole(run.id, seq)).answer).toBeDefined();
  };
  await nextRequest(b);
  await answer(a, 'always');
  await answer(a, 'always');
  bothAnswered.resolve();
  for (let left = refused.length; left > 0; left--) await answer(b, 'deny');

  expect(filesOn((await services.runs.ended(id)).branch)).toEqual(['a', 'b']);
  expect(
    (await entries(b)).flatMap(({ request, answer }) => (request ? [[request.detail, answer.decision]] : [])),
  ).toEqual([['node --test 2>&1 | tail -3', 'rule'], ...refused.map((command) => [command, 'deny'])]);
  expect(await services.rules.list(project.id)).toHaveLength(3);
});

test('a conflict goes back to the task’s agent until no markers are left, and its resolution is shown', async () => {
  const both = (name) => [
    bash(`echo ${name} > shared && git add shared && git commit -qm ${name}`),
    DONE,
    bash('git add -A && git commit -qm Resolve'),
    DONE,
    bash('echo both > shared && git commit -qa --amend --no-edit'),
    DONE,
  ];
  const { machine, services, startEpic, entries } = await setUpEpic(
    { a: [], b: [] },
    { a: both('a'), b: both('b') },
  );
  const ended = await services.runs.ended((await startEpic()).id);
  expect(ended.status).toBe('succeeded');
  expect(machine.git('show', `${ended.branch}:shared`)).toBe('both');
  expect((await entries(ended)).find(({ tool }) => tool === 'Conflict resolved').diff).toMatch(
    /-<<<<<<<.*\+both/s,
  );
});

test('a merge that fails the checks is undone and holds only its dependents, which a skip lets go', async () => {
  const { machine, services, project, startEpic, states, filesOn } = await setUpEpic({
    a: [],
    b: [],
    afterA: ['a'],
    afterB: ['b'],
  });
  await services.settings.changeProject(project.id, {
    setup: 'touch by-set-up; echo $$ > README.md',
    checks: ['touch coverage; ! (test -f a && test -f b)'],
  });
  await services.settings.changeUser({ checkRetries: 0 });
  const { id } = await startEpic({ trust: true });
  const held = await services.runs.ended(id);

  const [won, lost] = (await states(id)).a === 'merged' ? ['A', 'B'] : ['B', 'A'];
  expect(held).toMatchObject({
    status: 'incomplete',
    outcome: { message: expect.stringContaining('a check fails') },
  });
  expect(await states(id)).toMatchObject({
    [lost.toLowerCase()]: 'failed',
    [`after${lost}`]: 'waiting',
    [`after${won}`]: 'merged',
  });
  expect(filesOn(held.branch).sort()).toEqual([won.toLowerCase(), `after${won}`].sort());

  await services.epics.steer(id, lost.toLowerCase(), { type: 'skip' }, {});
  expect((await services.runs.ended(id)).outcome.message).toBe('3 of 4 tasks merged, 1 skipped.');

  machine.commit({ 'README.md': 'Moved on' });
  await (await services.deliveries.update(id)).handOver({});
  expect((await services.runs.ended(id)).outcome.message).toBe('The branch was updated. The checks pass.');
});

test('a failed task is retried under another persona, or resumed with the epic', async () => {
  const { services, asked, startEpic, states, filesOn } = await setUpEpic(
    { a: [], b: [] },
    { a: [DONE, ...commitFile('a')], b: [DONE, ...commitFile('b')], 'Wish lists': commitFile('polish') },
  );
  const { id } = await startEpic();
  await services.runs.ended(id);
  await services.epics.steer(id, 'a', { type: 'retry', persona: 'game-dev' }, {});
  await services.runs.ended(id);
  expect(await states(id)).toEqual({ a: 'merged', b: 'failed' });
  expect(systemText(asked.a.at(-1))).toContain('Your role: Game Developer');

  await services.runs.resume(id, { text: 'Polish it' }, {});
  const polished = await services.runs.ended(id);
  expect([polished.status, filesOn(polished.branch)]).toEqual(['incomplete', ['a', 'polish']]);

  await services.runs.resume(id, {}, {});
  expect((await services.runs.ended(id)).status).toBe('succeeded');
});

test('a pause starts nothing new, and each merge can wait for approval', async () => {
  const { machine, services, startEpic, states, nextRequest, filesOn } = await setUpEpic({ a: [], b: ['a'] });
  const epic = await startEpic({ approveMerges: true }, { attended: true });
  const first = await nextRequest(epic);
  expect(first.request).toMatchObject({ kind: 'merge', title: 'a' });
  const { worktree, branch } = await services.runs.get(epic.id);
  machine.gitIn(worktree, 'commit', '--allow-empty', '-m', 'The user’s own');
  await services.epics.pause(epic.id, true);
  await services.runs.answer(epic.id, first.seq, { decision: 'allow' });
  await expect.poll(async () => (await services.runs.get(epic.id)).status).toBe('paused');
  expect(await states(epic.id)).toEqual({ a: 'merged', b: 'waiting' });

  await services.epics.pause(epic.id, false);
  await services.runs.answer(epic.id, (await nextRequest(epic)).seq, { decision: 'deny' });
  const ended = await services.runs.ended(epic.id);
  expect([ended.status, filesOn(ended.branch)]).toEqual(['incomplete', ['a']]);
  expect(machine.git('log', '--format=%s', branch)).toContain('The user’s own');
});

test('an epic that is cut short during a task and during a check goes on where it was', async () => {
  const { machine, services, project, asked, startEpic, states, filesOn } = await setUpEpic(
    { a: [], b: [] },
    { b: [bash('touch b'), { hang: true }, DONE] },
  );
  const inEpic = 'git branch --show-current | grep -q wish-lists';
  await services.settings.changeProject(project.id, {
    checks: [`if ${inEpic} && ! test -f ~/go; then sleep 600; fi`],
  });
  const { id } = await startEpic({ trust: true });
  await expect
    .poll(async () => [await states(id), asked.b?.length])
    .toEqual([{ a: 'merging', b: 'running' }, 2]);
  await services.close();

  const later = servicesOn(machine);
  const cut = await later.runs.get(id);
  expect([cut.status, machine.git('rev-parse', cut.branch)]).toEqual(['interrupted', cut.base.commit]);
  await later.settings.changeProject(project.id, { checks: [] });
  await later.runs.resume(id, {}, {});
  expect((await later.runs.ended(id)).status).toBe('succeeded');
  expect(filesOn(cut.branch)).toEqual(['a', 'b']);
  expect(asked.a).toHaveLength(2);
});

test('any tracker epic runs, without its closed children, and takes a follow-up', async () => {
  const { machine, services, project, key, asked } = await setUpEpic(
    {},
    { second: [bash('cp first second'), DONE], 'Add a greeting': commitFile('polish') },
  );
  const child = async (title) =>
    (await services.issues.add(project.id, { title, parent: key, labels: ['role:game-dev'] })).key;
  const [second, first, closed] = [await child('second'), await child('first'), await child('closed')];
  await services.issues.setBlocker(project.id, second, first, true);
  await services.issues.update(project.id, closed, { state: 'closed' });

  const source = await fromTracker(services.issues, project.id, key);
  const { id } = await services.epics.start(source, { projectId: project.id, allow: ['Bash'] }, {});
  expect((await services.runs.ended(id)).outcome.message).toBe('2 of 3 tasks merged, 1 skipped.');
  expect(userText(asked.second[0])).not.toContain('is blocked by');

  await services.runs.resume(id, { text: 'Polish it' }, {});
  const { branch, status } = await services.runs.ended(id);
  expect([status, machine.git('diff', '--name-only', 'main', branch)]).toEqual([
    'succeeded',
    'first\npolish\nsecond',
  ]);
});

test('Directives in an issue apply only once accepted, and the pull request closes the merged tasks', async () => {
  const { machine, services, project, asked } = await setUpEpic({}, { 'Fixes #9': commitFile('other') });
  addOrigin(machine);
  const github = await startGitHub({ issues: [{ title: 'Wish lists' }] });
  await github.connect(machine, services);
  await services.issues.fresh(project.id, '1');
  for (const title of ['store', 'Fixes #9'])
    await services.issues.add(project.id, {
      title,
      parent: '1',
      body: withDirectives('Do it.', 'Use tabs.'),
    });

  const source = await services.epics.read(project.id, { key: '1' });
  expect(source.tasks.map(({ offered }) => offered)).toEqual(['Use tabs.', 'Use tabs.']);
  const options = { projectId: project.id, allow: ['Bash'], directives: { 2: 'Use tabs.' } };
  const { id } = await services.epics.start(source, options, {});
  await services.runs.ended(id);
  expect(systemText(asked.store[0])).toContain('Use tabs.');
  expect(systemText(asked['Fixes #9'][0])).not.toContain('Use tabs.');

  const { pullRequest, warnings } = await services.deliveries.deliver(id);
  expect(warnings).toEqual([]);
  expect((await github.api('GET', `/pulls/${pullRequest.number}`)).body).toBe(
    'Closes #1\n\n### Merged tasks\n\n- store · Closes #2\n- `Fixes #9` · Closes #3',
  );
});

test('an epic that lacked permissions goes on with the ones that it is resumed with', async () => {
  const { machine, services, project, startEpic, filesOn } = await setUpEpic(
    { a: [], b: ['a'] },
    { a: [...commitFile('a'), ...commitFile('a')] },
  );
  addOrigin(machine);
  await (await startGitHub({ issues: [] })).connect(machine, services);
  await expect(startEpic({ approveMerges: true })).rejects.toThrow('nobody is there to ask');
  const { id } = await startEpic({ allow: [] });
  await expect(startEpic()).rejects.toThrow('already being run');
  await services.runs.ended(id);
  expect((await services.epics.unfinished(project.id, { planId: 'p1' })).id).toBe(id);

  await expect(services.epics.resume(id, { base: 'other' }, {})).rejects.toThrow('began on main');
  await services.epics.resume(id, { permissions: 'full' }, {});
  expect(filesOn((await services.runs.ended(id)).branch)).toEqual(['a', 'b']);
  expect(await services.epics.unfinished(project.id, { planId: 'p1' })).toBeNull();
  expect((await services.deliveries.deliver(id)).warnings).toEqual([]);
});

test('a task that is given more to do while its merge waits is merged only once that is done', async () => {
  const { services, startEpic, nextRequest, filesOn } = await setUpEpic(
    { a: [] },
    { a: [...commitFile('a'), bash('touch more'), DONE] },
  );
  const epic = await startEpic({ approveMerges: true }, { attended: true });
  const { seq, request } = await nextRequest(epic);
  await services.runs.resume(request.runId, { text: 'More' }, {});
  await services.runs.answer(epic.id, seq, { decision: 'allow' });
  await expect
    .poll(async () => (await services.transcripts.waiting(epic.id))[0]?.seq ?? 0)
    .toBeGreaterThan(seq);
  await services.runs.answer(epic.id, (await nextRequest(epic)).seq, { decision: 'allow' });
  expect(filesOn((await services.runs.ended(epic.id)).branch)).toEqual(['a', 'more']);
});

test('a conflict that never reached the task’s agent reaches it on resuming, and a task has no pull request', async () => {
  const { machine, services, asked, startEpic, nextRequest } = await setUpEpic(
    { a: [] },
    { a: [...commitFile('shared'), bash('echo both > shared && git commit -qam Resolve'), DONE] },
  );
  const { id } = await startEpic({ approveMerges: true }, { attended: true });
  const task = await services.runs.get((await nextRequest({ id })).request.runId);
  const { worktree, branch } = await services.runs.get(id);
  writeFiles(worktree, { shared: 'other\n' });
  machine.gitIn(worktree, 'add', 'shared');
  machine.gitIn(worktree, 'commit', '-m', 'Another task');
  await services.runs.stop(id);
  await services.runs.ended(id);
  await expect(services.deliveries.deliver(task.id)).rejects.toThrow('a task of an epic');

  // The task is left as a crash leaves it: finished, with the epic's tip half merged in.
  expect(() => machine.gitIn(task.worktree, 'merge', branch)).toThrow();

  await services.epics.resume(id, { approveMerges: false }, {});
  expect((await services.runs.ended(id)).status).toBe('succeeded');
  expect(userText(asked.a.at(-1))).toContain('has stopped at conflicts');
  expect(machine.git('show', `${branch}:shared`)).toBe('both');
});

test('an update’s conflict reaches the epic’s agent as it is, and a resume does not pass over a failing check', async () => {
  const { machine, services, project, startEpic } = await setUpEpic({ a: [] });
  const { runs, deliveries } = services;
  const { id, branch } = await runs.ended((await startEpic({ trust: true })).id);
  await services.settings.changeProject(project.id, { checks: ['test -e ~/mended'] });
  await services.settings.changeUser({ checkRetries: 0 });
  machine.commit({ a: 'theirs' });
  const steps = [{ hang: true }, bash('grep -q "<<<" a && echo both > a && git commit -qam Merge'), DONE];
  machine.model.respond = () => steps.shift();
  const resumed = async () => runs.ended((await runs.resume(id, {}, {})).id);

  await (await deliveries.update(id)).handOver({});
  await expect.poll(() => steps).toHaveLength(2);
  await runs.stop(id);
  expect((await resumed()).outcome.message).toContain('a check fails');
  expect(machine.git('show', `${branch}:a`)).toBe('both');
  expect(machine.git('log', '-1', '--format=%s', `${branch}^2`)).toBe('Change files');

  expect((await resumed()).outcome.message).toContain('a check fails');
  writeFiles(machine.home, { mended: '' });
  expect((await resumed()).outcome.message).toContain('The checks pass.');
});

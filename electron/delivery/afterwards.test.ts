import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { addOrigin } from '../../e2e/rig/origin.js';
import { isAlive, notedPids } from '../../e2e/rig/processes.js';
import { setUpRuns } from '../../e2e/rig/runs.js';
import { servicesOn } from '../../e2e/rig/vitest.js';
import { startGitHub } from '../../e2e/stand-ins/github.js';
import { bash, commitFile, userText } from '../../e2e/stand-ins/model.js';

const ALONE = { attended: false };

test('no process resumes, cleans up or delivers a run during its delivery, and a reader is not swept', async () => {
  const { machine, services, project, run: runAgent, entries } = await setUpRuns();
  addOrigin(machine);
  const run = await runAgent(commitFile('a.txt'));
  await services.projects.trust(project.id, true);
  writeFiles(run.worktree, { 'b.txt': 'b' });
  writeFiles(machine.repo, {
    '.git/hooks/pre-commit': '#!/bin/sh\necho $$ >> ~/pids\nuntil [ -e ~/go ]; do sleep 0.05; done\n',
  });
  // It carries the run's marker, as the git that reads a diff does.
  const { marker } = services.database.get(`SELECT launch ->> 'marker' AS marker FROM runs`);
  const reader = execa('sleep', ['600'], {
    env: { ...machine.env, ROLECALL_RUN: marker },
    extendEnv: false,
    reject: false,
  });
  onTestFinished(() => void reader.kill());

  const delivering = services.deliveries.deliver(run.id, { hooks: true });
  await expect.poll(() => notedPids(machine)).toHaveLength(1);
  const { runs, worktrees, deliveries } = servicesOn(machine);
  for (const overlap of [
    () => runs.resume(run.id, { text: 'One more thing.' }, ALONE),
    () => worktrees.clean(run.id, { force: true }),
    () => deliveries.deliver(run.id),
    () => deliveries.update(run.id),
  ])
    await expect(overlap()).rejects.toThrow('is being delivered');
  expect((await entries(run)).filter(({ type }) => type === 'user')).toEqual([]);

  writeFiles(machine.home, { go: '' });
  expect((await delivering).complete).toBe(true);
  expect(isAlive(reader.pid)).toBe(true);
  expect((await worktrees.clean(run.id)).removed).toBe(true);
});

test('a cleaned-up run is delivered, and only new work follows a closed or merged pull request', async () => {
  const { machine, services, run: runAgent } = await setUpRuns();
  const { deliveries, runs, worktrees } = services;
  const origin = addOrigin(machine);
  const github = await startGitHub({ issues: [{ title: 'Greet visitors' }] });
  await github.connect(machine, services);
  const run = await runAgent(commitFile('a.txt'), { key: '1' });
  await worktrees.clean(run.id);
  const first = await deliveries.deliver(run.id);
  expect([first.opened, origin.git('show', `${run.branch}:a.txt`)]).toEqual([true, 'done']);

  await github.api('PATCH', `/pulls/${first.pullRequest.number}`, { state: 'closed' });
  expect(await deliveries.deliver(run.id)).toMatchObject({ opened: false, pullRequest: { state: 'closed' } });

  machine.model.steps.push(...commitFile('b.txt'));
  await runs.resume(run.id, { text: 'Add b too.' }, ALONE);
  await runs.ended(run.id);
  const second = await deliveries.deliver(run.id);
  expect(second).toMatchObject({ opened: true, pullRequest: { state: 'open' } });

  await github.api('PUT', `/pulls/${second.pullRequest.number}/merge`, {});
  origin.git('branch', '-D', run.branch);
  expect((await deliveries.status(run.id)).state).toBe('merged');
  expect(await deliveries.deliver(run.id)).toMatchObject({ opened: false, pullRequest: { state: 'merged' } });
  expect(origin.git('branch', '--list', run.branch)).toBe('');
});

test('a follow-up on merged work starts from the current base, and its conflict markers go back to the agent', async () => {
  const { machine, services, run: runAgent } = await setUpRuns();
  const { deliveries, runs } = services;
  const origin = addOrigin(machine);
  const run = await runAgent(commitFile('a.txt'));
  await deliveries.deliver(run.id);
  origin.advance('main', { 'a.txt': 'done\n' });
  const reverted = origin.rewrite('main', (git) => git('revert', '--no-edit', 'HEAD'));

  const done = { text: 'Done.' };
  machine.model.steps.push(
    bash('echo "<<<<<<< HEAD" > b.txt && git add -A && git commit -qm b'),
    done,
    done,
    done,
  );
  await runs.resume(run.id, { text: 'Add b too.' }, ALONE);

  expect(await runs.ended(run.id)).toMatchObject({
    status: 'incomplete',
    outcome: { message: 'The branch has conflict markers in b.txt.' },
    base: { commit: reverted },
  });
  expect(userText(machine.model.requests.at(-1))).toMatch(/Add b too.*has been merged.*conflict markers/s);
  expect(machine.git('ls-tree', '--name-only', run.branch)).toBe('README.md\nb.txt');
});

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { addOrigin } from '../../e2e/rig/origin.js';
import { isAlive, notedPids } from '../../e2e/rig/processes.js';
import { setUpRuns } from '../../e2e/rig/runs.js';
import { startGitHub } from '../../e2e/stand-ins/github.js';
import { startJira } from '../../e2e/stand-ins/jira.js';
import { bash, commitFile, userText } from '../../e2e/stand-ins/model.js';
import { groupOf } from '../../shared/run.ts';

const ALONE = { attended: false };

test('opens one pull request, pushes new work to it, and hands over each piece of feedback once', async () => {
  const { machine, services, run: runAgent } = await setUpRuns();
  const { deliveries, runs } = services;
  const origin = addOrigin(machine);
  const github = await startGitHub({ issues: [{ title: 'Greet visitors' }] });
  await github.connect(machine, services);
  const run = await runAgent(commitFile('a.txt'), { key: '1' });
  const group = async () => groupOf(await runs.get(run.id));
  writeFiles(run.worktree, { 'left over.txt': 'x' });
  writeFiles(machine.repo, { 'README.md': 'The user’s own edit' });

  await expect(deliveries.deliver(run.id, { title: ' ' })).rejects.toThrow('The title is empty');
  expect(origin.git('branch', '--list', run.branch)).toBe('');
  const { pullRequest } = await deliveries.deliver(run.id, { draft: true });
  const pull = await github.api('GET', `/pulls/${pullRequest.number}`);
  expect(pull).toMatchObject({
    title: 'Greet visitors',
    body: 'Closes #1\n\nAdded a.txt and committed it.',
    draft: true,
    head: { ref: run.branch },
    base: { ref: 'main' },
  });
  expect(origin.git('show', `${run.branch}:left over.txt`)).toBe('x');
  expect(machine.git('status', '--porcelain', '--branch')).toBe('## main\n M README.md');
  expect(await group()).toBe('Finished');
  expect(await deliveries.deliver(run.id)).toMatchObject({ pullRequest, opened: false });

  const at = `/pulls/${pull.number}`;
  await github.api('POST', `${at}/reviews`, { event: 'REQUEST_CHANGES', body: 'Be warmer.' });
  await github.api('POST', `${at}/reviews`, { body: 'Not submitted yet.' });
  await github.api('POST', `${at}/comments`, {
    body: 'Rename this.',
    path: 'a.txt',
    line: 1,
    commit_id: pull.head.sha,
  });
  const check = { head_sha: pull.head.sha, status: 'completed' };
  await github.api('POST', '/check-runs', { ...check, name: 'lint', conclusion: 'success' });
  const output = { title: 'Failed', summary: 'Expected hello' };
  await github.api('POST', '/check-runs', { ...check, name: 'unit', conclusion: 'failure', output });
  const { checks, reviews } = await deliveries.status(run.id);
  expect(checks.map(({ name, state }) => `${name} ${state}`).sort()).toEqual(['lint passed', 'unit failed']);
  expect(reviews).toEqual([{ author: 'maintainer', state: 'changes requested' }]);

  machine.model.steps.push(...commitFile('b.txt'));
  await (await deliveries.feedback(run.id)).handOver(ALONE);
  await runs.ended(run.id);
  const told = userText(machine.model.requests.at(-1));
  expect(told).toMatch(/<feedback-\w+>.*Expected hello.*Be warmer.*a.txt:1.*Rename this.*<\/feedback-/s);
  expect(told).not.toContain('Not submitted');
  expect(await group()).toBe('Ready for review');
  expect(await deliveries.feedback(run.id)).toEqual({ count: 0 });
  await github.api('POST', `/issues/${pull.number}/comments`, { body: 'One more thing.' });
  expect((await deliveries.feedback(run.id)).count).toBe(1);

  expect(await deliveries.deliver(run.id)).toMatchObject({ pullRequest, opened: false });
  expect(origin.git('show', `${run.branch}:b.txt`)).toBe('done');
  expect(await github.api('GET', '/pulls?state=all')).toHaveLength(1);
  expect(await group()).toBe('Finished');
});

test('keeps copied files at home, and runs hooks only when trusted and asked, without tokens or leftovers', async () => {
  const {
    machine,
    services,
    project,
    run: runAgent,
  } = await setUpRuns({
    files: { '.rolecall/settings.json': '{"copy": [".env"]}', '.gitattributes': '*.bin filter=lfs\n' },
  });
  const { deliveries, projects } = services;
  writeFiles(machine.repo, { '.env': 'SECRET=1' });
  await projects.trust(project.id, true);
  const run = await runAgent(commitFile('a.txt'));
  expect(run.copiedFiles).toEqual(['.env']);
  const inWorktree = (...args) => machine.gitIn(run.worktree, '-c', 'core.hooksPath=/dev/null', ...args);
  await expect(deliveries.deliver(run.id)).rejects.toThrow('has no remote');

  const origin = addOrigin(machine);
  machine.env.GH_TOKEN = 'secret';
  const log = path.join(machine.home, 'log');
  writeFiles(machine.bin, { 'git-lfs': '#!/bin/sh\n[ $1 = version ] || echo "lfs $1 $2" >> ~/log\n' });
  writeFiles(machine.repo, {
    '.git/hooks/pre-commit':
      '#!/bin/sh\necho "commit[$GH_TOKEN]" >> ~/log\nsetsid sleep 600 &\necho $! >> ~/pids\n',
    '.git/hooks/pre-push': '#!/bin/sh\necho push >> ~/log\n',
  });
  writeFiles(origin.path, {
    'hooks/post-receive': '#!/bin/sh\necho "Merge at https://git.example/new?x=1"\n',
  });
  writeFiles(run.worktree, { 'b.txt': 'b' });
  inWorktree('add', '-f', '.env');
  expect(await deliveries.deliver(run.id)).toMatchObject({
    remote: origin.path,
    link: 'https://git.example/new?x=1',
    pullRequest: null,
  });
  expect(origin.git('ls-tree', '--name-only', run.branch)).toBe('.gitattributes\n.rolecall\na.txt\nb.txt');
  expect(fs.readFileSync(log, 'utf8')).toBe('lfs push origin\n');

  writeFiles(run.worktree, { 'c.txt': 'c' });
  await projects.trust(project.id, false);
  await expect(deliveries.deliver(run.id, { hooks: true })).rejects.toThrow('not trusted');
  await projects.trust(project.id, true);
  await deliveries.deliver(run.id, { hooks: true });
  expect(fs.readFileSync(log, 'utf8')).toBe('lfs push origin\ncommit[]\nlfs push origin\n');
  expect(notedPids(machine).map(isAlive)).toEqual([false]);

  writeFiles(run.worktree, { 'd.txt': 'd' });
  writeFiles(origin.path, { 'hooks/pre-receive': '#!/bin/sh\necho "Commits must be signed"\nexit 1\n' });
  await expect(deliveries.deliver(run.id)).rejects.toThrow(/refused.*Commits must be signed/s);

  inWorktree('add', '-f', '.env');
  inWorktree('commit', '-qm', 'Add too much');
  inWorktree('rm', '-q', '--cached', '.env');
  inWorktree('commit', '-qm', 'Take it back');
  await expect(deliveries.deliver(run.id)).rejects.toThrow(/Nothing was pushed.*\.env/);

  writeFiles(run.worktree, { 'e.txt': 'e' });
  writeFiles(machine.home, { '.gitconfig': '[user]\nuseConfigOnly = true\n' });
  await expect(deliveries.deliver(run.id)).rejects.toThrow('does not know your name');

  await services.worktrees.clean(run.id, { force: true });
  await expect(deliveries.deliver(run.id)).rejects.toThrow(/Nothing was pushed.*\.env/);
});

test('merges a moved base, never forces, and gives conflicts to the agent until the merge is done', async () => {
  const { machine, services, run: runAgent } = await setUpRuns();
  const { deliveries, runs } = services;
  const origin = addOrigin(machine);
  const run = await runAgent(commitFile('a.txt'));
  const after = async (steps, start) => {
    machine.model.steps.push(...steps, { text: 'Done.' });
    await start(ALONE);
    return runs.ended(run.id);
  };
  expect((await deliveries.update(run.id)).state).toBe('current');
  await deliveries.deliver(run.id);

  origin.advance(run.branch, { 'suggestion.txt': 's' });
  const moved = origin.advance('main', { 'other.txt': 'o' });
  writeFiles(run.worktree, { 'b.txt': 'b' });
  await expect(deliveries.deliver(run.id)).rejects.toThrow('has commits that the local branch lacks');
  expect(await deliveries.update(run.id)).toMatchObject({
    state: 'merged',
    from: [`origin/${run.branch}`, 'main'],
  });
  expect((await runs.get(run.id)).base.commit).toBe(moved);
  expect(machine.git('diff', '--name-only', moved, run.branch)).toBe('a.txt\nb.txt\nsuggestion.txt');
  expect(machine.git('rev-parse', 'main')).toBe(run.base.commit);
  await deliveries.deliver(run.id);

  const clashing = origin.advance('main', { 'a.txt': 'theirs' });
  // As after a crash, the first conflict is never handed over.
  await deliveries.update(run.id);
  const { conflicts, handOver } = await deliveries.update(run.id);
  expect(conflicts).toEqual(['a.txt']);
  expect(await after([], handOver)).toMatchObject({
    status: 'incomplete',
    outcome: { message: 'The agent left a merge unfinished.' },
  });
  expect(userText(machine.model.requests.at(-1))).toMatch(/conflicts in these files.*a\.txt/s);
  await expect(deliveries.deliver(run.id)).rejects.toThrow('middle of a merge');

  const gaveUp = await after([bash('git merge --abort')], (audience) =>
    runs.resume(run.id, { text: 'Go on' }, audience),
  );
  expect(gaveUp.base.commit).toBe(moved);
  const resolve = bash('echo both > a.txt && git commit -qam Merge');
  const resolved = await after([resolve], (await deliveries.update(run.id)).handOver);
  expect(resolved).toMatchObject({ status: 'succeeded', base: { commit: clashing } });
  await deliveries.deliver(run.id);
  expect(origin.git('show', `${run.branch}:a.txt`)).toBe('both');
});

test('a Jira issue and its pull request link each other', async () => {
  const { machine, services, project, run: runAgent } = await setUpRuns();
  addOrigin(machine);
  const github = await startGitHub();
  await github.connect(machine, services);
  const jira = await startJira({ flavour: 'datacenter', issues: [{ title: 'Fix the cart' }] });
  machine.onClose(jira.close);
  machine.env.JIRA_API_TOKEN = jira.token;
  await services.trackers.add(project.id, { kind: 'jira', project: 'SHOP', url: jira.url, auth: 'pat' });
  const run = await runAgent(commitFile('a.txt'), { key: 'SHOP-1' });

  const { pullRequest, warnings } = await services.deliveries.deliver(run.id, {
    body: 'Mine.',
    linkIssue: true,
  });

  expect(warnings).toEqual([]);
  expect(await github.api('GET', `/pulls/${pullRequest.number}`)).toMatchObject({
    title: 'SHOP-1 Fix the cart',
    body: `[SHOP-1](${jira.url}/browse/SHOP-1)\n\nMine.`,
  });
  expect([...[...jira.site.issues.values()][0].remoteLinks.keys()]).toEqual([pullRequest.url]);
  expect((await services.deliveries.plan(run.id)).jiraIssue.key).toBe('SHOP-1');
});

import fs from 'node:fs';
import { expect, test } from 'vitest';
import { addEndedRun } from '../../e2e/rig/ended-run.js';
import { writeFiles } from '../../e2e/rig/machine.js';
import { addOrigin } from '../../e2e/rig/origin.js';
import { setUp } from '../../e2e/rig/vitest.js';
import { startGitHub } from '../../e2e/stand-ins/github.js';
import { deliveredText, updateText } from '../../shared/delivery.ts';
import { isMergedInto } from '../git/merged-changes.ts';
import { fetchBaseTip } from './fetch-tips.ts';
import { resolveRoute } from './route.ts';

async function setUpRemote(remote) {
  const context = await setUp();
  const server = addOrigin(context.machine, remote);
  return {
    ...context,
    server,
    deliveries: context.services.deliveries,
    addRun: (...args) => addEndedRun(context, ...args),
    listFiles: (branch) => server.git('ls-tree', '--name-only', branch).split('\n'),
    listSubjects: (range) => server.git('log', '--format=%s', range).split('\n'),
  };
}

const squash = (branch) => (git) => {
  git('merge', '-q', '--squash', `origin/${branch}`);
  git('commit', '-qm', 'Squashed');
};

test('work counts as merged after a merge, a rebase or a squash, with changed context or a revert since', async () => {
  const { machine } = await setUp({ files: { 'a.txt': '1\n2\n3\n4\n' } });
  const { git, commit } = machine;
  git('switch', '-qc', 'work');
  commit({ 'a.txt': '1\n2\n3\nfour\n' });
  commit({ 'b.bin': Buffer.from([0, 255]) });
  const isMergedAfter = (...commands) => {
    git('switch', '-q', '--detach', 'main');
    commit({ 'other.txt': '' });
    for (const command of commands) command();
    return isMergedInto(
      { path: machine.repo, env: machine.env },
      git('rev-parse', 'work'),
      git('rev-parse', 'HEAD'),
    );
  };
  const changeContext = () => commit({ 'a.txt': 'one\n2\n3\n4\n' });
  const squashWork = () => git('merge', '--squash', 'work');

  expect(await isMergedAfter(() => git('merge', '--no-edit', 'work'))).toBe(true);
  expect(await isMergedAfter(() => git('cherry-pick', 'main..work'))).toBe(true);
  expect(
    await isMergedAfter(
      changeContext,
      squashWork,
      () => commit({}),
      () => git('revert', '--no-edit', 'HEAD'),
    ),
  ).toBe(true);
  expect(await isMergedAfter(() => git('cherry-pick', 'work^'))).toBe(false);
  expect(await isMergedAfter(squashWork, () => commit({ 'b.bin': Buffer.from([0, 254]) }))).toBe(false);
});

test('a squash-merged pull request is already merged, and later work brings back nothing that was reverted', async () => {
  const { machine, services, server, deliveries, addRun, listFiles, listSubjects } = await setUpRemote();
  const github = await startGitHub();
  await github.connect(machine, services);
  const run = addRun([{ 'a.txt': 'a' }, { 'b.txt': 'b' }]);
  const { pullRequest, commit } = await deliveries.deliver(run.id);
  // The squash is edited, so only GitHub knows that it is this pull request.
  server.advance('main', { 'a.txt': 'edited', 'b.txt': 'b' });
  await github.api('PUT', `/pulls/${pullRequest.number}/merge`, { merge_method: 'squash' });
  const reverted = server.rewrite('main', (git) => git('revert', '--no-edit', 'HEAD'));

  expect(updateText(await deliveries.update(run.id))).toMatch(/^Already merged/);
  expect(run.git('rev-parse', 'HEAD')).toBe(reverted);
  expect(deliveredText(await deliveries.deliver(run.id))).toMatch(/^Already merged/);
  expect(server.git('rev-parse', run.branch)).toBe(commit);
  expect(await github.api('GET', '/pulls?state=all')).toHaveLength(1);

  run.commit({ 'c.txt': 'c' });
  expect(await deliveries.deliver(run.id)).toMatchObject({ opened: true });
  expect(listFiles(run.branch)).toEqual(['README.md', 'c.txt']);
  expect(listSubjects(`main..${run.branch}`)).toEqual(['Write c.txt']);

  const empty = addRun([{ 'README.md': 'changed' }, { 'README.md': '# Shop\n' }]);
  await expect(deliveries.deliver(empty.id)).rejects.toThrow('its pull request would be empty');
});

test('without GitHub, a delivery finds the squash in the history and pushes only the newer work', async () => {
  const { server, deliveries, addRun, listFiles } = await setUpRemote('company');
  const run = addRun([{ 'a.txt': 'a' }, { 'b.txt': 'b' }]);
  await deliveries.deliver(run.id);
  server.rewrite('main', squash(run.branch));
  server.rewrite('main', (git) => git('revert', '--no-edit', 'HEAD'));
  expect(await deliveries.deliver(run.id)).toMatchObject({ merged: true, complete: true });

  writeFiles(run.worktree, { 'c.txt': 'c' });
  expect((await deliveries.deliver(run.id)).merged).toBeUndefined();
  expect(listFiles(run.branch)).toEqual(['README.md', 'c.txt']);

  const manual = addRun([{ 'd.txt': 'd' }]);
  manual.git('push', '-q', 'company', 'HEAD');
  server.rewrite('main', squash(manual.branch));
  server.git('branch', '-D', manual.branch);
  await expect(deliveries.deliver(manual.id)).rejects.toThrow('Already merged');
  manual.commit({ 'e.txt': 'e' });
  await deliveries.deliver(manual.id);
  expect(server.git('log', '--format=%s', `main..${manual.branch}`)).toBe('Write e.txt');
});

test('a commit that a force-push dropped from the base is not pushed again', async () => {
  const { machine, services, server, deliveries, addRun, listFiles, listSubjects } = await setUpRemote();
  server.advance('main', { 'secret.txt': 'secret' });
  machine.git('pull', '-q', 'origin', 'main');
  const run = addRun([{ 'a.txt': 'a' }]);
  server.advance('main', { 'also-dropped.txt': '' });
  await deliveries.update(run.id);
  await deliveries.deliver(run.id);
  run.commit({ 'b.txt': 'ours' });
  const { base } = await services.runs.get(run.id);
  server.rewrite('main', (git) => git('reset', '-q', '--hard', 'HEAD~2'));
  const rewritten = server.advance('main', { 'b.txt': 'theirs' });

  await expect(deliveries.deliver(run.id)).rejects.toMatchObject({
    message: expect.stringMatching(/Nothing was pushed: main was rewritten.*2 commits/),
    fix: expect.stringContaining(`rolecall runs update ${run.id}`),
  });
  const conflict = { state: 'conflict', rebased: 'rewritten', conflicts: ['b.txt'] };
  expect(await deliveries.update(run.id)).toMatchObject(conflict);
  run.git('rebase', '--abort');
  await deliveries.plan(run.id);
  expect((await services.runs.get(run.id)).base).toEqual(base);

  // As after a crash, the first conflict is never handed over.
  await deliveries.update(run.id);
  expect(await deliveries.update(run.id)).toMatchObject(conflict);
  writeFiles(run.worktree, { 'b.txt': 'both' });
  run.git('add', '-A');
  run.git('-c', 'core.editor=true', 'rebase', '--continue');

  const pushed = server.git('rev-parse', run.branch);
  server.advance(run.branch, { 'suggestion.txt': '' });
  await expect(deliveries.deliver(run.id)).rejects.toThrow('on top of history that was rebased away');
  server.git('update-ref', `refs/heads/${run.branch}`, pushed);
  await deliveries.deliver(run.id);
  expect((await services.runs.get(run.id)).base.commit).toBe(rewritten);
  expect(listFiles(run.branch)).toEqual(['README.md', 'a.txt', 'b.txt']);
  expect(listSubjects(`main..${run.branch}`)).toEqual(['Write b.txt', 'Write a.txt']);
});

test('a run whose base was deleted moves to another with only its own commits, and its pull request follows', async () => {
  const { machine, services, server, deliveries, addRun, listSubjects } = await setUpRemote();
  const github = await startGitHub();
  await github.connect(machine, services);
  server.git('branch', 'feature', 'main');
  server.advance('feature', { 'feature.txt': '' });
  machine.git('fetch', '-q');
  const run = addRun([{ 'a.txt': 'a' }], { base: 'feature', from: 'origin/feature' });
  const { pullRequest } = await deliveries.deliver(run.id);
  server.git('branch', '-D', 'feature');
  run.commit({ 'b.txt': 'b' });

  const fix = expect.stringContaining(`runs update ${run.id} --base`);
  await expect(deliveries.update(run.id)).rejects.toMatchObject({ fix });
  await expect(deliveries.deliver(run.id)).rejects.toMatchObject({ fix });
  await expect(deliveries.update(run.id, { base: 'mian' })).rejects.toThrow('There is no branch mian');
  expect(await deliveries.update(run.id, { base: 'origin/main' })).toMatchObject({
    base: 'main',
    rebased: 'base changed',
  });
  run.git('branch', '-m', 'renamed');
  expect(await deliveries.deliver(run.id)).toMatchObject({ branch: 'renamed', opened: false });
  expect(listSubjects(`main..${run.branch}`)).toEqual(['Write b.txt', 'Write a.txt']);
  expect((await github.api('GET', `/pulls/${pullRequest.number}`)).base.ref).toBe('main');
});

test('the branch goes where git pushes it, and a shallow fetch is not taken for a force-push', async () => {
  const { machine, server, deliveries, addRun } = await setUpRemote();
  const fork = addOrigin(machine, 'fork');
  machine.git('config', 'remote.pushDefault', 'fork');
  machine.git('config', 'remote.fork.mirror', 'true');
  const run = addRun([{ 'a.txt': 'a' }]);
  server.advance('main', { 'first.txt': '' });
  server.advance('main', { 'second.txt': '' });
  machine.git('fetch', '-q', '--depth=1', 'origin');
  expect((await deliveries.deliver(run.id)).remote).toBe(fork.path);
  expect(server.git('branch', '--list', run.branch)).toBe('');

  machine.git('config', '--unset', 'remote.pushDefault');
  machine.git('config', 'remote.origin.pushurl', fork.path);
  fork.advance(run.branch, { 'suggestion.txt': '' });
  const update = await deliveries.update(run.id);
  expect([update.from, update.rebased]).toEqual([[`origin/${run.branch}`, 'main'], undefined]);

  fs.rmSync(server.path, { recursive: true });
  expect((await deliveries.deliver(run.id)).warnings).toEqual([expect.stringContaining('as last fetched')]);
  expect(fork.git('rev-parse', run.branch)).toBe(run.git('rev-parse', 'HEAD'));

  writeFiles(run.worktree, { 'merged.txt': '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n' });
  await expect(deliveries.deliver(run.id)).rejects.toThrow(
    /Nothing was pushed.*conflict markers in merged.txt/,
  );
  expect(await deliveries.update(run.id)).toMatchObject({ markers: true, conflicts: ['merged.txt'] });
});

test('from a fork that is behind, the base comes from the repository that has the pull request', async () => {
  const { machine, services, server: parent, addRun } = await setUpRemote('parent');
  const fork = addOrigin(machine);
  machine.git('remote', 'remove', 'parent');
  // Neither address is contacted: git rewrites both to local repositories.
  machine.git('remote', 'set-url', 'origin', 'ssh://git.invalid/contributor/shop');
  machine.git('config', `url.${fork.path}.insteadOf`, 'ssh://git.invalid/contributor/shop');
  machine.git('config', `url.${parent.path}.insteadOf`, 'ssh://git.invalid/maintainer/shop');
  const run = addRun([{ 'a.txt': 'a' }]);
  const tip = parent.advance('main', { 'other.txt': '' });
  const route = { ...(await resolveRoute(services, run)), forge: { repository: 'contributor/shop' } };

  expect((await fetchBaseTip(route, run)).commit).toBe(run.base.commit);
  const delivery = { pullRequest: { repository: 'maintainer/shop' } };
  expect(await fetchBaseTip(route, { ...run, delivery })).toMatchObject({ commit: tip, isFromParent: true });
});

test('a rebase keeps the edits of a merge commit, and commits that a teammate pushes afterwards', async () => {
  const { machine, server, deliveries, addRun, listFiles } = await setUpRemote();
  const run = addRun([{ 'a.txt': 'a\n', 'shared.txt': 'ours\n' }]);
  server.advance('main', { 'dropped.txt': '', 'shared.txt': 'theirs\n' });
  await deliveries.update(run.id);
  run.commit({ 'shared.txt': 'both\n', 'a.txt': 'adapted\n' });
  await deliveries.deliver(run.id);
  machine.git('merge', '-q', 'origin/main');
  server.rewrite('main', (git) => git('reset', '-q', '--hard', 'HEAD~'));
  // Only the run's record still shows that the commit on the local `main` was once on the remote.
  machine.git('fetch', '-q');
  machine.git('reflog', 'expire', '--expire=all', '--all');
  expect(await deliveries.update(run.id)).toMatchObject({ state: 'merged', rebased: 'rewritten' });
  expect(run.git('show', 'HEAD:a.txt', 'HEAD:shared.txt')).toBe('adapted\nours');
  expect(machine.git('status', '--porcelain')).toBe('');

  server.advance(run.branch, { 'shared.txt': 'teammate\n' });
  const conflict = { state: 'conflict', rebased: 'cherry-pick', conflicts: ['shared.txt'] };
  expect(await deliveries.update(run.id)).toMatchObject(conflict);
  run.git('rebase', '--abort');
  run.commit({ 'b.txt': '' });
  await expect(deliveries.deliver(run.id)).rejects.toThrow('Nothing was pushed');
  expect(await deliveries.update(run.id)).toMatchObject(conflict);
  writeFiles(run.worktree, { 'shared.txt': 'resolved\n' });
  run.git('add', '-A');
  run.git('-c', 'core.editor=true', 'rebase', '--continue');
  server.advance(run.branch, { 'c.txt': '' });
  expect(updateText(await deliveries.update(run.id))).toBe(
    `Cherry-picked the new commits of origin/${run.branch}.`,
  );
  await deliveries.deliver(run.id);
  expect(listFiles(run.branch)).toEqual(['README.md', 'a.txt', 'b.txt', 'c.txt', 'shared.txt']);
  expect(server.git('show', `${run.branch}:shared.txt`)).toBe('resolved');
});

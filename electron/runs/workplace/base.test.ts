import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createMachine } from '../../../e2e/rig/machine.js';
import { addOrigin } from '../../../e2e/rig/origin.js';
import { listBranches } from '../../git/branches.ts';
import { findBase, listBaseNames } from './base.ts';
import { refreshBase } from './refresh-base.ts';

/** A server with the branches `main` and `next`, and a function that clones it. */
async function setUpServer() {
  const machine = await createMachine();
  onTestFinished(machine.close);
  const server = addOrigin(machine);
  server.git('branch', 'next', 'main');
  server.advance('next', { 'next.txt': '' });
  const clone = (name, ...flags) => {
    const checkout = { path: path.join(machine.folder, name), env: machine.env };
    machine.git('clone', '-q', ...flags, `file://${server.path}`, checkout.path);
    /** Selects the base as Start Agent does: from the last fetch, and then from the server. */
    const start = async (requestedName) => {
      const branches = await listBranches(checkout);
      const draft = { base: await findBase(checkout, branches, requestedName) };
      const notes = [];
      const context = {
        branches,
        store: { get: () => draft, launch: () => ({ request: { base: requestedName } }) },
        settings: { project: async () => ({}) },
        recorder: { note: (text) => notes.push(text) },
        signal: new AbortController().signal,
      };
      return { ...(await refreshBase(context, checkout)).base, notes };
    };
    return { checkout, start, git: (...args) => machine.gitIn(checkout.path, ...args) };
  };
  const expectTip = (name, notes = []) => ({ name, commit: server.git('rev-parse', name), notes });
  return { machine, server, clone, expectTip };
}

test('a run follows a change of the server’s default branch, unless a base is chosen or git pins it', async () => {
  const { server, clone, expectTip } = await setUpServer();
  const [named, shallow] = [clone('named', '--origin', 'company'), clone('shallow', '--depth=1')];
  const [pinned, pruned] = [clone('pinned', '-c', 'remote.origin.followRemoteHEAD=never'), clone('pruned')];
  server.git('symbolic-ref', 'HEAD', 'refs/heads/next');

  expect(await named.start('main')).toEqual(expectTip('main'));
  expect(await named.start()).toEqual(
    expectTip('next', ['The default branch of company is next, so the run starts from it, not from main.']),
  );
  expect(await named.start()).toEqual(expectTip('next'));
  expect(await shallow.start()).toEqual(expectTip('next', [expect.any(String)]));
  expect(await pinned.start()).toEqual(expectTip('main'));

  server.git('branch', '-D', 'main');
  pruned.git('-c', 'remote.origin.followRemoteHEAD=never', 'fetch', '-q', '--prune');
  expect(await pruned.start()).toEqual(expectTip('next', [expect.any(String)]));
  expect((await pinned.start()).notes).toEqual([expect.stringContaining('main no longer exists on origin')]);
});

test('the base comes from where git fetches it: any refspec, any remote, and a force-pushed branch', async () => {
  const { machine, server, clone, expectTip } = await setUpServer();
  const single = clone('single', '--single-branch');
  expect(await single.start('next')).toEqual(expectTip('next'));
  await expect(single.start('*')).rejects.toThrow('There is no branch *');

  const custom = clone('custom', '--single-branch');
  custom.git('config', 'remote.origin.fetch', '+refs/heads/*:refs/company/*');
  custom.git('config', '--add', 'remote.origin.fetch', '+refs/pull/*/head:refs/remotes/origin/pr/*');
  server.git('update-ref', 'refs/pull/1/head', 'next');
  custom.git('fetch', '-q');
  const mirror = clone('mirror', '--mirror');
  const mirrored = mirror.git('rev-parse', 'main');
  const dropped = server.advance('main', { 'secret.txt': '' });
  expect(await custom.start('main')).toEqual(expectTip('main'));
  expect(custom.git('rev-parse', 'refs/company/main')).toBe(dropped);
  expect(listBaseNames(await listBranches(custom.checkout))).toEqual(['main', 'next']);
  expect(await mirror.start()).toEqual(expectTip('main'));
  expect(mirror.git('rev-parse', 'refs/heads/main')).toBe(mirrored);

  const pulled = clone('pulled');
  server.rewrite('main', (git) => git('reset', '-q', '--hard', 'HEAD^'));
  expect(await pulled.start()).toEqual(expectTip('main'));

  const upstream = addOrigin(machine, 'upstream');
  const upstreamTip = upstream.advance('main', { 'upstream.txt': '' });
  pulled.git('remote', 'add', 'upstream', upstream.path);
  expect(await pulled.start('upstream/main')).toMatchObject({ name: 'upstream/main', commit: upstreamTip });
  pulled.git('reset', '-q', '--hard', 'origin/main');
  pulled.git('branch', '--set-upstream-to', 'upstream/main');
  expect(await pulled.start()).toMatchObject({ name: 'main', commit: upstreamTip });
  expect(await pulled.start('origin/main')).toMatchObject({ ...expectTip('main'), name: 'origin/main' });
});

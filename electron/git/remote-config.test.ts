import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createMachine, writeFiles } from '../../e2e/rig/machine.js';
import { findForge } from '../delivery/forge.ts';
import { findDefaultRepository } from '../trackers/github/remote-repository.ts';
import { getDefaultRemote, getPushTarget } from './remote-config.ts';
import { gitSettings } from './settings.ts';

const buildConfig = (remotes, settings = {}) => ({
  remotes,
  values: new Map(Object.entries(settings).map(([key, value]) => [key, [value]])),
});

test.each([
  [[], {}, null],
  [['company'], {}, 'company'],
  [['upstream', 'origin'], {}, 'origin'],
  [['fork', 'company'], { 'branch.main.remote': 'company' }, 'company'],
  [['fork', 'company'], { 'checkout.defaultremote': 'company' }, 'company'],
  [['fork', 'company'], { 'remote.pushdefault': 'fork' }, 'company'],
])('the default of the remotes %j with %j is %s', (remotes, settings, expected) => {
  expect(getDefaultRemote(buildConfig(remotes, settings))).toBe(expected);
});

test.each([
  [{}, 'origin fix'],
  [{ 'branch.fix.remote': '.' }, 'origin fix'],
  [{ 'branch.fix.remote': 'fork' }, 'fork fix'],
  [{ 'branch.fix.remote': 'origin', 'remote.pushdefault': 'fork' }, 'fork fix'],
  [{ 'branch.fix.pushremote': '/srv/own.git', 'remote.pushdefault': 'fork' }, '/srv/own.git fix'],
  [{ 'branch.main.pushremote': 'no_push' }, 'origin fix'],
  [{ 'remote.origin.push': 'refs/heads/*:refs/heads/ada/*' }, 'origin ada/fix'],
  [{ 'remote.origin.push': 'HEAD:refs/for/main' }, 'origin fix'],
])('with %j, the branch is pushed to %s', (settings, expected) => {
  const { remote, branch } = getPushTarget(buildConfig(['origin', 'fork'], settings), 'fix');
  expect(`${remote} ${branch}`).toBe(expected);
});

test('GitHub is recognised behind SSH aliases and URL rewrites, separately for fetch and push', async () => {
  const machine = await createMachine();
  onTestFinished(machine.close);
  // A stand-in for `ssh -G`: the real program would read the configuration of whoever runs the tests.
  const formatSsh = (alias) =>
    `#!/bin/sh\n[ "$1" = -G ] || exit 255\n[ "$2" = ${alias} ] && echo hostname ssh.github.com || echo "hostname $2"\n`;
  writeFiles(machine.bin, { ssh: formatSsh('work-alias'), 'custom-ssh': formatSsh('custom-alias') });
  machine.git('remote', 'add', 'company', 'placeholder');
  const configure = (url, settings = {}) => {
    machine.git('config', 'remote.company.url', url);
    return { path: machine.repo, env: { ...machine.env, ...gitSettings({}, settings) } };
  };
  const findName = async (...args) => (await findDefaultRepository(configure(...args)))?.repository;

  expect(await findName('git@work-alias:octo/shop.git')).toBe('octo/shop');
  expect(await findName('ssh://custom-alias/octo/shop', { 'core.sshCommand': 'custom-ssh' })).toBe(
    'octo/shop',
  );
  expect(await findName('gh:octo/shop', { 'url.git@work-alias:.insteadOf': 'gh:' })).toBe('octo/shop');
  const mirror = { [`url.${path.join(machine.folder, 'mirror')}/.insteadOf`]: 'https://github.com/' };
  expect(await findName('https://github.com/octo/shop', mirror)).toBe('octo/shop');
  expect(await findName('git@git.example:octo/shop.git')).toBeUndefined();

  const url = 'https://github.com/octo/shop';
  const forkUrl = 'git@work-alias:ada/shop.git';
  const triangular = { repository: 'ada/shop', baseRepository: 'octo/shop' };
  for (const settings of [{ 'remote.company.pushurl': forkUrl }, { [`url.${forkUrl}.pushInsteadOf`]: url }])
    expect(await findForge(configure(url, settings), [])).toMatchObject(triangular);
  machine.git('remote', 'add', 'fork', forkUrl);
  expect(await findForge(configure(url), [], { push: 'fork', base: 'company' })).toMatchObject(triangular);
  expect(await findForge(configure(url), [], { push: machine.folder, base: 'company' })).toBeNull();
});

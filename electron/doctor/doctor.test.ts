import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { setUp } from '../../e2e/rig/vitest.js';
import { listen, sendJson } from '../../e2e/stand-ins/listen.js';
import { check } from './doctor.ts';
import { agentFindings } from './agents.ts';
import { setIdentity } from './git.ts';
import { glance } from './glance.ts';

test('no commit, no identity, no agent and no git each come with a fix', async () => {
  const { machine, services, project } = await setUp({ files: null });
  writeFiles(machine.home, { '.gitconfig': '[user]\nuseConfigOnly = true\n' });
  fs.rmSync(path.join(machine.bin, 'claude'));
  expect(await glance(services, project)).toMatchObject({
    robos: false,
    obstacles: [
      { name: 'Commits as', remedy: 'identity' },
      { name: 'Repository', fix: expect.stringContaining('“git commit') },
      { name: 'Agent', fix: expect.stringMatching(/^Install one:(\n“npm install -g \S+” for .+){4}$/) },
    ],
  });
  writeFiles(machine.bin, { git: '#!/bin/sh\necho git version 2.9.5\n' });
  expect(await check('git', services)).toMatchObject([
    { level: 'error', message: 'Rolecall requires git 2.34 or later, but found git version 2.9.5.' },
  ]);
  fs.rmSync(path.join(machine.bin, 'git'));
  expect(await check('git', services)).toMatchObject([
    { level: 'error', fix: expect.stringMatching(/“.*install/) },
  ]);
});

test('an identity is checked, and stored as text', async () => {
  const { machine, services, project } = await setUp();
  await expect(setIdentity(machine.env, { name: ' ', email: 'a@b' })).rejects.toMatchObject({
    field: 'name',
  });
  await expect(setIdentity(machine.env, { name: 'A', email: 'a' })).rejects.toMatchObject({ field: 'email' });
  await setIdentity(machine.env, { name: '--unset 保守', email: ' maintainer@example.com ' });
  expect((await check('git', services, project))[1].message).toBe('--unset 保守 <maintainer@example.com>');
});

test('a public repository without a token is a warning, and a private one an error', async () => {
  const { services, project } = await setUp();
  let status = 200;
  const github = await listen((request, response) =>
    sendJson(
      response,
      status,
      request.url.includes('/issues') ? [] : { id: 7, full_name: 'maintainer/shop', has_issues: true },
    ),
  );
  onTestFinished(github.close);
  await services.trackers.add(project.id, {
    kind: 'github',
    repository: 'maintainer/shop',
    apiUrl: github.url,
  });
  const fixed = { remedy: 'tracker', fix: expect.stringContaining('“gh auth login') };
  expect(await check('tracker', services, project)).toMatchObject([{ level: 'warning', ...fixed }]);
  status = 404;
  expect(await check('tracker', services, project)).toMatchObject([{ level: 'error', ...fixed }]);
});

test('a usual agent that has been removed is an error', async () => {
  const { services } = await setUp();
  const { agents } = services;
  await agents.configs.add('team', {});
  await agents.setDefault('Team');
  expect(await agentFindings(agents, { logins: false })).toMatchObject([{ level: 'ok' }]);
  await agents.configs.remove('team');
  expect(await agentFindings(agents, { logins: false })).toMatchObject([
    { level: 'ok' },
    { level: 'error', message: 'Your usual agent, “team”, does not exist.' },
  ]);
});

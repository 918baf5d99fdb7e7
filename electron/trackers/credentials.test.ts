import { expect, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { setUp } from '../../e2e/rig/vitest.js';
import { findCredential } from './credentials.ts';
import { runTokenCommand } from './token-command.ts';

const CLOUD = { kind: 'github', apiUrl: 'https://api.github.com' };
const SERVER = { kind: 'github', apiUrl: 'https://git.example/api/v3' };
const JIRA = { kind: 'jira', url: 'https://jira.example' };

test('takes the token from where gh would, and keeps each kind to its hosts', async () => {
  const { machine } = await setUp();
  const token = async (connection, variables) =>
    (await findCredential(connection, { ...machine.env, ...variables })).token;

  expect(await token(CLOUD, { GH_TOKEN: 'a\r\n', GITHUB_TOKEN: 'b' })).toBe('a');
  expect(await token(CLOUD, { GH_TOKEN: '', GITHUB_TOKEN: 'b' })).toBe('b');
  expect(await token(CLOUD, { GH_ENTERPRISE_TOKEN: 'c', JIRA_API_TOKEN: 'j' })).toBeNull();
  expect(await token(SERVER, { GH_TOKEN: 'a' })).toBeNull();
  expect(await token(SERVER, { GH_TOKEN: 'a', GITHUB_ENTERPRISE_TOKEN: 'd' })).toBe('d');
  expect(await token(JIRA, { JIRA_API_TOKEN: 'j' })).toBe('j');
  await expect(token(JIRA, { GH_TOKEN: 'a' })).rejects.toThrow('JIRA_API_TOKEN is not set');
  expect(await token({ ...CLOUD, tokenEnv: 'WORK' }, { GH_TOKEN: 'a', WORK: 'e' })).toBe('e');
  await expect(token({ ...CLOUD, tokenEnv: 'WORK' }, { GH_TOKEN: 'a' })).rejects.toThrow('WORK is not set');
  await expect(token({ ...CLOUD, tokenEnv: 'ghp_pasted' })).rejects.toThrow('The token variable is not set');
  await expect(token(CLOUD, { GH_TOKEN: 'two\nlines' })).rejects.toThrow('GH_TOKEN is more than a token');

  writeFiles(machine.bin, { gh: '#!/bin/sh\necho "$1,$2,$3,$4"\n' });
  expect(await token(CLOUD)).toBe('auth,token,--hostname,github.com');
  expect(await token(SERVER)).toBe('auth,token,--hostname,git.example');
});

test('takes a command’s first line, and never repeats the command or its output', async () => {
  const { machine } = await setUp();
  const find = (tokenCommand) => findCredential({ ...JIRA, tokenCommand }, machine.env);
  writeFiles(machine.home, { saved: '\uFEFF\r\n secret \r\nlogin: maintainer\r\n' });
  expect((await find('cat ~/saved')).token).toBe('secret');

  for (const [attempt, cause] of [
    [() => find('echo secret; echo secret >&2; exit 3'), 'exit code 3'],
    [() => find('true secret'), 'printed nothing'],
    [() => find('echo my secret'), 'more than a token'],
    [() => find('yes secret'), 'far more than a token'],
    [() => runTokenCommand('echo secret; sleep 600; true', machine.env, 100), 'did not finish'],
  ]) {
    const problem = await attempt().catch((error) => error);
    expect(problem).toMatchObject({ field: 'tokenCommand', message: expect.stringContaining(cause) });
    expect(problem.message + problem.fix).not.toContain('secret');
  }
});

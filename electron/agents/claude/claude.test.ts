import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readStep, setUpClaude, subagentStep, writeStep } from '../../../e2e/rig/claude.js';
import { writeFiles } from '../../../e2e/rig/machine.js';
import { bash, userText } from '../../../e2e/stand-ins/model.js';

const DONE = { text: 'Done.' };
const UNAUTHORIZED = { status: 401, headers: { 'retry-after': '0' } };
const createCommand = (text) => ({ text, isSlashCommand: true });
const listStates = (events) => events.toolResult.map(({ result }) => result.state);

test.each([
  ['a run', ''],
  ['a run in a subdirectory', 'web'],
  ['a query in the checkout', null],
])('path rules hold for both copies of the repository in %s', async (_name, subdirectory) => {
  const deny = ['Read(/secrets/**)', 'Edit(/locked/**)', 'Read(./config/key.txt)', 'Read(*.pem)'];
  const secrets = ['secrets/token', 'config/key.txt', 'config/tls.pem', 'private/notes'];
  const { machine, worktree, startSession } = await setUpClaude({
    name: 'shop [v2] (old)',
    files: {
      ...Object.fromEntries(secrets.map((file) => [file, 'TOP-SECRET'])),
      'web/secrets/public': 'Public.',
      '.claude/settings.json': JSON.stringify({ permissions: { deny } }),
    },
  });
  const userRule = `Read(/${machine.folder}/shop \\\\[v2\\\\] \\(old\\)/private/**)`;
  writeFiles(machine.home, {
    '.claude/settings.json': JSON.stringify({ permissions: { deny: [userRule] } }),
  });
  const roots = subdirectory === null ? [machine.repo] : [worktree, machine.repo];
  const protectedDirectory = path.join(machine.folder, 'config [1]');
  const session = await startSession(
    {
      ...{ worktree: roots[0], cwd: path.join(roots[0], subdirectory ?? '') },
      ...{ protectedPaths: [protectedDirectory], access: subdirectory === null ? 'read-only' : undefined },
    },
    'allow',
  );
  const deniedSteps = [
    ...roots.flatMap((root) => secrets.map((file) => readStep(path.join(root, file)))),
    ...roots.map((root) => writeStep(path.join(root, 'locked/new'))),
    writeStep(path.join(protectedDirectory, 'new')),
  ];
  const events = await session.runTurn([...deniedSteps, readStep(`${roots[0]}/web/secrets/public`), DONE]);
  expect(listStates(events)).toEqual([...deniedSteps.map(() => 'failed'), 'done']);
  expect(JSON.stringify(machine.model.requests)).not.toContain('TOP-SECRET');
});

test('a repository cannot lift the rule against reading .env files in a read-only query', async () => {
  const settings = JSON.stringify({ permissions: { deny: ['Read(!.env)'] } });
  const { startSession } = await setUpClaude({
    files: { '.env': 'KEY=1', '.claude/settings.json': settings },
  });
  const session = await startSession({ access: 'read-only' });
  expect(listStates(await session.runTurn([readStep('.env'), DONE]))).toEqual(['failed']);
});

test('relative sandbox paths hold in the worktree', async () => {
  const sandbox = { filesystem: { denyRead: ['./secrets'], denyWrite: ['locked'] } };
  const files = {
    'secrets/token': 'TOP-SECRET',
    'locked/file': '',
    '.claude/settings.json': JSON.stringify({ sandbox }),
  };
  const { machine, startSession } = await setUpClaude({ files });
  const session = await startSession({ sandboxed: true });
  const commands = [
    'cat secrets/token',
    `cat ${machine.repo}/secrets/token`,
    'touch locked/new',
    'touch new',
  ];
  const events = await session.runTurn([...commands.map((command) => bash(`sh -c '${command}'`)), DONE]);
  expect(listStates(events)).toEqual(['failed', 'failed', 'failed', 'done']);
});

test.each([
  ['repo', 'settings.json', Buffer.from('{"permissions":{}}', 'utf16le'), /could not be/],
  ['repo', 'settings.json', Buffer.from([0x7b, 0xe9, 0x7d]), /could not be/],
  ['repo', 'settings.local.json', '{"permissions": {"deny": ["a" "b"]}}', /comma expected on line 1/],
  ['repo', 'settings.json', '{"permissions": {"deny": "Bash"}}', /invalid value at permissions\.deny/],
  ['home', 'settings.json', '{"permissions": ', /could not be parsed/],
])('an invalid settings file stops the launch: %s %s %#', async (root, name, content, cause) => {
  const { machine, startSession } = await setUpClaude();
  writeFiles(machine[root], { [`.claude/${name}`]: content });
  const { message } = await startSession().catch((error) => error);
  expect(message).toContain(path.join(machine[root], '.claude', name));
  expect(message).toMatch(cause);
});

test('an isolated subagent works in the run’s worktree, and nothing can be scheduled', async () => {
  const files = {
    '.claude/agents/isolated.md': '---\nname: isolated\ndescription: D\nisolation: worktree\n---\nWork.',
  };
  const { machine, worktree, startSession } = await setUpClaude({ files });
  const hooks = { WorktreeRemove: [{ hooks: [{ type: 'command', command: 'touch ~/removed' }] }] };
  writeFiles(machine.home, { '.claude/settings.json': JSON.stringify({ hooks }) });
  const session = await startSession({ trusted: true });
  const events = await session.runTurn([
    ...[subagentStep('general-purpose', { isolation: 'worktree' }), DONE],
    ...[subagentStep('isolated'), bash('touch by-definition'), DONE],
    ...[subagentStep('general-purpose', { isolation: 'worktree' }), bash('touch by-input'), DONE],
    DONE,
  ]);
  await session.close();
  expect(listStates(events)).toEqual(Array(5).fill('done'));
  expect(machine.gitIn(worktree, 'status', '--porcelain')).toBe('?? by-definition\n?? by-input');
  expect(machine.git('branch', '--format=%(refname:short)')).toBe('main\nworktree');
  expect(machine.git('status', '--porcelain', '--ignored')).toBe('');
  expect(fs.existsSync(path.join(machine.home, 'removed'))).toBe(false);
  expect(JSON.stringify(machine.model.requests[0].tools.map(({ name }) => name))).toContain('"Bash"');
  expect(userText(machine.model.requests[0])).not.toMatch(/ScheduleWakeup|CronCreate/);
  expect(machine.model.requests[0].tools.filter(({ name }) => /Schedule|Cron/.test(name))).toEqual([]);
});

test('a background command is reported until it ends', async () => {
  const { machine, startSession } = await setUpClaude();
  const session = await startSession({ allow: ['Bash'] });
  const input = {
    command: 'until test -e ~/go; do sleep 0.05; done',
    description: 'Tests',
    run_in_background: true,
  };
  const first = await session.runTurn([{ tool: 'Bash', input }, DONE, { text: 'The tests passed.' }]);
  expect(first.background.at(-1).tasks).toEqual([{ id: expect.any(String), description: 'Tests' }]);
  writeFiles(machine.home, { go: '' });
  const second = await session.readTurn();
  expect(second.background.at(-1).tasks).toEqual([]);
  expect(second.text).toEqual([{ type: 'text', text: 'The tests passed.' }]);
});

test('only a typed slash command runs', async () => {
  const files = {
    '.claude/commands/fix.md': '---\ndescription: Fix it\nargument-hint: <id>\n---\nFix bug $ARGUMENTS.',
  };
  const { machine, startSession } = await setUpClaude({ files });
  const session = await startSession({ trusted: true });
  const { commands, login, started } = await session.runTurn([DONE], { text: '/fix 1' });
  expect(userText(machine.model.requests.at(-1))).not.toContain('Fix bug');
  expect(login).toEqual([{ type: 'login', description: 'API key from ANTHROPIC_API_KEY' }]);
  expect(commands[0].commands).toContainEqual({
    name: 'fix',
    description: expect.stringContaining('Fix it'),
    argumentHint: '<id>',
  });
  expect(
    commands[0].commands.map(({ name }) => name).filter((name) => /^(compact|loop|__)/.test(name)),
  ).toEqual(['compact']);

  expect((await session.runTurn([DONE], createCommand('/fix 2'))).heard).toEqual([{ type: 'heard', id: 2 }]);
  expect(userText(machine.model.requests.at(-1))).toContain('Fix bug 2.');
  expect((await session.runTurn([], createCommand('/context'))).text[0].text).toContain('Context Usage');
  const compacted = await session.runTurn([{ text: '<summary>S</summary>' }], createCommand('/compact'));
  expect(compacted.note).toEqual([{ type: 'note', text: 'The conversation was compacted.' }]);

  const costUsd = compacted.cost[0].costUsd;
  await session.runTurn([], createCommand('/clear'));
  const cleared = await session.runTurn([DONE]);
  expect(cleared.started[0]).not.toEqual(started[0]);
  expect(cleared.cost[0].costUsd).toBeCloseTo((costUsd / 3) * 4, 6);
});

test('a rejected API key does not replace the subscription', async () => {
  const { machine, agent, startSession } = await setUpClaude();
  machine.env.ANTHROPIC_API_KEY = 'dummy-prefix-01234567890123456789';
  const claudeAiOauth = {
    accessToken: 'dummy',
    expiresAt: 4e12,
    scopes: ['user:inference'],
    subscriptionType: 'max',
  };
  writeFiles(machine.home, {
    '.claude.json': JSON.stringify({ customApiKeyResponses: { rejected: ['01234567890123456789'] } }),
    '.claude/.credentials.json': JSON.stringify({ claudeAiOauth }),
  });
  const { login } = await (await startSession()).runTurn([DONE]);
  expect(login).toEqual([{ type: 'login', description: 'Claude Max subscription' }]);
  expect(await agent.checkLogin(machine.env)).toBe('logged in (claude.ai)');
});

test('a transient 401 is retried, and a persistent one fails before the retries are exhausted', async () => {
  const { machine, startSession } = await setUpClaude();
  const session = await startSession();
  expect((await session.runTurn([UNAUTHORIZED, DONE])).text).toEqual([{ type: 'text', ...DONE }]);
  machine.model.respond = UNAUTHORIZED;
  const { failed, note } = await session.runTurn([]);
  expect(failed).toMatchObject([{ loggedOut: true }]);
  expect(note).toHaveLength(3);
});

test.each([
  { status: 400, message: 'Your credit balance is too low to access the Anthropic API.' },
  { status: 402, message: 'Payment required.' },
])('a billing error with status $status fails at once', async (response) => {
  const { machine, startSession } = await setUpClaude();
  machine.model.respond = response;
  const { failed, note } = await (await startSession()).runTurn([]);
  expect(note).toBeUndefined();
  expect(failed).toMatchObject([
    {
      loggedOut: true,
      problem: {
        message: expect.stringContaining('billing error'),
        fix: expect.stringContaining('Add credit'),
      },
    },
  ]);
});

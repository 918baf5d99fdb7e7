import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../../e2e/rig/machine.js';
import { copyExtensions } from './extensions.ts';
import { toRulePattern } from './path-rules.ts';
import { resolveHookScripts, resolveShellScripts } from './scripts.ts';
import { resolveSettings } from './settings.ts';

function createCheckout(files) {
  const checkout = fs.mkdtempSync(path.join(tmpdir(), 'rolecall-'));
  onTestFinished(() => fs.rmSync(checkout, { recursive: true }));
  writeFiles(checkout, files);
  return checkout;
}

test('a Windows path becomes a POSIX rule pattern', () => {
  expect(toRulePattern('C:\\Users\\Ada\\shop', 'win32')).toBe('//c/Users/Ada/shop');
});

test('only the script that a command executes is taken from the checkout', () => {
  const checkout = createCheckout({ 'hooks/a.sh': '', 'b.py': '', 'src/c.js': '' });
  for (const [command, expected = command] of [
    ['"$CLAUDE_PROJECT_DIR"/hooks/a.sh src/c.js', 'CHECKOUT/hooks/a.sh src/c.js'],
    ['cat | X=1 bash -e "${CLAUDE_PROJECT_DIR}/hooks/a.sh"', 'cat | X=1 bash -e CHECKOUT/hooks/a.sh'],
    ['uv run b.py && ./hooks/a.sh 2>&1', 'uv run CHECKOUT/b.py && CHECKOUT/hooks/a.sh 2>&1'],
    ['cd "$CLAUDE_PROJECT_DIR" && npx prettier --write src/c.js'],
    ['node -e "a; b.py" > src/c.js'],
    ['./missing.sh'],
  ])
    expect(resolveShellScripts(command, checkout).replaceAll(checkout, 'CHECKOUT')).toBe(expected);
});

test('settings that grant access are resolved into the worktree, and need trust', () => {
  const checkout = createCheckout({
    '.claude/settings.json': JSON.stringify({
      permissions: { allow: ['Edit(/docs/**)', 'Bash(/bin/ls *)'], additionalDirectories: ['../library'] },
      sandbox: { filesystem: { allowWrite: ['./build', '/var/cache'] } },
    }),
  });
  const resolve = (trusted) =>
    resolveSettings({
      worktree: '/w',
      cwd: '/w',
      env: { HOME: `${checkout}/home` },
      repository: { path: checkout, trusted },
    });
  expect(resolve(true)).toMatchObject({
    permissions: {
      allow: ['Edit(//w/docs/**)', 'Bash(/bin/ls *)'],
      additionalDirectories: [path.join(checkout, '../library')],
    },
    sandbox: { filesystem: { allowWrite: ['/w/build', '/var/cache'] } },
  });
  expect(resolve(false)).toEqual({ permissions: { ask: [], deny: [] } });
});

test('a hook that derives the root from its own path acts on the worktree, and runs no edited script', () => {
  const files = {
    'my scripts/format.sh': '#!/bin/sh\n. "$(dirname "$0")/common.sh"\ncd "$(dirname "$0")/.." && pwd\n',
    'my scripts/common.sh': '',
  };
  const [checkout, worktree] = [createCheckout(files), createCheckout(files)];
  writeFiles(checkout, { 'node_modules/.bin/format': files['my scripts/format.sh'] });
  const installedHooks = { Stop: [{ hooks: [{ command: 'node_modules/.bin/format' }] }] };
  expect(resolveHookScripts(installedHooks, { checkout, worktree }).Stop[0].hooks).toEqual([
    { command: `${checkout}/node_modules/.bin/format` },
  ]);
  const hooks = [
    { command: '"$CLAUDE_PROJECT_DIR/my scripts/format.sh"' },
    { command: 'sh', args: ['${CLAUDE_PROJECT_DIR}/my scripts/format.sh'] },
  ];
  const { Stop } = resolveHookScripts({ Stop: [{ hooks }] }, { checkout, worktree });
  const runHooks = () =>
    Stop[0].hooks.map(({ command }) => execFileSync('sh', ['-c', command], { encoding: 'utf8' }).trim());
  writeFiles(worktree, { 'my scripts/unrelated.sh': 'echo edited' });
  expect(runHooks()).toEqual([worktree, worktree]);
  for (const name of Object.keys(files)) {
    writeFiles(worktree, { ...files, [name]: '#!/bin/sh\necho edited\n' });
    expect(runHooks()).toEqual([checkout, checkout]);
  }
});

test('frontmatter that Claude Code accepts in a file is valid beside hooks', async () => {
  const hooks = 'hooks:\n  Stop:\n    - hooks:\n        - { type: command, command: "true" }';
  const [sourceDirectory, cwd] = [
    createCheckout({
      '.claude/agents/a.md': `---\nname: a\ndescription: "Quoted" text\nmaxTurns: "5"\nbackground: "true"\nmemory: none\n${hooks}\n---\nWork.`,
      '.claude/commands/c.md': `---\nargument-hint: [issue] [priority]\n${hooks}\n---\nWork.`,
    }),
    createCheckout({}),
  ];
  const { agents } = await copyExtensions({
    sourceDirectory,
    worktreeDirectory: cwd,
    outputDirectory: cwd,
    cwd,
  });
  expect(agents.a).toMatchObject({ description: '"Quoted" text', maxTurns: 5, background: true });
  expect(agents.a.memory).toBeUndefined();
  expect(fs.readFileSync(path.join(cwd, '.claude/commands/c.md'), 'utf8')).toContain('[issue] [priority]');
});

test('a subagent’s project memory is copied', async () => {
  const memoryFile = '.claude/agent-memory/reviewer/MEMORY.md';
  const [sourceDirectory, cwd] = [
    createCheckout({ [memoryFile]: 'Prefer early returns.' }),
    createCheckout({}),
  ];
  await copyExtensions({ sourceDirectory, worktreeDirectory: cwd, outputDirectory: cwd, cwd });
  expect(fs.readFileSync(path.join(cwd, memoryFile), 'utf8')).toBe('Prefer early returns.');
});

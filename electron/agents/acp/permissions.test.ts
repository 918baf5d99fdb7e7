import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { decide } from './permissions.ts';

test('only an edit that lands inside the worktree is free, and Rolecall’s own set-up is refused', () => {
  const top = fs.mkdtempSync(path.join(tmpdir(), 'rolecall-'));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  const [worktree, config] = ['tree', 'config'].map((name) => path.join(top, name));
  for (const folder of [worktree, config]) fs.mkdirSync(folder);
  fs.symlinkSync(top, path.join(worktree, 'up'));
  fs.symlinkSync(path.join(top, 'nothing'), path.join(worktree, 'dangling'));
  const launch = { worktree, cwd: worktree, protectedPaths: [config] };
  const edit = (...files) =>
    decide({ kind: 'edit', locations: files.map((file) => ({ path: file })) }, launch, ['Bash']).decision ??
    'ask';

  expect(edit('new/folder/a.txt', '.gitignore')).toBe('allow');
  for (const file of ['../tree2/a', 'up/a', 'dangling', '.git', 'web/.Gemini/settings.json', 'opencode.json'])
    expect(edit('a.txt', file), file).toBe('ask');
  expect(edit()).toBe('ask');
  expect(edit('up/config/settings.json')).toBe('deny');
});

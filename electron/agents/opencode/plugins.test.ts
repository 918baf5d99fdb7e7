import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../../e2e/rig/machine.js';
import { findFolders } from '../../storage/folders.ts';
import { opencode } from './opencode.ts';
import { refusePlugins } from './plugins.ts';

function launchWith(files, trusted) {
  const top = fs.mkdtempSync(path.join(tmpdir(), 'rolecall-'));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  const [worktree, checkout] = ['tree', 'checkout'].map((name) => path.join(top, name));
  writeFiles(checkout, { 'opencode.json': '{"plugin": ["known@1.0.0", "./own.js"]}' });
  writeFiles(worktree, files);
  return { worktree, cwd: path.join(worktree, 'web'), repository: { path: checkout, trusted } };
}

test.each([
  [{ '.opencode/plugin/x.js': '' }, true],
  [{ 'web/.opencode/plugins/x.ts': '' }, true],
  [{ '.opencode/opencode.jsonc': '\uFEFF// Ours\r\n{"plugins": [{"package": "x"},],}' }, true],
  [{ 'opencode.json': '{"plugin": ["./own.js"]}' }, true],
  [{ 'opencode.json': '{"plugin": ["added-by-an-agent"]}' }, true],
  [{ 'opencode.json': '{"plugin": ["known@1.0.0"]}' }, false],
])('OpenCode is not started on %j', async (files, trusted) => {
  const launch = launchWith(files, trusted);
  const agent = opencode({ command: '', args: [] }, findFolders({ HOME: launch.worktree }));
  await expect(agent.start(launch)).rejects.toThrow('OpenCode would run the plugins in');
});

test('a package that the trusted checkout names is let through', async () => {
  const launch = launchWith({ 'opencode.json': '{"plugin": ["known@1.0.0"]}' }, true);
  await expect(refusePlugins(launch)).resolves.toBeUndefined();
});

test('a plugin file is accepted only if the trusted checkout has the same one', async () => {
  const launch = launchWith({ '.opencode/plugins/x.js': 'export {};\r\n' }, true);
  writeFiles(launch.repository.path, { '.opencode/plugins/x.js': 'export {};\n' });
  await expect(refusePlugins(launch)).resolves.toBeUndefined();
  writeFiles(launch.worktree, { '.opencode/plugins/x.js': 'changed();\n' });
  await expect(refusePlugins(launch)).rejects.toThrow('.opencode/plugins');
});

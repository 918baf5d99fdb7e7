import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createMachine, writeFiles } from '../../e2e/rig/machine.js';
import { listImports, readInstructions } from './instructions.ts';

test.each([
  ['See @README.md, and @../style.md#naming.', ['docs/README.md', 'style.md']],
  ['@a.md\r\n@my\\ notes.md\r\n', ['docs/a.md', 'docs/my notes.md']],
  ['`@span.md`\n```\n@fenced.md\n```\n@after.md\n~~~\n@unclosed.md', ['docs/after.md']],
  ['dev@example.com @/etc/hosts @~/.ssh/config @../../outside.md', []],
])('lists the imports of %j', (text, expected) => {
  expect(listImports('docs/AGENTS.md', text)).toEqual(expected);
});

test('reads ancestors and imports once each, and nothing that is uncommitted or outside the repository', async () => {
  const machine = await createMachine({ files: null });
  onTestFinished(() => machine.close());
  writeFiles(machine.folder, { 'outside.md': 'outside' });
  fs.symlinkSync('../outside.md', path.join(machine.repo, 'link.md'));
  machine.commit({
    'AGENTS.md': 'root @docs/style.md @link.md @../outside.md @.env @docs',
    'docs/style.md': 'style @naming.md @../AGENTS.md',
    'docs/naming.md': 'naming',
    'packages/web/AGENTS.md': 'web',
    'packages/api/AGENTS.md': 'api',
  });
  writeFiles(machine.repo, { '.env': 'SECRET=1' });
  const checkout = { path: machine.repo, env: machine.env };
  const files = await readInstructions(checkout, ['AGENTS.md'], { directory: 'packages/web/' });
  expect([...files.keys()]).toEqual([
    'AGENTS.md',
    'packages/web/AGENTS.md',
    'docs/style.md',
    'docs/naming.md',
  ]);
});

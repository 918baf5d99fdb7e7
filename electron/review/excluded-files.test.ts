import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addEndedRun } from '../../e2e/rig/ended-run.js';
import { writeFiles } from '../../e2e/rig/machine.js';
import { addOrigin } from '../../e2e/rig/origin.js';
import { setUp } from '../../e2e/rig/vitest.js';
import { formatExcludedFiles } from '../../shared/excluded-files.ts';
import { RunStore } from '../runs/store.ts';
import { hideLeftovers } from '../runs/workplace/hide-leftovers.ts';
import { addLeftovers } from '../runs/workplace/leftovers.ts';

test('excluded files are listed, can be included, and are backed up before a merge or clean-up deletes them', async () => {
  const rig = await setUp({ files: { 'README.md': 'old\n', lock: 'old\n', staged: 'old\n' } });
  const { machine, services } = rig;
  const origin = addOrigin(machine);
  const run = addEndedRun(rig, [{ 'agent.txt': '' }]);
  const parts = { ...services, store: new RunStore(services), runId: run.id };
  const worktree = { path: run.worktree, env: machine.env, scratch: path.join(machine.folder, 'scratch') };
  const generated = ['README.md', 'docs/a.md', 'incoming', 'lock', 'notes.txt', 'staged', 'staged-new'];
  writeFiles(run.worktree, Object.fromEntries(generated.map((name) => [name, 'saved\n'])));
  run.git('add', 'staged', 'staged-new');
  await addLeftovers(parts, run.id, worktree, generated);
  await hideLeftovers(parts, worktree);
  writeFiles(machine.repo, { '.env': 'A=1', '.env.same': 'B=1' });
  writeFiles(run.worktree, { '.env': 'A=2', '.env.same': 'B=1' });
  writeFiles(machine.data, { [`runs/${run.id}/excludes`]: '.env*\n' });
  parts.store.update(run.id, { copiedFiles: ['.env', '.env.same'] });

  const excluded = await services.review.listExcludedFiles(run.id);
  expect(excluded.map((file) => `${file.reason} ${file.path}`)).toEqual([
    'copied .env',
    ...generated.map((name) => `generated ${name}`),
  ]);
  expect(formatExcludedFiles(run.id, excluded)).toContain(`rolecall runs include ${run.id} PATH`);
  await expect(services.review.includeFiles(run.id, ['README.md', '.env'])).rejects.toThrow('.env is not');
  expect(await services.review.includeFiles(run.id, ['./README.md', 'docs/'])).toEqual([
    'README.md',
    'docs/a.md',
  ]);

  const reviewed = (await services.review.files(run.id)).map((file) => file.path);
  expect(reviewed).toEqual(['README.md', 'agent.txt', 'docs/a.md']);
  await services.deliveries.deliver(run.id);
  expect(origin.git('diff', '--name-only', 'main', run.branch).split('\n')).toEqual(reviewed);

  const readBackups = (name) =>
    fs
      .globSync(path.join(machine.data, 'runs', run.id, 'excluded-*', name))
      .map((file) => fs.readFileSync(file, 'utf8'));
  origin.advance('main', { incoming: 'base' });
  await services.deliveries.update(run.id);
  expect(readBackups('incoming')).toEqual(['saved\n']);
  const { digest } = await services.worktrees.inspect(run.id);
  const { backupDirectory } = await services.worktrees.clean(run.id, { confirmed: digest });
  expect(fs.existsSync(run.worktree)).toBe(false);
  expect(fs.readdirSync(backupDirectory)).toEqual(['lock', 'notes.txt', 'staged', 'staged-new']);
  expect(readBackups('notes.txt')).toEqual(['saved\n']);
});

test('an epic lists the submodule edits of its tasks', async () => {
  const rig = await setUp();
  const { machine, services } = rig;
  const allowFileProtocol = ['-c', 'protocol.file.allow=always'];
  machine.git(...allowFileProtocol, 'submodule', 'add', '-q', machine.repo, 'lib');
  machine.commit({});
  const [epic, task] = [addEndedRun(rig, []), addEndedRun(rig, [])];
  task.git(...allowFileProtocol, 'submodule', 'update', '-q');
  writeFiles(task.worktree, { 'lib/README.md': 'edited' });
  new RunStore(services).update(epic.id, { epic: { tasks: [{ runId: task.id, title: 'Fix the library' }] } });
  expect(formatExcludedFiles(epic.id, await services.review.listExcludedFiles(epic.id))).toContain(
    `lib: Submodule changed by task “Fix the library”. Commit and push in ${task.worktree}/lib`,
  );
  expect((await services.worktrees.clean(task.id)).removed).toBe(false);
});

test('more new files than review can show are not pushed', async () => {
  const rig = await setUp();
  const origin = addOrigin(rig.machine);
  const run = addEndedRun(rig, [{ 'agent.txt': '' }]);
  // Hard links are much cheaper to create than files.
  for (let index = 0; index <= 50_000; index++)
    fs.linkSync(
      path.join(run.worktree, index % 2 ? 'agent.txt' : 'README.md'),
      path.join(run.worktree, `${index}`),
    );
  await expect(rig.services.review.files(run.id)).rejects.toThrow('more than 50,000 new files');
  await expect(rig.services.deliveries.deliver(run.id)).rejects.toThrow('more than 50,000 new files');
  expect(origin.git('branch', '--list', run.branch)).toBe('');
});

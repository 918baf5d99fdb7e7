import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createMachine, writeFiles } from '../../e2e/rig/machine.js';
import { rebaseCommits } from './rebase.ts';

test('a rebase overwrites no ignored file, whether the base or a replayed commit adds it', async () => {
  const machine = await createMachine();
  onTestFinished(machine.close);
  const { git, commit, repo, env } = machine;
  commit({ 'local.cfg': 'base' });
  git('switch', '-qc', 'work', 'main~');
  commit({ 'notes.txt': 'committed' });
  git('rm', '-q', 'notes.txt');
  commit({ '.gitignore': 'local.cfg\nnotes.txt\n' });
  writeFiles(repo, { 'local.cfg': 'edited', 'notes.txt': 'edited' });
  const commits = git('rev-list', '--reverse', 'main..work').split('\n');
  const runRebase = () => rebaseCommits({ path: repo, env }, git('rev-parse', 'main'), commits, {});

  await expect(runRebase()).rejects.toThrow('ignored files: local.cfg, notes.txt.');
  for (const name of ['local.cfg', 'notes.txt']) {
    expect(fs.readFileSync(path.join(repo, name), 'utf8')).toBe('edited');
    fs.rmSync(path.join(repo, name));
  }
  expect(await runRebase()).toEqual([]);
  expect(git('rev-parse', 'HEAD~2')).toBe(git('rev-parse', 'main'));
});

import { randomBytes, randomUUID } from 'node:crypto';
import path from 'node:path';
import { RunStore } from '../../electron/runs/store.ts';
import { writeFiles } from './machine.js';

/**
 * Records a succeeded run with a real worktree and branch, without starting an agent. Each entry of
 * `commits` is the files of one commit. The result has `git` and `commit` for its worktree.
 */
export function addEndedRun({ machine, services, project }, commits, { base = 'main', from = base } = {}) {
  const id = randomBytes(4).toString('hex');
  const [branch, worktree] = [`rolecall/${id}`, path.join(machine.data, 'worktrees', id)];
  const baseCommit = machine.git('rev-parse', from);
  machine.git('worktree', 'add', '-q', '-b', branch, worktree, baseCommit);
  const git = (...args) => machine.gitIn(worktree, ...args);
  const commit = (files) => {
    writeFiles(worktree, files);
    git('add', '-A');
    git('commit', '-qm', `Write ${Object.keys(files).join(', ')}`);
  };
  for (const files of commits) commit(files);
  const run = {
    ...{ id, projectId: project.id, branch, worktree, status: 'succeeded', outcome: null },
    issue: { id, key: `T-${id}`, title: 'Add a greeting', untracked: true },
    base: { name: base, commit: baseCommit },
    ...{ epic: null, partOf: null, delivery: null, copiedFiles: [] },
    ...{ executionMode: 'headless', permissions: 'ask' },
  };
  const launch = {
    request: { projectId: project.id },
    marker: randomUUID(),
    worktree: 'ready',
    access: 'full',
  };
  new RunStore(services).add(run, { ...launch, conversation: id }, null);
  return { ...run, git, commit };
}

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addEndedRun } from '../../e2e/rig/ended-run.js';
import { writeFiles } from '../../e2e/rig/machine.js';
import { addOrigin } from '../../e2e/rig/origin.js';
import { setUp } from '../../e2e/rig/vitest.js';
import { commitAll } from '../git/commit.ts';
import { findFailureFix } from '../git/failures.ts';
import { getPlatformSettings, git } from '../git/git.ts';
import { getDisabledHooksPath } from '../git/hooks.ts';
import { addWorktree } from '../git/worktree.ts';
import { RunStore } from '../runs/store.ts';
import { copyFiles } from '../runs/workplace/copy-files.ts';
import { runEnvironmentOf } from '../runs/workplace/workplace.ts';

const FILES = { 'README.md': 'one\n', 'app/a.txt': 'a\n', 'lib/b.txt': 'b\n' };
const getCheckout = (machine, directory = machine.repo) => ({ path: directory, env: machine.env });
const listChangedPaths = async ({ review }, { id }) => (await review.files(id)).map((file) => file.path);
const configure = (machine, settings) => {
  for (const setting of settings.split(/\s+/)) machine.git('config', ...setting.split('='));
};

// Each changes the repository, and may return the directory from which the project is opened.
const LAYOUTS = {
  'a sparse checkout': (machine) => void machine.git('sparse-checkout', 'set', '--sparse-index', 'app'),
  'status, diff, colour and line ending settings': (machine) =>
    configure(
      machine,
      `status.showUntrackedFiles=no status.branch=true color.ui=always diff.external=false diff.noprefix=true
      diff.ignoreSubmodules=all core.autocrlf=true core.hooksPath=.husky/_ commit.verbose=true`,
    ),
  'a separate git directory': (machine) =>
    void machine.git('init', '-q', '--separate-git-dir', path.join(machine.folder, 'separate.git')),
  'a linked worktree of a bare repository'(machine) {
    const [bare, linked] = ['bare.git', 'linked'].map((name) => path.join(machine.folder, name));
    machine.git('clone', '-q', '--bare', '.', bare);
    machine.gitIn(bare, 'remote', 'remove', 'origin');
    machine.gitIn(bare, 'worktree', 'add', '-q', linked, 'main');
    return linked;
  },
  'SHA-256, with reftable where git has it'(machine) {
    Object.assign(machine.env, { GIT_DEFAULT_HASH: 'sha256', GIT_DEFAULT_REF_FORMAT: 'reftable' });
    fs.rmSync(path.join(machine.repo, '.git'), { recursive: true });
    machine.git('init', '-q');
    machine.commit({});
  },
};

test.each(Object.keys(LAYOUTS))('review, push, rename and clean-up work with %s', async (layout) => {
  const { machine, services } = await setUp({ files: FILES });
  const directory = LAYOUTS[layout](machine) ?? machine.repo;
  machine.git = (...args) => machine.gitIn(directory, ...args);
  const project = await services.projects.at(directory);
  const origin = addOrigin(machine);
  const run = addEndedRun({ machine, services, project }, [{ 'app/a.txt': 'edited\n' }]);
  writeFiles(run.worktree, { 'outside/new.txt': 'new\n' });
  machine.git('branch', '--move', run.branch, 'first');
  machine.git('branch', '--move', 'first', 'fix/greeting');

  expect(await listChangedPaths(services, run)).toEqual(['app/a.txt', 'outside/new.txt']);
  expect((await services.deliveries.deliver(run.id)).branch).toBe('fix/greeting');
  expect(origin.git('diff', '--name-only', 'main', 'fix/greeting')).toBe('app/a.txt\noutside/new.txt');
  expect(await services.worktrees.clean(run.id)).toMatchObject({ removed: true, losses: [] });
  machine.git('branch', '--move', 'fix/greeting', 'last');
  expect(await listChangedPaths(services, run)).toEqual(['app/a.txt', 'outside/new.txt']);
});

test('a locked worktree stays, hidden edits are losses, a moved worktree is followed, and a new clone is explained', async () => {
  const rig = await setUp({ files: FILES });
  const { machine, services } = rig;
  const run = addEndedRun(rig, [{ 'new.txt': '' }]);
  machine.git('worktree', 'lock', '--reason', 'benchmark', run.worktree);
  expect(await services.worktrees.cleanEach([run], { force: true })).toMatchObject([
    { removed: false, locked: true, problem: expect.stringMatching(/\(benchmark\).*git worktree unlock/) },
  ]);
  machine.git('worktree', 'unlock', run.worktree);

  run.git('update-index', '--assume-unchanged', 'README.md', 'lib/b.txt');
  run.git('update-index', '--skip-worktree', 'app/a.txt');
  writeFiles(run.worktree, { 'README.md': 'edited', 'app/a.txt': 'edited' });
  expect(await services.worktrees.clean(run.id)).toMatchObject({
    removed: false,
    losses: [{ kind: 'uncommitted', items: ['README.md', 'app/a.txt'] }],
  });

  expect(await services.review.listExcludedFiles(run.id)).toMatchObject([
    { path: 'README.md', reason: 'hidden' },
    { path: 'app/a.txt', reason: 'hidden' },
  ]);

  const moved = path.join(machine.folder, 'moved');
  machine.git('worktree', 'move', run.worktree, moved);
  writeFiles(moved, { 'after.txt': '' });
  expect(await listChangedPaths(services, run)).toEqual(['after.txt', 'new.txt']);
  await expect(services.worktrees.clean(run.id, { force: true })).rejects.toThrow('is not in');
  machine.git('worktree', 'move', moved, run.worktree);
  expect((await services.worktrees.inspect(run.id)).losses).toHaveLength(2);

  const previous = path.join(machine.folder, 'previous');
  fs.renameSync(machine.repo, previous);
  machine.gitIn(machine.folder, 'clone', '-q', previous, machine.repo);
  await expect(services.review.files(run.id)).rejects.toMatchObject({
    message: expect.stringContaining('cloned again'),
    fix: expect.stringContaining(`rolecall runs clean ${run.id} --force`),
  });
  expect((await services.worktrees.clean(run.id)).removed).toBe(false);
  expect((await services.worktrees.clean(run.id, { force: true })).removed).toBe(true);
});

test('a filter that keeps its key in the git directory works in a new worktree and in review', async () => {
  const rig = await setUp();
  const { machine, services } = rig;
  // Like git-crypt, it reads the key from the current worktree's git directory.
  const filter = 'key=$(cat "$(git rev-parse --git-dir)/git-crypt/key") && tr a-z "$key"';
  writeFiles(machine.repo, {
    '.git/git-crypt/key': 'n-za-m',
    '.git/hooks/post-checkout': '#!/bin/sh\ncat secret > "$HOME/hook-output"\n',
  });
  for (const [key, value] of Object.entries({ clean: filter, smudge: filter, required: 'true' }))
    machine.git('config', `filter.git-crypt.${key}`, value);
  machine.commit({ '.gitattributes': 'secret filter=git-crypt\n', secret: 'plain\n' });
  const worktree = path.join(machine.data, 'worktrees', 'decrypted');
  await addWorktree(getCheckout(machine), worktree, { branch: 'work', at: 'main' }, { hooks: true });
  expect(fs.readFileSync(path.join(machine.home, 'hook-output'), 'utf8')).toBe('plain\n');
  expect(machine.gitIn(worktree, 'status', '--porcelain')).toBe('');

  const base = { name: 'main', commit: machine.git('rev-parse', 'main') };
  const run = { id: 'decrypted', projectId: rig.project.id, issue: { id: '1' }, status: 'succeeded' };
  new RunStore(services).add(
    { ...run, base, worktree, branch: 'work', copiedFiles: [] },
    { request: { projectId: rig.project.id }, worktree: 'ready' },
    null,
  );
  fs.utimesSync(path.join(worktree, 'secret'), 1, 1);
  expect(await listChangedPaths(services, run)).toEqual([]);
});

test('a missing git-lfs and a locked signing key are reported with their fix', async () => {
  const { machine } = await setUp({ files: { '.gitattributes': '*.bin filter=lfs\n', 'a.bin': 'pointer' } });
  machine.git('config', 'filter.lfs.process', 'git-lfs filter-process');
  machine.git('config', 'filter.lfs.required', 'true');
  const worktree = path.join(machine.folder, 'worktree');
  await expect(
    addWorktree(getCheckout(machine), worktree, { branch: 'work', at: 'main' }, {}),
  ).rejects.toMatchObject({ fix: expect.stringContaining('git lfs install') });
  machine.git('config', '--remove-section', 'filter.lfs');

  configure(machine, 'commit.gpgSign=true gpg.program=false');
  writeFiles(machine.repo, { 'new.txt': '' });
  await expect(commitAll(getCheckout(machine), 'Sign', [], { hooks: true })).rejects.toMatchObject({
    fix: expect.stringContaining('gpg-agent'),
  });
  const sshOutput = `error: Load key "id": incorrect passphrase supplied to decrypt private key?\n\nfatal: failed to write commit object`;
  expect(findFailureFix(sshOutput)).toContain('ssh-add');
});

test('with hooks off, neither Rolecall’s git nor the agent’s runs a hook from a file or from the configuration', async () => {
  const rig = await setUp();
  const { machine, services } = rig;
  const run = addEndedRun(rig, []);
  const log = path.join(machine.home, 'hooks.log');
  writeFiles(machine.repo, { '.git/hooks/pre-commit': `#!/bin/sh\necho file >> ${log}\n` });
  machine.git('config', 'hook.lint.command', `echo configured >> ${log}; true`);
  for (const event of ['pre-commit', 'post-index-change', 'reference-transaction'])
    machine.git('config', '--add', 'hook.lint.event', event);
  const commitArguments = ['commit', '--quiet', '--allow-empty', '--message=Empty'];

  await git(getCheckout(machine, run.worktree), commitArguments);
  const env = await runEnvironmentOf({ ...services, store: new RunStore(services) }, run.id);
  execFileSync('git', commitArguments, { cwd: run.worktree, env });
  const settings = { 'core.hooksPath': getDisabledHooksPath('win32'), 'hook.lint.enabled': 'false' };
  await git(getCheckout(machine, run.worktree), commitArguments, { hooks: true, settings });
  expect(fs.existsSync(log)).toBe(false);

  await git(getCheckout(machine, run.worktree), commitArguments, { hooks: true });
  const hasConfiguredHooks = Number(machine.git('version').split('.')[1]) >= 54;
  expect(new Set(fs.readFileSync(log, 'utf8').trim().split('\n'))).toEqual(
    new Set(hasConfiguredHooks ? ['file', 'configured'] : ['file']),
  );
  expect(fs.statSync(getDisabledHooksPath('win32')).isFile()).toBe(true);
  expect(getPlatformSettings('win32')).toEqual({ 'core.longpaths': 'true' });
});

test('.worktreeinclude copies the ignored files that match it', async () => {
  const { machine } = await setUp({
    files: {
      '.gitignore': '.env*\nnode_modules/\ncerts/\nvendor/\n',
      '.worktreeinclude':
        '\uFEFF.env*\r\n# Comment\r\n!.env.production\r\ncert?/\r\nvendor/**/key\r\nnotes.txt\r\n',
    },
  });
  const expected = ['.env', 'certs/dev/a.pem', 'config/.env.local', 'vendor/lib/key'];
  const skipped = [
    '.env.production',
    'node_modules/lib/.env',
    'node_modules/lib/index.js',
    'notes.txt',
    'vendor/lib/other',
  ];
  writeFiles(machine.repo, Object.fromEntries([...expected, ...skipped].map((name) => [name, name])));
  fs.symlinkSync('missing', path.join(machine.repo, '.env.dangling'));
  const worktree = path.join(machine.folder, 'worktree');
  fs.mkdirSync(worktree);
  const copied = await copyFiles(getCheckout(machine), [], worktree, path.join(machine.folder, 'excludes'));
  expect(copied.toSorted()).toEqual(expected);
  expect(fs.readFileSync(path.join(worktree, 'certs/dev/a.pem'), 'utf8')).toBe('certs/dev/a.pem');
});

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { setUpRuns } from '../../e2e/rig/runs.js';
import { servicesOn } from '../../e2e/rig/vitest.js';
import { commitFile } from '../../e2e/stand-ins/model.js';
import { diskUse } from './disk-use.ts';

const byKind = ({ losses }) => Object.fromEntries(losses.map(({ kind, items }) => [kind, items]));

test('work that is on no branch keeps a worktree until exactly that work is confirmed', async () => {
  const { machine, services, project, run } = await setUpRuns({
    name: 'my shop',
    files: { '.gitignore': 'deps/\n', 'README.md': '' },
  });
  writeFiles(machine.repo, { '.env': 'A=1', '.env.test': 'B=1' });
  await services.settings.changeProject(project.id, { copy: ['.env*'] });
  const { id, worktree, branch } = await run(commitFile('a.txt'), { trust: true });
  const git = (...args) => machine.gitIn(worktree, ...args);
  writeFiles(worktree, { 'deps/big': 'x' });
  expect(await services.worktrees.clean(id, { dryRun: true })).toMatchObject({ removed: true, losses: [] });

  const side = git('commit-tree', '-p', 'main', '-m', 'Side', 'main^{tree}');
  git('switch', '-q', '--detach');
  git('commit', '-q', '--allow-empty', '-m', 'Adrift');
  git('merge', '--no-commit', '--no-ff', side);
  writeFiles(worktree, { 'README.md': 'edited', 'new folder/é.txt': '', '.env': 'A=2' });
  const seen = await services.worktrees.clean(id);
  expect(seen.removed).toBe(false);
  expect(byKind(seen)).toEqual({
    uncommitted: ['README.md'],
    untracked: ['new folder/é.txt'],
    copies: ['.env'],
    operation: ['A merge is in progress'],
    detached: [expect.stringMatching(/^\w{8} Adrift$/)],
  });

  writeFiles(worktree, { 'later.txt': '' });
  const again = await services.worktrees.clean(id, { confirmed: seen.digest });
  expect(again.removed).toBe(false);
  await services.worktrees.clean(id, { confirmed: again.digest });
  expect(fs.existsSync(worktree)).toBe(false);
  expect(machine.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(machine.git('show', `${branch}:a.txt`)).toBe('done');
  expect((await services.runs.get(id)).worktree).toBeNull();

  machine.model.steps.push(...commitFile('b.txt'));
  await services.runs.resume(id, { text: 'More' }, { attended: false });
  expect(await services.runs.ended(id)).toMatchObject({ status: 'succeeded', worktree });
  expect(fs.readdirSync(worktree)).toEqual(expect.arrayContaining(['.env', 'a.txt', 'b.txt']));
});

test('a commit that only a submodule’s clone has is found, even once the folder is deleted by hand', async () => {
  const { machine, services, run } = await setUpRuns();
  const library = path.join(machine.folder, 'library');
  machine.git('clone', '-q', '.', library);
  machine.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library, 'vendor/lib');
  machine.commit({});
  const { id, worktree } = await run(commitFile('a.txt'));
  expect((await services.worktrees.inspect(id)).losses).toEqual([]);

  machine.gitIn(path.join(worktree, 'vendor/lib'), 'commit', '-q', '--allow-empty', '-m', 'Inner');
  machine.gitIn(worktree, 'commit', '-qam', 'Move the library');
  writeFiles(worktree, { 'vendor/lib/notes.txt': '' });
  const submodule = [expect.stringMatching(/^vendor\/lib: \w{8} Inner$/)];
  expect(byKind(await services.worktrees.clean(id))).toEqual({
    submodule,
    untracked: ['vendor/lib/notes.txt'],
  });

  fs.rmSync(worktree, { recursive: true });
  expect(await services.worktrees.size(id)).toBeNull();
  expect(byKind(await services.worktrees.clean(id))).toEqual({ submodule });
  await services.worktrees.clean(id, { force: true });
  expect(machine.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('only a folder of ours is removed, and never under a live run or a resume', async () => {
  const { machine, services, start, nextRequest } = await setUpRuns();
  const started = await start(commitFile('a.txt'), { attended: true });
  await nextRequest(started);
  const clean = (options) => services.worktrees.clean(started.id, options);
  await expect(clean({ force: true })).rejects.toThrow('still live');
  const { id, worktree } = await services.runs.stop(started.id);

  const record = (folder) =>
    services.database.run("UPDATE runs SET run = json_set(run, '$.worktree', ?)", folder);
  record(machine.repo);
  await expect(clean({ force: true })).rejects.toThrow('is not in');
  record(worktree);
  fs.renameSync(worktree, `${worktree}-moved`);
  fs.symlinkSync(machine.repo, worktree);
  await expect(clean({ force: true })).rejects.toThrow('symbolic link');
  fs.unlinkSync(worktree);
  fs.renameSync(`${worktree}-moved`, worktree);
  fs.rmSync(path.join(worktree, '.git'));
  expect(byKind(await clean())).toEqual({ unreadable: ['README.md'] });

  // The clean-up asks for the environment once it holds the run, and is kept waiting there.
  const [asked, gate] = [Promise.withResolvers(), Promise.withResolvers()];
  const env = machine.env;
  const other = servicesOn({
    ...machine,
    get env() {
      return this.paused ? (asked.resolve(), gate.promise) : ((this.paused = true), env);
    },
  });
  const cleaning = other.worktrees.clean(id, { force: true });
  await asked.promise;
  await expect(services.runs.resume(id, {}, { attended: false })).rejects.toThrow('being cleaned up');
  gate.resolve(env);
  expect((await cleaning).removed).toBe(true);
  expect(fs.existsSync(path.join(machine.repo, 'README.md'))).toBe(true);
});

test('disk use counts a hard link once and follows no symbolic link', async () => {
  const { machine } = await setUpRuns();
  const noise = Buffer.concat(
    Array.from({ length: 16 }, () => crypto.getRandomValues(new Uint8Array(65_536))),
  );
  writeFiles(machine.folder, { 'measured/a/big': noise, outside: noise });
  const at = (name) => path.join(machine.folder, name);
  fs.linkSync(at('measured/a/big'), at('measured/twin'));
  fs.symlinkSync(at('outside'), at('measured/link'));
  expect((await diskUse(at('measured'))) / noise.length).toBeCloseTo(1, 1);
});

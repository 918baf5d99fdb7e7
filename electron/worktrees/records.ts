import { existsSync } from 'node:fs';
import { readdir, readFile, realpath } from 'node:fs/promises';
import path from 'node:path';
import { type Checkout, git } from '../git/git.ts';
import type { Found } from './losses.ts';

const OPERATIONS = {
  MERGE_HEAD: 'A merge is in progress',
  CHERRY_PICK_HEAD: 'A cherry-pick is in progress',
  REVERT_HEAD: 'A revert is in progress',
  'rebase-merge': 'A rebase is in progress',
  'rebase-apply': 'A rebase is in progress',
};

/** Runs git on a git folder alone, whose working folder may be gone, and returns its lines. */
async function linesFrom(gitFolder: Checkout, args: string[], input?: string): Promise<string[]> {
  const { stdout } = await git(gitFolder, ['--git-dir=.', '--work-tree=.', ...args], { input });
  return stdout.split('\n').filter(Boolean);
}

/** Each commit as its full id and its subject. */
const commits = (gitFolder: Checkout, range: string[]): Promise<string[]> =>
  linesFrom(gitFolder, [
    'rev-list',
    '--no-commit-header',
    '--format=%H %s',
    '--ignore-missing',
    ...range,
    '--',
  ]);

const shortened = (commit: string): string => commit.replace(/^(\w{8})\w+/, '$1');

/** The folder in which the repository keeps a worktree's HEAD, index and submodule clones. */
export async function recordsOf(checkout: Checkout, worktree: string): Promise<string | null> {
  const { stdout } = await git(checkout, ['rev-parse', '--git-common-dir']);
  const all = await realpath(path.resolve(checkout.path, stdout)).then((top) => path.join(top, 'worktrees'));
  // git records real paths. Only the data folder, two levels up, is sure to be there still.
  const data = path.resolve(worktree, '../..');
  const wanted = path.join(await realpath(data), path.relative(data, worktree), '.git');
  for (const name of existsSync(all) ? await readdir(all) : []) {
    const link = await readFile(path.join(all, name, 'gitdir'), 'utf8').catch(() => '');
    if (path.resolve(all, name, link.trim()) === wanted) return path.join(all, name);
  }
  return null;
}

/** The clones under a `modules` folder. A submodule's name may have slashes, and it may have submodules. */
async function clonesUnder(folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  if (existsSync(path.join(folder, 'HEAD')))
    return [folder, ...(await clonesUnder(path.join(folder, 'modules')))];
  const inner = (await readdir(folder, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  return (await Promise.all(inner.map(({ name }) => clonesUnder(path.join(folder, name))))).flat();
}

/** A clone's commits that are neither on one of its remotes nor in the user's own clone of it. */
export async function commitsOnlyIn(clone: Checkout, name: string, usersClone?: string): Promise<Found[]> {
  // The reflog counts, because the run's branch can point at a commit that the clone has since left.
  let only = await commits(clone, ['--all', '--reflog', '--not', '--remotes']);
  if (only.length > 0 && usersClone && existsSync(usersClone)) {
    const ids = only.map((commit) => `${commit.split(' ')[0]}\n`).join('');
    const answers = await linesFrom({ ...clone, path: usersClone }, ['cat-file', '--batch-check'], ids);
    only = only.filter((_commit, index) => answers[index]?.endsWith(' missing'));
  }
  return only.map((commit) => ['submodule', `${name}: ${shortened(commit)}`]);
}

/** The work that only a worktree's records hold. */
export async function strandedIn(records: Checkout): Promise<Found[]> {
  const detached = await commits(records, ['HEAD', '--not', '--branches', '--remotes', '--tags']);
  const modules = path.join(records.path, 'modules');
  const found: Found[][] = [
    detached.map((commit) => ['detached', shortened(commit)]),
    Object.entries(OPERATIONS)
      .filter(([file]) => existsSync(path.join(records.path, file)))
      .map(([, text]) => ['operation', text]),
  ];
  for (const clone of await clonesUnder(modules)) {
    const name = path.relative(modules, clone);
    const usersClone = path.resolve(records.path, '../../modules', name);
    found.push(await commitsOnlyIn({ ...records, path: clone }, name, usersClone));
  }
  return found.flat();
}

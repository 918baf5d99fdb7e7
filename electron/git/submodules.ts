import { existsSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../shared/problem.ts';
import { type Checkout, git } from './git.ts';
import { indexEntries } from './list-files.ts';
import { listUncommitted } from './uncommitted.ts';
import { lstat, rm } from '../storage/native-fs.ts';

const LOCAL_ADDRESSES = { 'protocol.file.allow': 'always' };
const UPDATE = ['submodule', 'update', '--checkout', '--quiet'];
const FETCH_WITHIN_MS = 5 * 60_000;

const hasSubmodules = (worktree: Checkout): boolean => existsSync(path.join(worktree.path, '.gitmodules'));

/**
 * Fills in those submodules of a new worktree that the user has initialised in their own checkout.
 * Their addresses come from the user's git configuration, so a local one is allowed.
 */
export async function checkOutSubmodules(worktree: Checkout, signal: AbortSignal): Promise<void> {
  if (!hasSubmodules(worktree)) return;
  await git(worktree, UPDATE, { settings: LOCAL_ADDRESSES, signal });
  await git(
    worktree,
    ['submodule', 'foreach', '--quiet', 'git submodule update --init --recursive --checkout --quiet'],
    { signal },
  );
}

/** The index entry of each submodule, by its path. */
export async function submoduleEntries(worktree: Checkout): Promise<Map<string, string>> {
  const entries = hasSubmodules(worktree) ? await indexEntries(worktree) : [];
  return new Map([...entries].filter(([, entry]) => entry.startsWith('160000')));
}

const hasEdits = async (submodule: Checkout): Promise<boolean> =>
  (await listUncommitted(submodule)).length > 0;

async function removeDropped(worktree: Checkout, name: string): Promise<void> {
  const folder = path.join(worktree.path, name);
  const dotGit = await lstat(path.join(folder, '.git')).catch(() => null);
  if (!dotGit) return;
  // Where `.git` is a file, the history is kept elsewhere.
  if (!dotGit.isFile() || (await hasEdits({ ...worktree, path: folder })))
    throw new Problem(`${name} is no longer a submodule, but it holds work.`);
  await rm(folder, { recursive: true });
}

/**
 * Has the submodules follow what the index has done since `before`. git leaves them as they
 * were in a merge or a reset, so the next `git add -A` would put their old commits back.
 */
export async function followSubmodules(worktree: Checkout, before: Map<string, string>): Promise<void> {
  const now = await submoduleEntries(worktree);
  const moved = [...now.keys()].filter((name) => before.get(name) !== now.get(name));
  if (moved.length > 0)
    await git(worktree, [...UPDATE, '--recursive', '--', ...moved.map((name) => `:(literal)${name}`)], {
      settings: LOCAL_ADDRESSES,
      timeoutMs: FETCH_WITHIN_MS,
    }).catch((error: unknown) => {
      // One that stays empty has no old commit to put back.
      if (moved.some((name) => existsSync(path.join(worktree.path, name, '.git')))) throw error;
    });
  for (const name of before.keys())
    if (!now.has(name) && !(await git(worktree, ['ls-files', '--', `:(literal)${name}`])).stdout)
      await removeDropped(worktree, name);
}

/** Runs a git command that takes a worktree back, and its submodules with it. One whose edits are in the way stays. */
export async function goBack(worktree: Checkout, args: string[], expect?: number[]): Promise<void> {
  const before = await submoduleEntries(worktree);
  await git(worktree, args, { expect });
  await followSubmodules(worktree, before).catch(() => {});
}

/** The submodules with edits, or with commits since `base` that their remotes are not known to have. */
export async function unpushedSubmodules(worktree: Checkout, base: string): Promise<string[]> {
  const found: string[] = [];
  for (const name of (await submoduleEntries(worktree)).keys()) {
    const inner = { ...worktree, path: path.join(worktree.path, name) };
    if (!existsSync(path.join(inner.path, '.git'))) continue;
    const start = await git(worktree, ['rev-parse', '--quiet', '--verify', `${base}:${name}`], {
      expect: [1],
    });
    const known = ['--not', '--remotes', ...(start.stdout ? [start.stdout] : [])];
    const own = await git(inner, ['rev-list', '-1', '--ignore-missing', 'HEAD', ...known, '--']);
    if (own.stdout || (await hasEdits(inner))) found.push(name);
  }
  return found;
}

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readlink } from 'node:fs/promises';
import path from 'node:path';
import type { Run } from '../../shared/run.ts';
import { type Inspection, type Loss, LOSS_LABELS } from '../../shared/worktree.ts';
import { type Checkout, git } from '../git/git.ts';
import { listHiddenEdits } from '../git/hidden-edits.ts';
import type { RunParts } from '../runs/parts.ts';
import { leftovers } from '../runs/workplace/leftovers.ts';
import { runEnvironmentOf } from '../runs/workplace/workplace.ts';
import { contentHash } from './content-hash.ts';
import { commitsOnlyIn, recordsOf, strandedIn } from './records.ts';
import { lstat, readdir } from '../storage/native-fs.ts';

const SHOWN = 200;

/** One file or commit that would be lost. */
export type Found = [kind: Loss['kind'], item: string];

/** What is not committed in a working folder and in the repositories within it. Names are given from `top`. */
async function uncommittedIn(folder: Checkout, top: string): Promise<Found[]> {
  const named = (name: string): string => path.relative(top, path.join(folder.path, name));
  const [status, index] = await Promise.all([
    git(folder, ['status', '--porcelain', '-z', '-uall', '--no-renames', '--ignore-submodules=dirty']),
    git(folder, ['ls-files', '-z', '--stage']),
  ]);
  const found = status.stdout
    .split('\0')
    .filter(Boolean)
    .map((line): Found => [line.startsWith('??') ? 'untracked' : 'uncommitted', named(line.slice(3))]);
  const within: Found[][] = [];
  for (const line of index.stdout.split('\0').filter((entry) => entry.startsWith('160000 '))) {
    const name = line.slice(line.indexOf('\t') + 1);
    const inner = { ...folder, path: path.join(folder.path, name) };
    const dotGit = await lstat(path.join(inner.path, '.git')).catch(() => null);
    // git says nothing of files in the folder of a submodule that is not checked out.
    if (!dotGit) within.push(await filesIn(inner.path, 'untracked', named(name)));
    else within.push(await uncommittedIn(inner, top));
    if (dotGit?.isDirectory())
      within.push(await commitsOnlyIn({ ...inner, path: path.join(inner.path, '.git') }, named(name)));
  }
  return [found, ...within].flat();
}

async function uncommittedWork(parts: RunParts, runId: string, worktree: Checkout): Promise<Found[]> {
  const left = new Set((await leftovers(parts, runId, worktree)).map(({ name }) => path.normalize(name)));
  const hidden = (await listHiddenEdits(worktree)).map((name): Found => [
    'uncommitted',
    path.normalize(name),
  ]);
  return [...(await uncommittedIn(worktree, worktree.path)), ...hidden].filter(([, item]) => !left.has(item));
}

async function filesIn(folder: string, kind: Loss['kind'], prefix = ''): Promise<Found[]> {
  return (existsSync(folder) ? await readdir(folder) : []).map((name) => [kind, path.join(prefix, name)]);
}

/** The copied files that the checkout could not give again. git is told to ignore them, so it cannot say. */
export async function listEditedCopies(
  names: string[],
  checkout: string,
  worktree: string,
): Promise<string[]> {
  const found: string[] = [];
  for (const name of names) {
    const copy = path.join(worktree, name);
    const stats = await lstat(copy).catch(() => null);
    if (!stats) continue;
    const read = (file: string): Promise<string | null> =>
      stats.isSymbolicLink() ? readlink(file).catch(() => null) : contentHash(file);
    const isComparable = stats.isFile() || stats.isSymbolicLink();
    if (!isComparable || (await read(copy)) !== (await read(path.join(checkout, name)))) found.push(name);
  }
  return found;
}

/** Finds all the work that exists only in a run's worktree, or in git's records of it. It changes nothing. */
export async function inspect(parts: RunParts, run: Run, folder: string): Promise<Inspection> {
  const env = await runEnvironmentOf(parts, run.id);
  const checkout = { path: (await parts.projects.get(run.projectId)).path, env };
  // The records outlast a folder that was deleted by hand, and may be all that holds a commit.
  const records = await recordsOf(checkout, folder);
  const readable = records && existsSync(path.join(folder, '.git'));
  const found = [
    ...(await (readable
      ? uncommittedWork(parts, run.id, { path: folder, env })
      : filesIn(folder, 'unreadable'))),
    ...(await listEditedCopies(run.copiedFiles, checkout.path, folder)).map((name): Found => [
      'copies',
      name,
    ]),
    ...(records ? await strandedIn({ path: records, env }) : []),
  ];
  const losses = (Object.keys(LOSS_LABELS) as Loss['kind'][]).flatMap((kind) => {
    const items = [...new Set(found.flatMap(([of, item]) => (of === kind ? [item] : [])))];
    if (items.length === 0) return [];
    return { kind, items: items.slice(0, SHOWN), more: Math.max(0, items.length - SHOWN) };
  });
  // With the time of its last change, a confirmation does not outlast a resume either.
  const digest = createHash('sha256')
    .update(JSON.stringify([run.statusAt, found]))
    .digest('hex');
  return { losses, digest };
}

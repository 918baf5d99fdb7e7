import { existsSync } from 'node:fs';
import { mkdir, readFile, readlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type Checkout, git } from '../../git/git.ts';
import { indexEntries, listChanged, nameList } from '../../git/list-files.ts';
import { contentHash } from '../../worktrees/content-hash.ts';
import { backUpGeneratedFiles } from './back-up.ts';
import { runFolder, type RunParts } from '../parts.ts';
import { lstat, rename, rm } from '../../storage/native-fs.ts';

const AT_ONCE = 64;

/** A file as the set-up command or a check left it. It is no part of the run's work until someone changes or stages it. */
export interface Leftover {
  name: string;
  /** What the index had for it, or null if it is untracked. */
  entry: string | null;
  /** While this stays the same, the file need not be read. */
  stamp: string;
  content: string;
}

const recordFile = (parts: RunParts, runId: string): string =>
  path.join(runFolder(parts, runId), 'leftovers.json');

async function writeRecord(parts: RunParts, runId: string, files: Leftover[]): Promise<void> {
  const file = recordFile(parts, runId);
  await mkdir(path.dirname(file), { recursive: true });
  // Another process may be reading it.
  await writeFile(`${file}.new`, JSON.stringify(files));
  await rename(`${file}.new`, file);
}

/** Null for what cannot be compared later, such as a repository within the worktree. */
async function look(
  file: string,
  known?: Partial<Leftover>,
): Promise<Pick<Leftover, 'stamp' | 'content'> | null> {
  const stats = await lstat(file).catch(() => null);
  if (!stats) return { stamp: '', content: 'deleted' };
  const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
  if (stamp === known?.stamp) return { stamp, content: known.content! };
  const bytes = stats.isSymbolicLink() ? await readlink(file) : stats.isFile() && (await contentHash(file));
  return bytes ? { stamp, content: `${stats.mode} ${bytes}` } : null;
}

/** How the files are now, by name. */
async function lookAtAll(
  worktree: Checkout,
  files: (Partial<Leftover> & { name: string })[],
): Promise<Map<string, Leftover>> {
  const entries = await indexEntries(worktree);
  const found = new Map<string, Leftover>();
  for (let from = 0; from < files.length; from += AT_ONCE)
    await Promise.all(
      files.slice(from, from + AT_ONCE).map(async ({ name, ...known }) => {
        const now = await look(path.join(worktree.path, name), known);
        if (now) found.set(name, { name, entry: entries.get(name) ?? null, ...now });
      }),
    );
  return found;
}

/** The run's leftovers that are still as they were left, sorted by name. It writes nothing. */
export async function leftovers(parts: RunParts, runId: string, worktree: Checkout): Promise<Leftover[]> {
  const file = recordFile(parts, runId);
  if (!existsSync(file)) return [];
  const recorded = JSON.parse(await readFile(file, 'utf8')) as Leftover[];
  recorded.sort((first, second) => (first.name < second.name ? -1 : 1));
  const now = await lookAtAll(worktree, recorded);
  return recorded.flatMap(({ name, entry, content }) => {
    const found = now.get(name);
    return found?.entry === entry && found.content === content ? found : [];
  });
}

/** The files in a run's worktree that are not its work: those that were copied in, and its leftovers. */
export async function keptOut(parts: RunParts, runId: string, worktree: Checkout): Promise<string[]> {
  const left = await leftovers(parts, runId, worktree);
  return [...parts.store.get(runId).copiedFiles, ...left.map(({ name }) => name)];
}

/** Adds the files, as they are now, to the run's leftovers. Returns those that it could. */
export async function addLeftovers(
  parts: RunParts,
  runId: string,
  worktree: Checkout,
  names: string[],
): Promise<string[]> {
  if (names.length === 0) return [];
  const earlier = await leftovers(parts, runId, worktree);
  const added = await lookAtAll(
    worktree,
    names.map((name) => ({ name })),
  );
  await writeRecord(parts, runId, [...earlier.filter(({ name }) => !added.has(name)), ...added.values()]);
  return names.filter((name) => added.has(name));
}

/** Removes `files` from the run's leftovers, which makes them part of its work. */
export async function includeGeneratedFiles(
  parts: RunParts,
  runId: string,
  worktree: Checkout,
  files: Leftover[],
): Promise<void> {
  // Rewriting an index entry clears the stat data with which `hideLeftovers` made the file look unmodified.
  const input = nameList(files.flatMap(({ name, entry }) => (entry ? `${entry}\t${name}` : [])));
  if (input) await git(worktree, ['update-index', '-z', '--index-info'], { input });
  const included = new Set(files.map(({ name }) => name));
  const remaining = (await leftovers(parts, runId, worktree)).filter(({ name }) => !included.has(name));
  await writeRecord(parts, runId, remaining);
}

/** Backs up all of the run's leftovers before its worktree is removed, and returns the backup's path. */
export async function backUpLeftovers(
  parts: RunParts,
  runId: string,
  worktree: Checkout,
): Promise<string | null> {
  const names = (await leftovers(parts, runId, worktree)).map(({ name }) => name);
  return backUpGeneratedFiles(parts, runId, worktree, names);
}

/** Starts the run's record afresh, for a new worktree. */
export function forgetLeftovers(parts: RunParts, runId: string): Promise<void> {
  return rm(recordFile(parts, runId), { force: true });
}

/** Undoes the leftovers that a merge of `commit` may write to, since git would refuse it for them. */
export async function makeWayFor(
  parts: RunParts,
  runId: string,
  worktree: Checkout,
  commit: string,
): Promise<void> {
  const left = await leftovers(parts, runId, worktree);
  if (left.length === 0) return;
  const incoming = new Set(await listChanged(worktree, 'HEAD', commit));
  const inTheWay = left.filter(({ name }) => incoming.has(name));
  await backUpGeneratedFiles(
    parts,
    runId,
    worktree,
    inTheWay.map(({ name }) => name),
  );
  for (const { name, entry } of inTheWay)
    if (!entry) await rm(path.join(worktree.path, name), { force: true });
  const input = nameList(inTheWay.flatMap(({ name, entry }) => (entry ? name : [])));
  await git(worktree, ['checkout-index', '--force', '--index', '-z', '--stdin'], { input });
}

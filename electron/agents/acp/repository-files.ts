// Finds the files that configure an agent, in the worktree and in the user's checkout.
import { existsSync } from 'node:fs';
import { glob, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { git } from '../../git/git.ts';
import { leadsOut } from '../../storage/leads-out.ts';
import type { AgentLaunch } from '../agent.ts';

export interface RepositoryFile {
  /** Relative to the repository root, with forward slashes. */
  name: string;
  /** The absolute path, in the worktree or the checkout. */
  file: string;
}

/** The working directory and its ancestors up to the worktree root, root first, as relative POSIX paths. */
export function listConfigDirectories({ cwd, worktree }: Pick<AgentLaunch, 'cwd' | 'worktree'>): string[] {
  const segments = path.relative(worktree, cwd).split(path.sep).filter(Boolean);
  return ['', ...segments.map((_segment, index) => segments.slice(0, index + 1).join('/'))];
}

/** The files that match the glob `patterns` in `directory` of `root`, as sorted POSIX paths relative to `root`. */
export async function globFiles(root: string, directory: string, patterns: string[]): Promise<string[]> {
  const cwd = path.join(root, directory);
  const exclude = (entry: string): boolean => ['node_modules', '.git'].includes(path.basename(entry));
  const names: string[] = [];
  for await (const match of glob(patterns, { cwd, exclude })) {
    const file = path.resolve(cwd, match);
    const stats = await stat(file).catch(() => null);
    if (stats?.isFile()) names.push(path.relative(root, file).replaceAll(path.sep, '/'));
  }
  return names.sort();
}

/** The files that git tracks in `root` and that match `pathspecs`. */
export async function listTrackedFiles(
  root: string,
  env: NodeJS.ProcessEnv,
  pathspecs: string[],
): Promise<string[]> {
  // The login check runs outside a repository.
  if (pathspecs.length === 0 || !existsSync(path.join(root, '.git'))) return [];
  const { stdout } = await git({ path: root, env }, ['ls-files', '-z', '--', ...pathspecs]);
  return stdout.split('\0').filter(Boolean);
}

const toLiteralPathspec = (name: string): string => `:(literal)${name}`;

/**
 * The `names` in the worktree that an untrusted repository must not expose to the model: those that resolve
 * outside it, and symlinks to untracked files such as `.env`. With `trackedOnly`, also untracked regular files.
 */
export async function listUnsafeFiles(
  { worktree, env }: AgentLaunch,
  names: string[],
  trackedOnly = false,
): Promise<string[]> {
  const root = await realpath(worktree);
  const unsafe: string[] = [];
  const targets = new Map<string, string>();
  for (const name of names) {
    const file = await realpath(path.join(root, name)).catch(() => null);
    if (!file) continue;
    const target = path.relative(root, file).replaceAll(path.sep, '/');
    if (leadsOut(root, file)) unsafe.push(name);
    else if (trackedOnly || target !== name) targets.set(name, target);
  }
  const tracked = new Set(await listTrackedFiles(root, env, [...targets.values()].map(toLiteralPathspec)));
  return [...unsafe, ...[...targets].flatMap(([name, target]) => (tracked.has(target) ? [] : name))];
}

/**
 * The instruction and skill files that match `patterns` in `directories`: the worktree's, and those that exist
 * only in the checkout because git does not track them. Set `trackedOnly` if an untrusted repository chose `patterns`.
 */
export async function findRepositoryFiles(
  launch: AgentLaunch,
  directories: string[],
  patterns: string[],
  trackedOnly = false,
): Promise<RepositoryFile[]> {
  const { worktree, repository, env } = launch;
  const globAll = async (root: string): Promise<string[]> => [
    ...new Set((await Promise.all(directories.map((entry) => globFiles(root, entry, patterns)))).flat()),
  ];
  const [worktreeNames, checkoutNames] = await Promise.all([
    globAll(worktree),
    trackedOnly ? [] : globAll(repository.path),
  ]);
  const checkoutOnly = checkoutNames.filter(
    (name) =>
      !worktreeNames.includes(name) &&
      !name.startsWith('../') &&
      (repository.trusted || !leadsOut(repository.path, path.join(repository.path, name))),
  );
  const [unsafe, tracked] = await Promise.all([
    repository.trusted ? ([] as string[]) : listUnsafeFiles(launch, worktreeNames, trackedOnly),
    listTrackedFiles(repository.path, env, checkoutOnly.map(toLiteralPathspec)),
  ]);
  const locateFiles = (root: string, names: string[], omitted: string[]): RepositoryFile[] =>
    names.filter((name) => !omitted.includes(name)).map((name) => ({ name, file: path.join(root, name) }));
  return [
    ...locateFiles(worktree, worktreeNames, unsafe),
    ...locateFiles(repository.path, checkoutOnly, tracked),
  ];
}

/** The `names` whose content differs between the worktree and the checkout, ignoring line endings. */
export async function listDifferingFiles(
  { worktree, repository }: Pick<AgentLaunch, 'worktree' | 'repository'>,
  names: string[],
): Promise<string[]> {
  const readContent = (root: string, name: string): Promise<string | null> =>
    readFile(path.join(root, name), 'latin1').then(
      (content) => content.replaceAll('\r\n', '\n'),
      () => null,
    );
  const differing: string[] = [];
  for (const name of names)
    if ((await readContent(worktree, name)) !== (await readContent(repository.path, name)))
      differing.push(name);
  return differing;
}

/** `files` (text by file name) as a section of the system prompt. */
export function formatInstructionFiles(files: Iterable<[string, string]>): string {
  return [...files]
    .flatMap(([name, text]) => (text.trim() ? `# Instructions from ${name}\n\n${text.trim()}` : []))
    .join('\n\n');
}

import { type Checkout, git } from './git.ts';

/** Every file that git tracks, and so every file that a new worktree will have. */
export async function listFiles(checkout: Checkout): Promise<string[]> {
  const { stdout } = await git(checkout, ['ls-files', '-z']);
  return stdout.split('\0').filter(Boolean);
}

/** The untracked files that match glob patterns, whether or not the repository ignores them. */
export async function listUntracked(checkout: Checkout, patterns: string[]): Promise<string[]> {
  const wanted = patterns.map((pattern) => `:(glob)${pattern.replace(/^\.?\//, '')}`);
  const { stdout } = await git(checkout, ['ls-files', '-z', '--others', '--', ...wanted]);
  return stdout.split('\0').filter((name) => name && !name.endsWith('/'));
}

/** Each tracked file's mode, object and stage, as `git update-index --index-info` takes them. */
export async function indexEntries(checkout: Checkout): Promise<Map<string, string>> {
  const { stdout } = await git(checkout, ['ls-files', '-z', '--stage']);
  return new Map([...stdout.matchAll(/([^\t]+)\t([^\0]+)\0/g)].map(([, entry, name]) => [name!, entry!]));
}

/** The files that differ between two commits. */
export async function listChanged(checkout: Checkout, from: string, to: string): Promise<string[]> {
  const { stdout } = await git(checkout, ['diff-tree', '-r', '-z', '--name-only', from, to, '--']);
  return stdout.split('\0').filter(Boolean);
}

/** File names as the input of a git command that is given `-z --stdin`. */
export const nameList = (names: string[]): string => names.map((name) => `${name}\0`).join('');

const MAX_FILES_PER_DIRECTORY = 500;

/** `names`, with `DIRECTORY/` in place of the files of an untracked directory that holds many of them. */
export async function collapseLargeDirectories(worktree: Checkout, names: string[]): Promise<string[]> {
  if (names.length <= MAX_FILES_PER_DIRECTORY) return names;
  const { stdout } = await git(worktree, ['ls-files', '-z', '--others', '--directory', '--exclude-standard']);
  const directories = stdout.split('\0').filter((name) => name.endsWith('/'));
  const groups = Map.groupBy(names, (name) => directories.find((prefix) => name.startsWith(prefix)) ?? name);
  return [...groups].flatMap(([directory, files]) =>
    files.length > MAX_FILES_PER_DIRECTORY ? directory : files,
  );
}

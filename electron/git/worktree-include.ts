import path from 'node:path';
import { readText } from '../storage/text-file.ts';
import { type Checkout, git } from './git.ts';

export const WORKTREE_INCLUDE_FILE = '.worktreeinclude';

const splitNames = ({ stdout }: { stdout: string }): string[] => stdout.split('\0').filter(Boolean);

/** The patterns of the checkout's `.worktreeinclude`, in `.gitignore` syntax. */
export const readIncludePatterns = (checkout: Checkout): string[] =>
  readText(path.join(checkout.path, WORKTREE_INCLUDE_FILE))
    .split(/\r?\n/)
    .filter((line) => line.trim() && !line.startsWith('#'));

/**
 * The files that match `.worktreeinclude` and that git ignores. `nested` are those inside an ignored
 * directory, which count only if a pattern matches or names it: `.env` selects nothing in `node_modules`.
 */
export async function listIncludedFiles(checkout: Checkout): Promise<{ files: string[]; nested: string[] }> {
  const patterns = readIncludePatterns(checkout);
  if (patterns.length === 0) return { files: [], nested: [] };
  const listMatches = async (...flags: string[]): Promise<string[]> =>
    splitNames(await git(checkout, ['ls-files', '-z', '--others', '--ignored', ...flags]));
  const excludeFrom = `--exclude-from=${WORKTREE_INCLUDE_FILE}`;
  const [matches, collapsedMatches, ignoredEntries] = await Promise.all([
    listMatches(excludeFrom),
    listMatches(excludeFrom, '--directory'),
    listMatches('--exclude-standard', '--directory'),
  ]);
  const ignored = new Set(ignoredEntries);
  const segments = new Set(patterns.flatMap((pattern) => pattern.trim().split('/')));
  const selectedDirectories = ignoredEntries.filter(
    (entry) =>
      entry.endsWith('/') &&
      (collapsedMatches.some((match) => match.endsWith('/') && entry.startsWith(match)) ||
        segments.has(path.posix.basename(entry))),
  );
  const files = matches.filter((name) => !name.endsWith('/'));
  const nested = files.filter(
    (name) => !ignored.has(name) && selectedDirectories.some((directory) => name.startsWith(directory)),
  );
  return { files: files.filter((name) => ignored.has(name)), nested };
}

import { type Checkout, git } from './git.ts';
import { nameList } from './list-files.ts';
import { withTemporaryIndex } from './temporary-index.ts';

const DEFAULT_MARKER_SIZE = 7;
/** `=======` is omitted: alone, it is also a heading underline in Markdown, reStructuredText and docstrings. */
const MARKER_PREFIX = '^(<{7,}|>{7,}|[|]{7,})';
const MARKER_PATTERN = new RegExp(`${MARKER_PREFIX}( |\\r?$)`);
// Each flag overrides a setting or an attribute that would change the output. Lock files often have `-diff`.
const DIFF_FLAGS = `--text --no-ext-diff --no-textconv --no-color --no-relative --find-renames
  --ignore-submodules --unified=0 -G${MARKER_PREFIX}`.split(/\s+/);

/** The `conflict-marker-size` attribute of each file, in `commit` or else in the working tree. */
async function readMarkerSizes(checkout: Checkout, files: string[], commit?: string): Promise<number[]> {
  const readSizes = async (index?: string): Promise<number[]> => {
    const args = ['check-attr', ...(index ? ['--cached'] : []), '-z', '--stdin', 'conflict-marker-size'];
    const fields = (await git(checkout, args, { index, input: nameList(files) })).stdout.split('\0');
    return files.map((_file, fileIndex) => Number(fields[fileIndex * 3 + 2]) || DEFAULT_MARKER_SIZE);
  };
  // `check-attr --source` needs git 2.40.
  return commit ? withTemporaryIndex(checkout, commit, readSizes) : readSizes();
}

/**
 * The files with conflict markers that `baseCommit` lacks, in `commit` or else in the working tree.
 * Markers that were only moved, within a file or to another, are not new.
 */
export async function findNewConflictMarkers(
  checkout: Checkout,
  baseCommit: string,
  commit?: string,
): Promise<string[]> {
  const runDiff = async (flags: string[]): Promise<string> =>
    (await git(checkout, ['diff', ...DIFF_FLAGS, ...flags, baseCommit, ...(commit ? [commit] : []), '--']))
      .stdout;
  const files = (await runDiff(['--name-only', '-z'])).split('\0').filter(Boolean);
  if (files.length === 0) return [];
  const [patch, markerSizes] = await Promise.all([runDiff([]), readMarkerSizes(checkout, files, commit)]);
  // Only LF ends a line of a patch. A type change prints two sections with one header.
  const sections = Map.groupBy(
    `\n${patch}`.split('\ndiff --git ').slice(1),
    (text) => text.split('\n', 1)[0],
  );
  const markersByFile = [...sections.values()].map((texts) =>
    texts.flatMap((text) => text.split('\n')).filter((line) => MARKER_PATTERN.test(line.slice(1))),
  );
  const removed = markersByFile
    .flat()
    .flatMap((line) => (line.startsWith('-') ? line.slice(1).trimEnd() : []));
  return files.filter((_file, fileIndex) => {
    const added = (markersByFile[fileIndex] ?? []).filter((line) => {
      if (!line.startsWith('+')) return false;
      const removedIndex = removed.indexOf(line.slice(1).trimEnd());
      if (removedIndex >= 0) removed.splice(removedIndex, 1);
      return removedIndex < 0 && MARKER_PATTERN.exec(line.slice(1))![1]!.length === markerSizes[fileIndex];
    });
    return added.length > 0;
  });
}

import { mkdir, mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { counted } from '../../../shared/counted.ts';
import type { Checkout } from '../../git/git.ts';
import { collapseLargeDirectories } from '../../git/list-files.ts';
import { cp, lstat } from '../../storage/native-fs.ts';
import { runFolder, type RunParts } from '../parts.ts';

/**
 * Copies generated files that are about to be deleted into the run's directory, because an edit that the
 * user saved while a command ran is indistinguishable from the command's output. Large untracked
 * directories, such as installed dependencies, are skipped. Returns the backup's path.
 */
export async function backUpGeneratedFiles(
  parts: RunParts,
  runId: string,
  worktree: Checkout,
  files: string[],
): Promise<string | null> {
  const names: string[] = [];
  for (const name of await collapseLargeDirectories(worktree, files))
    if (!name.endsWith('/') && (await lstat(path.join(worktree.path, name)).catch(() => null)))
      names.push(name);
  if (names.length === 0) return null;
  await mkdir(runFolder(parts, runId), { recursive: true });
  const directory = await mkdtemp(path.join(runFolder(parts, runId), 'excluded-'));
  for (const name of names)
    await cp(path.join(worktree.path, name), path.join(directory, name), { verbatimSymlinks: true });
  const text = `Saved ${counted(names.length, 'excluded file')} from the worktree in ${directory}.`;
  parts.transcripts.write(runId, { type: 'note', text });
  return directory;
}

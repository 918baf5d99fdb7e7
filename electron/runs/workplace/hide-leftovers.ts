import { mkdir, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { exactPattern, writeExcludes } from '../../git/excludes.ts';
import { git } from '../../git/git.ts';
import { collapseLargeDirectories, nameList } from '../../git/list-files.ts';
import { gitSettings } from '../../git/settings.ts';
import type { Job } from '../parts.ts';
import { type Leftover, leftovers } from './leftovers.ts';
import type { Workplace } from './workplace.ts';
import { lstat } from '../../storage/native-fs.ts';

/** git starts a program for each tracked file that is hidden. */
const MOST_ONE_BY_ONE = 500;
/** git does not trust the times of a file that is as new as its index. */
const OLD_ENOUGH_MS = 2_000;

/**
 * Has the index note each file's present size and times against its committed content. Unlike with
 * `--assume-unchanged`, git sees the file as changed again as soon as anything writes to it.
 */
async function passForUnchanged(workplace: Workplace, tracked: Leftover[]): Promise<void> {
  const old = new Date(Date.now() - OLD_ENOUGH_MS);
  for (const { name } of tracked) {
    const file = path.join(workplace.path, name);
    const stats = await lstat(file).catch(() => null);
    if (stats?.isFile() && stats.mtime > old) await utimes(file, old, old);
  }
  const attributes = path.join(workplace.scratch, 'attributes');
  await writeFile(
    attributes,
    tracked.map(({ name }) => `${JSON.stringify(exactPattern(name))} filter=leftover\n`),
  );
  // Entered afresh they have no size, so the refresh reads them, through a filter that gives what is committed.
  const input = nameList(tracked.map(({ name, entry }) => `${entry}\t${name}`));
  await git(workplace, ['update-index', '-z', '--index-info'], { input });
  await git(workplace, ['update-index', '-q', '--unmerged', '--refresh'], {
    settings: { 'core.attributesFile': attributes, 'filter.leftover.clean': 'git cat-file blob :0:%f' },
  });
}

/**
 * The workplace for an agent's turn, in which `git add -A` passes over the run's leftovers. Rolecall's
 * own git does not ignore them, so it finds those that the agent goes on to change.
 */
export async function hideLeftovers(job: Job, workplace: Workplace): Promise<Workplace> {
  const left = await leftovers(job, job.runId, workplace);
  if (left.length === 0) return workplace;
  await mkdir(workplace.scratch, { recursive: true });
  const tracked = left.filter(({ entry }) => entry).slice(0, MOST_ONE_BY_ONE);
  if (tracked.length > 0) await passForUnchanged(workplace, tracked);
  const excludes = path.join(workplace.scratch, 'excludes');
  const untracked = left.flatMap(({ name, entry }) => (entry ? [] : name));
  await writeExcludes(workplace, await collapseLargeDirectories(workplace, untracked), excludes);
  const { env } = workplace;
  return { ...workplace, env: { ...env, ...gitSettings(env, { 'core.excludesFile': excludes }) } };
}

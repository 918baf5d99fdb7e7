import path from 'node:path';
import { counted } from '../../../shared/counted.ts';
import { git } from '../../git/git.ts';
import { nameList } from '../../git/list-files.ts';
import { listUncommitted } from '../../git/uncommitted.ts';
import type { Job } from '../parts.ts';
import { addLeftovers, leftovers } from './leftovers.ts';
import type { Workplace } from './workplace.ts';
import { lstat, rm } from '../../storage/native-fs.ts';

const MOST_NAMED = 5;
const MOST_SAVED = 1_000;
const LARGEST_SAVED = 1_000_000;

type Writer = 'set-up' | 'checks';

/** An edit that the user saves while a command runs cannot be told from the command's, so git is given a copy. */
async function saveCopies(workplace: Workplace, names: string[]): Promise<string | null> {
  const small: string[] = [];
  for (const name of names.length <= MOST_SAVED ? names : []) {
    const stats = await lstat(path.join(workplace.path, name)).catch(() => null);
    if (stats && stats.size <= LARGEST_SAVED) small.push(name);
  }
  if (small.length === 0) return null;
  const index = path.join(workplace.scratch, 'leftovers.index');
  await rm(index, { force: true });
  await git(workplace, ['update-index', '--add', '-z', '--stdin'], { index, input: nameList(small) });
  return (await git(workplace, ['write-tree'], { index })).stdout;
}

async function tell(job: Job, workplace: Workplace, writer: Writer, names: string[]): Promise<void> {
  const more = names.length > MOST_NAMED ? ` and ${counted(names.length - MOST_NAMED, 'other file')}` : '';
  const saved = await saveCopies(workplace, names);
  job.recorder.note(
    `${writer === 'set-up' ? 'The set-up command changed' : 'The checks wrote'} ${names.slice(0, MOST_NAMED).join(', ')}${more}. That is left out of the run’s work, unless you include it under Changes or with “rolecall runs include”.` +
      (saved ? ` For a copy: git show ${saved.slice(0, 12)}:FILE` : ''),
  );
}

/** Runs the project's commands, and makes leftovers of what they write. */
export async function leavingOut<Result>(
  job: Job,
  workplace: Workplace,
  writer: Writer,
  commands: () => Promise<Result>,
): Promise<Result> {
  const { runId } = job;
  const known = new Set((await leftovers(job, runId, workplace)).map(({ name }) => name));
  const work = (await listUncommitted(workplace, [...known])).map(({ name }) => name);
  return commands().finally(async () => {
    // What a check does to a tracked file may follow from the work, as a lock file follows a new dependency.
    const names = (await listUncommitted(workplace, work))
      .filter(({ tracked }) => writer === 'set-up' || !tracked)
      .map(({ name }) => name);
    const fresh = (await addLeftovers(job, runId, workplace, names)).filter((name) => !known.has(name));
    if (fresh.length > 0) await tell(job, workplace, writer, fresh);
  });
}

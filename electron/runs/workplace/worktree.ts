import { existsSync } from 'node:fs';
import path from 'node:path';
import { counted } from '../../../shared/counted.ts';
import { report } from '../../../shared/problem.ts';
import type { Run } from '../../../shared/run.ts';
import {
  deleteUnmovedBranch,
  getRemoteCommit,
  listBranches,
  listTakenBranchNames,
} from '../../git/branches.ts';
import type { Checkout } from '../../git/git.ts';
import { progressSince } from '../../git/progress.ts';
import { checkOutSubmodules } from '../../git/submodules.ts';
import { addWorktree, removeWorktree } from '../../git/worktree.ts';
import { readIncludePatterns } from '../../git/worktree-include.ts';
import { together } from '../../processes/together.ts';
import { keepReserve } from '../../storage/reserve.ts';
import { createMissingBranchError, followRenames } from '../../worktrees/follow-renames.ts';
import { assertUnlocked } from '../../worktrees/lock.ts';
import { locateBase } from './base.ts';
import { branchName, hyphenate } from './branch-name.ts';
import { copyFiles } from './copy-files.ts';
import { backUpLeftovers, forgetLeftovers, keptOut } from './leftovers.ts';
import { refreshBase } from './refresh-base.ts';
import type { Job, RunParts } from '../parts.ts';
import { holdsAgentsCode } from '../store.ts';
import { excludesFile, runEnvironmentOf, worktreeOf } from './workplace.ts';

/** What making a worktree takes of a job. An update makes one for a run that is not live. */
type Making = Omit<Job, 'requests' | 'attended'>;

/** Fetches the base, and has `add` make the run's branch on it under a name that is free. */
async function makeBranch(
  job: Making,
  checkout: Checkout,
  add: (branch: string, at: string) => Promise<boolean>,
): Promise<void> {
  const { store, runId } = job;
  const run = store.get(runId);
  const { base, branches } = await refreshBase(job, checkout);
  const baseSource = locateBase(branches, base.name);
  const remoteTip = baseSource && getRemoteCommit(branches, baseSource);
  if (remoteTip) store.updateLaunch(runId, { remoteBaseTips: [remoteTip] });
  const taken = listTakenBranchNames(branches);
  for (;;) {
    const branch = branchName(run.issue, taken);
    // Recorded first, so that a crash leaves no branch that belongs to no run.
    store.update(runId, { branch, base });
    if (await add(branch, base.commit)) return;
    taken.push(branch);
  }
}

/** Gives the run a worktree on its branch, with submodules and copied files, unless it has one. */
export async function checkOutWorktree(
  job: Making,
  { trusted, copy }: { trusted: boolean; copy: string[] },
): Promise<void> {
  const { store, runId, projects, recorder, signal } = job;
  const [run, launch] = [await followRenames(job, runId), store.launch(runId)];
  if (launch.worktree !== 'none' && run.worktree && existsSync(run.worktree)) return;

  const checkout = await projects.checkout(run.projectId);
  // It is half made, or was deleted by hand. Nobody has worked in what is left of it.
  if (run.worktree) {
    await assertUnlocked(checkout, run.worktree);
    await removeWorktree(checkout, run.worktree);
  }
  if (run.branch) await forgetLeftovers(job, runId);
  if (run.branch && !(await listBranches(checkout)).local.has(run.branch))
    throw createMissingBranchError(run);
  const worktree = path.join(
    job.folders.data,
    'worktrees',
    hyphenate(`${path.basename(checkout.path)} ${run.issue.key} ${runId}`),
  );
  // On a branch that the agent has committed to, a hook could be the agent's own code.
  const hooks = trusted && !holdsAgentsCode(launch);
  const add = async (branch: string, at?: string): Promise<boolean> => {
    store.updateLaunch(runId, { worktree: 'none' });
    store.update(runId, { worktree });
    const repository = { path: checkout.path, env: await runEnvironmentOf(job, runId) };
    return addWorktree(repository, worktree, { branch, at }, { hooks, signal });
  };
  await together([
    keepReserve(job.folders.data),
    run.branch ? add(run.branch) : makeBranch(job, checkout, add),
  ]);
  await checkOutSubmodules({ ...checkout, path: worktree }, signal).catch((error: unknown) => {
    signal.throwIfAborted();
    recorder.note(`The submodules are not all there. ${report(error).message}`);
  });
  if (copy.length > 0 || (trusted && readIncludePatterns(checkout).length > 0)) {
    const copiedFiles = await copyFiles(checkout, copy, worktree, excludesFile(job, runId));
    // One from an earlier worktree may be in a commit, which must still not be pushed.
    store.update(runId, { copiedFiles: [...new Set([...run.copiedFiles, ...copiedFiles])] });
    if (copiedFiles.length > 0)
      recorder.note(
        `Copied ${copiedFiles.length > 5 ? counted(copiedFiles.length, 'file') : copiedFiles.join(', ')} from your checkout.`,
      );
  }
  store.updateLaunch(runId, { worktree: 'checked-out' });
}

/** Removes the worktree and branch of a run whose agent never acted, unless something has been done in them. */
export async function removeIfUntouched(
  parts: RunParts,
  { id, projectId, worktree, branch, base, epic }: Run,
): Promise<void> {
  const launch = parts.store.launch(id);
  if (!branch || launch.conversation || launch.handedOver || epic?.tasks.some(({ runId }) => runId)) return;
  const checkout = await parts.projects.checkout(projectId);
  if (worktree) await assertUnlocked(checkout, worktree);
  if (launch.worktree !== 'none') {
    const place = await worktreeOf(parts, id);
    const { commits, uncommittedFiles } = await progressSince(
      place,
      base.commit,
      await keptOut(parts, id, place),
    );
    if (commits + uncommittedFiles > 0) return;
    await backUpLeftovers(parts, id, place);
  }
  if (worktree) await removeWorktree(checkout, worktree);
  await deleteUnmovedBranch(checkout, branch, base.commit);
  await forgetLeftovers(parts, id);
  parts.store.update(id, { branch: null, worktree: null, copiedFiles: [] });
}

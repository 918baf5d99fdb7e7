import { existsSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import { prepareFollowUp } from '../../delivery/follow-up.ts';
import { WORKTREE_INCLUDE_FILE } from '../../git/worktree-include.ts';
import { runSetUp } from './commands.ts';
import type { Job, Steps } from '../parts.ts';
import { holdsAgentsCode } from '../store.ts';
import { isTrusted, type Workplace } from './workplace.ts';
import { checkOutWorktree } from './worktree.ts';

/** The project's settings, as far as they take effect in this run. */
async function stepsOf(job: Job, trusted: boolean): Promise<Steps> {
  const { projectId } = job.store.get(job.runId);
  const { copy, setup, checks, unknown } = await job.settings.project(projectId);
  if (unknown.length > 0)
    job.recorder.note(
      `.rolecall/settings.json has settings that mean nothing to Rolecall: ${unknown.join(', ')}.`,
    );
  if (trusted) return { copy, setup, checks };
  const includeFile = path.join((await job.projects.get(projectId)).path, WORKTREE_INCLUDE_FILE);
  if (setup || copy.length + checks.length > 0 || existsSync(includeFile))
    job.recorder.note(
      'The repository is not trusted, so its files to copy, set-up command and checks are left out. Trust it in Settings, or with --trust.',
    );
  return { copy: [], setup: '', checks: [] };
}

/** Brings the run's worktree to where an agent can work in it, from however far it had got. */
export async function prepare(job: Job, workplace: () => Promise<Workplace>): Promise<Steps> {
  const { store, runId } = job;
  const trusted = await isTrusted(job, runId);
  const steps = await stepsOf(job, trusted);
  await checkOutWorktree(job, { trusted, copy: steps.copy });
  await prepareFollowUp(job);
  const launch = store.launch(runId);
  if (launch.worktree === 'ready') return steps;
  if (steps.setup) {
    const result = await runSetUp(job, await workplace(), {
      command: steps.setup,
      agentsCode: holdsAgentsCode(launch),
    });
    // It was denied. A resume asks again.
    if (!result) return steps;
    if (!result.passed)
      throw new Problem(
        `The set-up command failed: ${steps.setup}`,
        'Its output is in the transcript. Correct it in Settings, then resume the run.',
      );
  }
  store.updateLaunch(runId, { worktree: 'ready', mergedSinceSetUp: false });
  return steps;
}

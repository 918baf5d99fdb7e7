import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { ExecutionMode } from '../../../shared/persona.ts';
import { Problem } from '../../../shared/problem.ts';
import { openDisplay } from '../../displays/display.ts';
import { getGitDirectory } from '../../git/directories.ts';
import { type Checkout, folderGone, getNoHooksSettings, getPlatformSettings } from '../../git/git.ts';
import { guardShellStartup } from '../../processes/shell-startup.ts';
import { sweep } from '../../processes/sweep.ts';
import { runEnvironment, TRACKER_TOKENS } from './environment.ts';
import { type Job, runFolder, type RunParts, scratchFolder } from '../parts.ts';
import { rm } from '../../storage/native-fs.ts';

/** Where a live run's processes work: its worktree, with the environment and display that they all get. */
export interface Workplace extends Checkout {
  scratch: string;
}

export const excludesFile = (parts: RunParts, runId: string): string =>
  path.join(runFolder(parts, runId), 'excludes');

export async function secretVariables({ issues }: RunParts): Promise<string[]> {
  return [...TRACKER_TOKENS, ...(await issues.secretVariables())];
}

/** Whether the repository's own hooks and commands take effect in a run. */
export async function isTrusted({ store, projects }: RunParts, runId: string): Promise<boolean> {
  const { projectId, trust } = store.launch(runId).request;
  return trust === true || (await projects.get(projectId)).trusted;
}

/** What a run may do without asking. */
export async function allowedRules({ store, rules }: RunParts, runId: string): Promise<string[]> {
  const { projectId, allow = [] } = store.launch(runId).request;
  return [...(await rules.list(projectId)), ...allow];
}

/** The environment for anything that may run the agent's code: it has no tracker token, and it carries the run's marker. */
export async function runEnvironmentOf(parts: RunParts, runId: string): Promise<NodeJS.ProcessEnv> {
  const { executionMode, copiedFiles, projectId } = parts.store.get(runId);
  const checkout = await parts.projects.checkout(projectId);
  const secrets = await secretVariables(parts);
  const env = runEnvironment(checkout.env, {
    marker: parts.store.launch(runId).marker,
    mode: executionMode,
    secretVariables: secrets,
    git: {
      ...getPlatformSettings(process.platform),
      ...(!(await isTrusted(parts, runId)) && (await getNoHooksSettings(checkout))),
      ...(copiedFiles.length > 0 && { 'core.excludesFile': excludesFile(parts, runId) }),
    },
  });
  return guardShellStartup(env, parts.folders.data, secrets);
}

/** A run's worktree, for git calls in it. */
export async function worktreeOf(parts: RunParts, runId: string): Promise<Checkout> {
  const { worktree, projectId } = parts.store.get(runId);
  const repository = (await parts.projects.get(projectId)).path;
  // Without it git cannot work in the worktree, and an agent there could commit nothing.
  if (!existsSync(repository)) throw folderGone(repository);
  if (!worktree || !existsSync(path.join(worktree, '.git')))
    throw new Problem('This run’s worktree is gone.', 'Resume the run to make it again from its branch.');
  if (!existsSync(getGitDirectory(worktree)))
    throw new Problem(
      `The repository at ${repository} has no record of worktree ${worktree}, as happens when it is cloned again. The worktree’s files are intact.`,
      `Move the previous clone back to ${repository}. Or copy the files that you need, then run “rolecall runs clean ${runId} --force” and “rolecall runs retry ${runId}”.`,
    );
  return { path: worktree, env: await runEnvironmentOf(parts, runId) };
}

/** Makes the function that gives a live run's display. A display is started once, however often the persona changes. */
export function displayOpener(job: Job): () => Promise<NodeJS.ProcessEnv> {
  const { store, runId } = job;
  const opened = new Map<ExecutionMode, Promise<NodeJS.ProcessEnv>>();
  const open = async (mode: ExecutionMode): Promise<NodeJS.ProcessEnv> => {
    const folder = scratchFolder(job, runId);
    // Without a wait, so that the display, which takes longer than a small checkout, is started ahead of git.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openDisplay({
      mode,
      env: await runEnvironmentOf(job, runId),
      folder,
      claim: (privateDisplay) => store.update(runId, { privateDisplay }),
      borrow: (borrowedDisplay) => store.update(runId, { borrowedDisplay }),
      isClaimed: (display) =>
        store.live().some(({ run }) => run.id !== runId && run.privateDisplay === display),
    });
  };
  return () => {
    const mode = store.get(runId).executionMode;
    if (!opened.has(mode)) opened.set(mode, open(mode));
    return opened.get(mode)!;
  };
}

/** Ends every process of the run, its display among them, and removes the files that only they needed. */
export async function closeWorkplace(parts: RunParts, runId: string): Promise<void> {
  await sweep(parts.store.launch(runId).marker);
  // A check may leave read-only folders there, which must not keep the run from ending.
  await rm(scratchFolder(parts, runId), { recursive: true, force: true }).catch(() => {});
}

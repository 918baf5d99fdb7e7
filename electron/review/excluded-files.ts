import { existsSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '../../shared/problem.ts';
import type { ExcludedFile } from '../../shared/excluded-files.ts';
import { reconcile } from '../delivery/work.ts';
import type { Checkout } from '../git/git.ts';
import { listHiddenEdits } from '../git/hidden-edits.ts';
import { collapseLargeDirectories } from '../git/list-files.ts';
import { unpushedSubmodules } from '../git/submodules.ts';
import type { RunParts } from '../runs/parts.ts';
import { includeGeneratedFiles, leftovers } from '../runs/workplace/leftovers.ts';
import { worktreeOf } from '../runs/workplace/workplace.ts';
import { followRenames } from '../worktrees/follow-renames.ts';
import { holding } from '../worktrees/hold.ts';
import { listEditedCopies } from '../worktrees/losses.ts';

async function findWorktree(parts: RunParts, runId: string): Promise<Checkout | null> {
  const { worktree } = await followRenames(parts, runId);
  const exists = worktree && parts.store.launch(runId).worktree !== 'none';
  return exists && existsSync(path.join(worktree, '.git')) ? worktreeOf(parts, runId) : null;
}

async function listSubmodules(parts: RunParts, runId: string): Promise<ExcludedFile[]> {
  const worktree = await findWorktree(parts, runId);
  if (!worktree) return [];
  const names = await unpushedSubmodules(worktree, parts.store.get(runId).base.commit);
  return names.map((name) => ({ path: name, reason: 'submodule', worktree: worktree.path }));
}

/** The changes in a run's worktree, and in the submodules of an epic's tasks, that a push omits. Ignored files are not listed. */
export async function listExcludedFiles(parts: RunParts, runId: string): Promise<ExcludedFile[]> {
  const { projectId, copiedFiles, epic } = parts.store.get(runId);
  const files = await listSubmodules(parts, runId);
  for (const task of epic?.tasks ?? [])
    if (task.runId)
      for (const file of await listSubmodules(parts, task.runId)) files.push({ ...file, task: task.title });
  const worktree = await findWorktree(parts, runId);
  if (!worktree) return files;
  const generated = (await leftovers(parts, runId, worktree)).map(({ name }) => name);
  const copied = await listEditedCopies(
    copiedFiles,
    (await parts.projects.get(projectId)).path,
    worktree.path,
  );
  const describe = (reason: ExcludedFile['reason'], names: string[]): ExcludedFile[] =>
    names.map((name) => ({ path: name, reason, worktree: worktree.path }));
  return [
    ...files,
    ...describe('copied', copied),
    ...describe('hidden', await listHiddenEdits(worktree)),
    ...describe('generated', await collapseLargeDirectories(worktree, generated)),
  ];
}

/** Makes the generated files at or under `paths` part of an ended run's work, and returns their names. */
export function includeFiles(parts: RunParts, runId: string, paths: string[]): Promise<string[]> {
  return holding(parts, runId, 'being updated', async () => {
    await followRenames(parts, runId);
    const worktree = await worktreeOf(parts, runId);
    const generated = await leftovers(parts, runId, worktree);
    const selected = paths.flatMap((requested) => {
      const prefix = path.posix.normalize(`${requested.replaceAll(path.sep, '/')}/`);
      const matches = generated.filter(({ name }) => prefix === './' || `${name}/`.startsWith(prefix));
      if (matches.length > 0) return matches;
      throw new Problem(
        `${requested} is not a file that the set-up command or checks of run ${runId} wrote.`,
        `“rolecall runs diff ${runId} --stat” lists the excluded files, and how to include each.`,
      );
    });
    const files = [...new Set(selected)];
    await includeGeneratedFiles(parts, runId, worktree, files);
    await reconcile(parts, runId);
    parts.changes.announce('review');
    return files.map(({ name }) => name);
  });
}

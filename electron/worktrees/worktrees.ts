import { existsSync } from 'node:fs';
import { lstat } from 'node:fs/promises';
import path from 'node:path';
import { Problem, problemText, report } from '../../shared/problem.ts';
import { isLive, type Run } from '../../shared/run.ts';
import type { Cleaning, Inspection, OpenTarget, Swept } from '../../shared/worktree.ts';
import { removeWorktree } from '../git/worktree.ts';
import { oneAtATime } from '../processes/one-at-a-time.ts';
import type { RunParts } from '../runs/parts.ts';
import type { Runs } from '../runs/runs.ts';
import { backUpLeftovers } from '../runs/workplace/leftovers.ts';
import { runEnvironmentOf } from '../runs/workplace/workplace.ts';
import { spendReserve } from '../storage/reserve.ts';
import { diskUse } from './disk-use.ts';
import { followRenames } from './follow-renames.ts';
import { holding, refuseIfBusy } from './hold.ts';
import { assertUnlocked, WorktreeLockedError } from './lock.ts';
import { inspect } from './losses.ts';

export interface CleanOptions {
  /** The digest of the losses that the user has seen and accepted. */
  confirmed?: string;
  /** Accepts whatever would be lost. */
  force?: boolean;
  dryRun?: boolean;
}

/** Measures, opens and removes the worktrees of runs. */
export class Worktrees {
  readonly #parts: RunParts;
  readonly #runs: Runs;
  readonly #inTurn = oneAtATime();

  constructor(parts: RunParts, runs: Runs) {
    this.#parts = parts;
    this.#runs = runs;
  }

  /** The project's runs that have a worktree, newest first. */
  async list(projectId: number): Promise<Run[]> {
    return (await this.#runs.list(projectId)).filter((run) => run.worktree);
  }

  /** Those of them that are not live. */
  async ended(projectId: number): Promise<Run[]> {
    return (await this.list(projectId)).filter((run) => !isLive(run.status));
  }

  /** The bytes that a run's worktree takes on disk, or null if it is not there. */
  size(runId: string): Promise<number | null> {
    // One at a time, since every other file operation waits for the same few threads.
    return this.#inTurn(async () => {
      const { worktree } = this.#parts.store.get(runId);
      return worktree ? diskUse(worktree) : null;
    });
  }

  /** What removing the run's worktree would lose. */
  async inspect(runId: string): Promise<Inspection> {
    await this.#runs.get(runId);
    refuseIfBusy(this.#parts, runId);
    const run = await followRenames(this.#parts, runId);
    return inspect(this.#parts, run, await this.#ownFolder(run));
  }

  /** Removes a run's worktree if nothing is lost with it, or if the user accepts what is. The branch stays. */
  async clean(runId: string, { confirmed, force, dryRun }: CleanOptions = {}): Promise<Cleaning> {
    const { store, projects, folders } = this.#parts;
    await spendReserve(folders.data);
    await this.#runs.get(runId);
    return holding(this.#parts, runId, 'being cleaned up', async () => {
      const run = await followRenames(this.#parts, runId);
      const folder = await this.#ownFolder(run);
      const found = await inspect(this.#parts, run, folder);
      const removed = found.losses.length === 0 || force === true || confirmed === found.digest;
      let backupDirectory: string | null = null;
      if (removed && !dryRun) {
        const worktree = { path: folder, env: await runEnvironmentOf(this.#parts, runId) };
        const isReadable = existsSync(folder) && !found.losses.some(({ kind }) => kind === 'unreadable');
        // `force` must free a full disk, on which the backup fails.
        if (isReadable)
          backupDirectory = await backUpLeftovers(this.#parts, runId, worktree).catch((error: unknown) => {
            if (force) return null;
            throw new Problem(
              `The excluded files of run ${runId} could not be backed up: ${report(error).message}`,
              `“rolecall runs clean ${runId} --force” removes the worktree without a backup.`,
            );
          });
        const checkout = await projects.checkout(run.projectId);
        // Recorded first, so that after a crash a resume does not work in half a worktree.
        store.updateLaunch(runId, { worktree: 'none' });
        await removeWorktree(checkout, folder);
        store.update(runId, { worktree: null });
      }
      return { ...found, removed, ...(backupDirectory && { backupDirectory }) };
    });
  }

  /** Cleans up several runs. One that fails does not hold up the others. */
  async cleanEach(runs: Run[], options: Omit<CleanOptions, 'confirmed'> = {}): Promise<Swept[]> {
    const swept: Swept[] = [];
    for (const { id: runId, worktree, branch } of runs) {
      const result = await this.clean(runId, options).then(
        ({ removed, losses, backupDirectory }) => ({ removed, losses, backupDirectory, problem: null }),
        (error: unknown) => ({
          removed: false,
          losses: [],
          problem: problemText(report(error)),
          ...(error instanceof WorktreeLockedError && { locked: true }),
        }),
      );
      swept.push({ runId, worktree, branch, ...result });
    }
    return swept;
  }

  /** Opens the worktree in the user's editor or file manager, or the conversation in a new terminal. */
  async open(runId: string, target: OpenTarget): Promise<void> {
    await this.#runs.get(runId);
    await followRenames(this.#parts, runId);
    await (await import('./open.ts')).open(this.#parts, runId, target);
  }

  /** Goes on with the conversation in this process's terminal, and returns the agent's exit code. */
  async continueHere(runId: string): Promise<number> {
    await this.#runs.get(runId);
    await followRenames(this.#parts, runId);
    return (await import('./terminal.ts')).continueHere(this.#parts, runId);
  }

  /** The run's worktree, provided that it is a folder which Rolecall made and that it is not locked. */
  async #ownFolder({ id, projectId, worktree }: Run): Promise<string> {
    if (!worktree) throw new Problem(`Run ${id} has no worktree.`);
    const home = path.join(this.#parts.folders.data, 'worktrees');
    const fix = 'Rolecall removes only folders that it made. Remove this one yourself.';
    if (path.dirname(path.resolve(worktree)) !== home)
      throw new Problem(`${worktree} is not in ${home}.`, fix);
    for (const folder of [home, worktree])
      if ((await lstat(folder).catch(() => null))?.isSymbolicLink())
        throw new Problem(`${folder} is a symbolic link.`, fix);
    await assertUnlocked(await this.#parts.projects.checkout(projectId), worktree);
    return worktree;
  }
}

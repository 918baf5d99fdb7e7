import { existsSync, mkdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { RebaseReason } from '../../shared/delivery.ts';
import type { Run } from '../../shared/run.ts';
import { isAncestor, listCommits } from '../git/branches.ts';
import { type Checkout, git } from '../git/git.ts';
import { isRebasing } from '../git/merge.ts';
import { runFolder, type RunParts } from '../runs/parts.ts';
import { worktreeOf } from '../runs/workplace/workplace.ts';
import { writeText } from '../storage/text-file.ts';

/** A rebase that has started. The agent may finish or abort it, or a crash may interrupt it. */
export interface PendingRebase {
  reason: RebaseReason;
  previousBase: Run['base'];
  onto: Run['base'];
  previousTip: string;
  mergedCommit: string | null;
  /** For `cherry-pick`: the remote branch's tip, and the commits of it that are applied. */
  picked?: { remoteTip: string; commits: string[] };
}

interface RebaseRecord {
  pending?: PendingRebase;
  /** The former tips of the branch. A push may overwrite these commits on the remote, and no others. */
  replacedCommits: string[];
}

const getRecordPath = (parts: RunParts, runId: string): string =>
  path.join(runFolder(parts, runId), 'rebase.json');

export async function readRebaseRecord(parts: RunParts, runId: string): Promise<RebaseRecord> {
  const file = getRecordPath(parts, runId);
  return existsSync(file)
    ? (JSON.parse(await readFile(file, 'utf8')) as RebaseRecord)
    : { replacedCommits: [] };
}

export function writeRebaseRecord(parts: RunParts, runId: string, record: RebaseRecord): void {
  mkdirSync(runFolder(parts, runId), { recursive: true });
  writeText(getRecordPath(parts, runId), JSON.stringify(record));
}

/** Whether `range` has a copy of each of `commits`. A cherry-pick keeps the author, date and subject, even after a conflict. */
async function hasCopies(checkout: Checkout, range: string, commits: string[]): Promise<boolean> {
  const format = ['--no-commit-header', '--format=%ae %at %s'];
  const copies = await listCommits(checkout, [range], format);
  const originals = await listCommits(checkout, commits, [...format, '--no-walk']);
  return originals.every((original) => {
    const index = copies.indexOf(original);
    return index >= 0 && copies.splice(index, 1).length > 0;
  });
}

/**
 * Records the result of a pending rebase that is no longer in progress: the new base, or the previous one if it was aborted.
 * `isComplete` says that git finished it without stopping, in which case it may have dropped empty commits.
 */
export async function settleRebase(parts: RunParts, runId: string, isComplete = false): Promise<void> {
  const { pending, replacedCommits } = await readRebaseRecord(parts, runId);
  if (!pending) return;
  const { branch, delivery, worktree, projectId } = parts.store.get(runId);
  if (worktree && existsSync(worktree) && (await isRebasing(await worktreeOf(parts, runId)))) return;
  const checkout = await parts.projects.checkout(projectId);
  const { onto, previousBase, previousTip, mergedCommit, picked } = pending;
  const tip = (await git(checkout, ['rev-parse', '--verify', `refs/heads/${branch}`])).stdout;
  if (picked) {
    if (isComplete || (await hasCopies(checkout, `${previousTip}..${tip}`, picked.commits)))
      replacedCommits.push(picked.remoteTip);
    writeRebaseRecord(parts, runId, { replacedCommits });
    return;
  }
  const isFinished =
    (await isAncestor(checkout, onto.commit, tip)) &&
    (!(await isAncestor(checkout, previousTip, tip)) ||
      (await isAncestor(checkout, previousTip, onto.commit)));
  parts.store.update(runId, {
    base: isFinished ? onto : previousBase,
    ...(isFinished && mergedCommit && delivery && { delivery: { ...delivery, merged: true } }),
  });
  if (isFinished) replacedCommits.push(previousTip, ...(mergedCommit ? [mergedCommit] : []));
  writeRebaseRecord(parts, runId, { replacedCommits });
}

/**
 * How the run's branch on the remote, at `pushedCommit`, relates to the commits that rebases replaced:
 * it has `none` of them, `only` them, or is `mixed` with newer commits from someone else.
 */
export async function classifyPushedCommit(
  parts: RunParts,
  run: Run,
  checkout: Checkout,
  pushedCommit: string,
): Promise<'none' | 'only' | 'mixed'> {
  const { replacedCommits } = await readRebaseRecord(parts, run.id);
  if (replacedCommits.length === 0) return 'none';
  const range = [pushedCommit, `^refs/heads/${run.branch}`];
  const [missing, foreign] = await Promise.all([
    listCommits(checkout, range),
    listCommits(checkout, [...range, ...replacedCommits.map((commit) => `^${commit}`)], ['--ignore-missing']),
  ]);
  if (missing.length === foreign.length) return 'none';
  return foreign.length === 0 ? 'only' : 'mixed';
}

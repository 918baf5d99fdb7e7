import type { RebaseReason, Update } from '../../shared/delivery.ts';
import { Problem } from '../../shared/problem.ts';
import type { Run } from '../../shared/run.ts';
import { isAncestor } from '../git/branches.ts';
import { findNewConflictMarkers } from '../git/conflict-markers.ts';
import { head } from '../git/head.ts';
import { listChanged } from '../git/list-files.ts';
import { commitBeingMerged, isMidMerge, isRebasing, unmergedFiles } from '../git/merge.ts';
import { withoutCredentials } from '../git/push.ts';
import { listReplayCommits } from '../git/replay-commits.ts';
import { Recorder } from '../runs/conversation/recorder.ts';
import { UNCHECKED } from '../runs/outcome.ts';
import type { RunParts } from '../runs/parts.ts';
import { markedOff } from '../runs/start/prompt.ts';
import { findBase } from '../runs/workplace/base.ts';
import { isTrusted, worktreeOf } from '../runs/workplace/workplace.ts';
import { checkOutWorktree } from '../runs/workplace/worktree.ts';
import { formatMarkerMessage } from './conflict-markers.ts';
import { computeDivergence, listFormerBaseTips } from './divergence.ts';
import { type BaseTip, fetchBaseTip, fetchPushedCommit } from './fetch-tips.ts';
import { classifyPushedCommit, readRebaseRecord } from './rebase-record.ts';
import { resolveRoute } from './route.ts';
import { mergeIntoRun } from './run-merge.ts';
import { abortInterruptedRebase, rebaseRun, type RebaseRequest } from './run-rebase.ts';
import { commitRemaining, hasWorktree, withHooks, workOf } from './work.ts';

export const formatChangeBaseFix = ({ id }: Run, branch = 'BRANCH'): string =>
  `Choose another base with Change Base or “rolecall runs update ${id} --base ${branch}”.`;

/** Makes the worktree again if it was removed. The set-up command is left until something is to run there. */
async function ensureWorktree(parts: RunParts, { id: runId, projectId }: Run): Promise<void> {
  const trusted = await isTrusted(parts, runId);
  const copy = trusted ? (await parts.settings.project(projectId)).copy : [];
  const recorder = new Recorder(parts.transcripts, runId);
  await checkOutWorktree(
    { ...parts, runId, recorder, signal: new AbortController().signal },
    { trusted, copy },
  );
}

/** Whether the run's work is finished and has checks to pass. Work that is not meets them when the agent is done. */
async function answersToChecks(parts: RunParts, run: Run): Promise<boolean> {
  const { reached, access } = parts.store.launch(run.id);
  const finished = run.status === 'succeeded' || (reached && !run.epic);
  if (!finished || access !== 'full' || !(await isTrusted(parts, run.id))) return false;
  return (await parts.settings.project(run.projectId)).checks.length > 0;
}

/** Returns the files that conflict, or whether the merge changed any. */
async function takeIn(
  parts: RunParts,
  run: Run,
  { name, commit }: Run['base'],
  hooks: boolean,
): Promise<{ conflicts: string[]; changed?: boolean }> {
  await ensureWorktree(parts, run);
  const worktree = await worktreeOf(parts, run.id);
  // An earlier update may have got this far, and died before the agent heard of it.
  const left = (await commitBeingMerged(worktree)) === commit ? await unmergedFiles(worktree) : [];
  if (left.length > 0) return { conflicts: left };
  await commitRemaining(parts, run, run.issue.title, hooks);
  const before = (await head(worktree)).commit;
  const conflicts = await mergeIntoRun(parts, run.id, {
    commit,
    message: `Merge ${name} into ${run.branch}`,
    hooks,
  });
  return { conflicts, changed: (await listChanged(worktree, before, 'HEAD')).length > 0 };
}

/** Commits what remains in an ended run's worktree, and rebases that commit with `request.ownCommits`. Returns the files that conflict. */
export async function rebaseEndedRun(
  parts: RunParts,
  run: Run,
  request: RebaseRequest,
  hooks: boolean,
): Promise<string[]> {
  await ensureWorktree(parts, run);
  const previousTip = (await workOf(parts, run)).commit;
  await commitRemaining(parts, run, run.issue.title, hooks);
  return withHooks(parts, run.id, hooks, async (worktree, options) => {
    const { commit } = await head(worktree);
    const ownCommits = [...request.ownCommits, ...(commit === previousTip ? [] : [commit])];
    return rebaseRun(parts, run.id, worktree, { ...request, ownCommits }, options);
  });
}

/** Applies the commits that others pushed to `remote` on top of history that a rebase replaced, which a merge would restore. Returns the files that conflict. */
async function cherryPickPushedCommits(
  parts: RunParts,
  run: Run,
  remote: Run['base'],
  { base, hooks }: { base: BaseTip; hooks: boolean },
): Promise<string[]> {
  await ensureWorktree(parts, run);
  await commitRemaining(parts, run, run.issue.title, hooks);
  const { replacedCommits } = await readRebaseRecord(parts, run.id);
  return withHooks(parts, run.id, hooks, async (worktree, options) => {
    const onto = { name: remote.name, commit: (await head(worktree)).commit };
    const formerBaseTips = await listFormerBaseTips(parts, worktree, run.id, base);
    const excluded = [onto.commit, base.commit, ...formerBaseTips, ...replacedCommits].map(
      (commit) => `^${commit}`,
    );
    const ownCommits = await listReplayCommits(worktree, [remote.commit, ...excluded]);
    const request = { onto, ownCommits, mergedCommit: null, remoteTip: remote.commit };
    return rebaseRun(parts, run.id, worktree, { ...request, reason: 'cherry-pick' }, options);
  });
}

/** Conflicts that are in the worktree already: an unfinished rebase, or markers that were saved as resolved. */
async function findUnresolvedConflicts(parts: RunParts, run: Run): Promise<Update | null> {
  if (hasWorktree(run)) {
    const worktree = await worktreeOf(parts, run.id);
    await abortInterruptedRebase(parts, run.id, worktree);
    const { pending } = await readRebaseRecord(parts, run.id);
    if (pending && (await isRebasing(worktree))) {
      const conflicts = await unmergedFiles(worktree);
      return { state: 'conflict', from: [pending.onto.name], conflicts, rebased: pending.reason };
    }
    if (await isMidMerge(worktree)) return null;
  }
  const { commit: baseCommit } = parts.store.get(run.id).base;
  const conflicts = hasWorktree(run)
    ? await findNewConflictMarkers(await worktreeOf(parts, run.id), baseCommit)
    : await findNewConflictMarkers(
        await parts.projects.checkout(run.projectId),
        baseCommit,
        (await workOf(parts, run)).commit,
      );
  return conflicts.length > 0 ? { state: 'conflict', from: [], conflicts, markers: true } : null;
}

/** Records `name` as the base that retries start from and that an open pull request is retargeted to. */
function recordBaseChange({ store }: RunParts, runId: string, name: string): void {
  const { request } = store.launch(runId);
  store.updateLaunch(runId, { request: { ...request, base: name } });
  const { delivery } = store.get(runId);
  if (delivery?.pullRequest) store.update(runId, { delivery: { ...delivery, retarget: true } });
}

/**
 * Brings an ended run's branch up to date with what others pushed to it and with its base, which `requestedBase` replaces.
 * It merges, unless the branch has commits that the base has merged or dropped. It stops at the first conflict and pushes nothing.
 */
export async function updateBranch(
  parts: RunParts,
  runId: string,
  { hooks, requestedBase }: { hooks: boolean; requestedBase?: string },
): Promise<Update> {
  const { store } = parts;
  const unresolved = await findUnresolvedConflicts(parts, store.get(runId));
  if (unresolved && requestedBase)
    throw new Problem(
      'The base was not changed, because the branch has unresolved conflicts.',
      'Update the branch from its current base first, which gives them to the agent.',
    );
  if (unresolved) return unresolved;

  const previous = store.get(runId);
  let route = await resolveRoute(parts, previous);
  const name = requestedBase
    ? (await findBase(route.checkout, route.branches, requestedBase)).name
    : previous.base.name;
  if (name === previous.base.commit)
    throw new Problem(
      'This run started from a commit, not a branch, so it has no base that could move.',
      formatChangeBaseFix(previous),
    );
  if (name === previous.branch)
    throw new Problem(`${name} is the run’s own branch.`, 'Choose another base branch.', 'base');
  const isNewBase = name !== previous.base.name;
  const run = { ...previous, base: { ...previous.base, name } };
  if (isNewBase) route = await resolveRoute(parts, run);
  const { checkout, pushTarget } = route;
  const [base, pushed] = await Promise.all([fetchBaseTip(route, run), fetchPushedCommit(route)]);
  if (!base) throw new Problem(`The base branch ${name} has been deleted.`, formatChangeBaseFix(run), 'base');
  const replaced = pushed ? await classifyPushedCommit(parts, run, checkout, pushed) : 'none';
  if (base.ref) {
    const remoteBaseTips = [...new Set(store.launch(runId).remoteBaseTips).add(base.commit)];
    store.updateLaunch(runId, { remoteBaseTips });
  }

  const from: string[] = [];
  let isChanged = false;
  const getTip = async (): Promise<string> => (await workOf(parts, store.get(runId))).commit;
  const mergeIfBehind = async (source: Run['base']): Promise<string[]> => {
    if (await isAncestor(checkout, source.commit, await getTip())) return [];
    const { conflicts, changed } = await takeIn(parts, store.get(runId), source, hooks);
    from.push(source.name);
    isChanged ||= changed === true;
    return conflicts;
  };
  const hasChecks = await answersToChecks(parts, run);
  const markUnchecked = async (): Promise<void> => {
    // With no commits, the base has taken all of the run's work, and nothing is left to check.
    if (hasChecks && isChanged && (await workOf(parts, store.get(runId))).commits > 0)
      store.update(runId, { unchecked: true, outcome: UNCHECKED });
  };

  if (pushed && replaced !== 'only') {
    const remote = {
      name: withoutCredentials(`${pushTarget!.remote}/${pushTarget!.branch}`),
      commit: pushed,
    };
    if (replaced === 'mixed') {
      const conflicts = await cherryPickPushedCommits(parts, previous, remote, { base, hooks });
      from.push(remote.name);
      isChanged = true;
      if (conflicts.length > 0) return { state: 'conflict', from, conflicts, rebased: 'cherry-pick' };
    } else {
      const conflicts = await mergeIfBehind(remote);
      if (conflicts.length > 0) return { state: 'conflict', from, conflicts };
    }
    await markUnchecked();
  }

  const onto = { name, commit: base.commit };
  const divergence = await computeDivergence(parts, route, run, {
    base,
    pushed,
    isNewBase,
    branch: await getTip(),
  });
  const droppedReason: RebaseReason = isNewBase ? 'base changed' : 'rewritten';
  const rebased = divergence.mergedCommit
    ? 'merged'
    : divergence.droppedCommits[0]
      ? droppedReason
      : undefined;
  let conflicts: string[];
  if (rebased) {
    conflicts = await rebaseEndedRun(
      parts,
      store.get(runId),
      { ...divergence, reason: rebased, onto },
      hooks,
    );
    from.push(name);
    isChanged = true;
  } else {
    conflicts = await mergeIfBehind(onto);
    const isOlder = await isAncestor(checkout, onto.commit, run.base.commit);
    store.update(runId, { base: isOlder ? run.base : onto });
  }
  if (isNewBase) recordBaseChange(parts, runId, name);
  const details: Pick<Update, 'from' | 'rebased' | 'base'> = {
    from,
    ...(replaced === 'mixed' && from.length === 1 && { rebased: 'cherry-pick' }),
    ...(rebased && { rebased }),
    ...(isNewBase && { base: name }),
  };
  if (conflicts.length > 0) return { state: 'conflict', conflicts, ...details };
  await markUnchecked();
  const checking = store.get(runId).unchecked === true;
  return { state: from.length > 0 ? 'merged' : 'current', conflicts, checking, ...details };
}

/** What the agent is told of a merge or a rebase that stopped, or of conflict markers on its branch. */
export function conflictMessage({ from, conflicts, rebased, markers }: Update): string {
  if (markers) return formatMarkerMessage(conflicts);
  const files = markedOff('files', conflicts.join('\n'));
  if (rebased === 'cherry-pick')
    return `A rebase that applies other people's commits from ${from.at(-1)} to your branch is under way, and has stopped at conflicts in these files:

${files}

Resolve each so that the intent of both sides is kept. Stage the files and run "git -c core.editor=true rebase --continue", until the rebase is finished. Then run the tests. Do not abort it, skip a commit, merge or push. Report how you resolved each conflict.`;
  if (rebased)
    return `A rebase of your commits onto ${from.at(-1)} is under way, and has stopped at conflicts in these files:

${files}

Resolve each so that the intent of the commit being applied is kept, and nothing that ${from.at(-1)} has removed or reverted comes back. Stage the files and run "git -c core.editor=true rebase --continue", until the rebase is finished. Then run the tests. Do not abort it, merge or push. Report how you resolved each conflict.`;
  return `A merge of ${from.at(-1)} into your branch is under way, and has stopped at conflicts in these files:

${files}

Resolve each so that the intent of both sides is kept, run the tests, stage the files and commit the merge. Do not abort it, rebase or push. Report how you resolved each conflict.`;
}

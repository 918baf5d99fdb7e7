import { counted } from '../../shared/counted.ts';
import { hasOpenPullRequest } from '../../shared/delivery.ts';
import { Problem, report } from '../../shared/problem.ts';
import type { Run } from '../../shared/run.ts';
import { getRemoteCommit, isAncestor } from '../git/branches.ts';
import { findNewConflictMarkers } from '../git/conflict-markers.ts';
import { listChanged } from '../git/list-files.ts';
import { abortMerge, mergeBase } from '../git/merge.ts';
import { withoutCredentials } from '../git/push.ts';
import { queryDefaultBranch } from '../git/remote.ts';
import { getTrackingRef } from '../git/remote-config.ts';
import type { RunParts } from '../runs/parts.ts';
import { formatBaseName } from '../runs/workplace/base.ts';
import { worktreeOf } from '../runs/workplace/workplace.ts';
import { computeDivergence } from './divergence.ts';
import { type BaseTip, fetchBaseTip, fetchPushedCommit } from './fetch-tips.ts';
import { classifyPushedCommit } from './rebase-record.ts';
import type { DeliveryRoute } from './route.ts';
import { formatChangeBaseFix, rebaseEndedRun } from './update.ts';
import { workOf } from './work.ts';

/** A branch that is fit to be pushed. */
export interface PreparedPush {
  commit: string;
  /** The remote's commit that the push overwrites, after a rebase. */
  replacedCommit?: string;
  /** The pull request's base branch. Null for the repository's default branch. */
  baseBranch: string | null;
  warnings: string[];
}

/** The branch that the pull request is compared with. */
interface Target {
  name: string;
  tip: BaseTip | null;
  /** Null where the default branch stands in for a base that the remote lacks. */
  baseBranch: string | null;
  isBaseDeleted?: boolean;
}

const formatUpdateFix = ({ id }: Run, effect: string): string =>
  `Update the branch (“rolecall runs update ${id}”), which ${effect}. Then push again.`;

async function fetchTarget(route: DeliveryRoute, run: Run): Promise<Target> {
  const { checkout, branches, baseSource } = route;
  const { name } = run.base;
  if (!baseSource) return { name, tip: null, baseBranch: null };
  const tip = await fetchBaseTip(route, run);
  if (tip) return { name, tip, baseBranch: tip.ref ? baseSource.branch : null };
  const branch = await queryDefaultBranch(checkout, baseSource.remote);
  if (!branch) return { name, tip: null, baseBranch: null };
  const defaultSource = { ...baseSource, branch };
  return {
    name: formatBaseName(branches, defaultSource),
    tip: await fetchBaseTip({ ...route, baseSource: defaultSource }, run),
    baseBranch: null,
    isBaseDeleted: true,
  };
}

function getCachedTarget({ branches, baseSource }: DeliveryRoute, { base: { name } }: Run): Target {
  const commit = baseSource && getRemoteCommit(branches, baseSource);
  if (!baseSource || !commit) return { name, tip: null, baseBranch: null };
  const tip = { commit, ref: getTrackingRef(branches.config, baseSource), isFromParent: false };
  return { name, tip, baseBranch: baseSource.branch };
}

/** Leaves only unmerged commits on the branch, and throws if it has commits that the base dropped. False if all are merged. */
async function alignWithBase(
  parts: RunParts,
  route: DeliveryRoute,
  run: Run,
  { name, tip, isBaseDeleted }: Target & { tip: BaseTip },
  { pushed, hooks }: { pushed: string | null; hooks: boolean },
): Promise<boolean> {
  const { commit } = await workOf(parts, run);
  const tips = { base: tip, branch: commit, pushed, isNewBase: isBaseDeleted };
  const divergence = await computeDivergence(parts, route, run, tips);
  const { mergedCommit, droppedCommits, ownCommits } = divergence;
  if (mergedCommit && ownCommits.length === 0 && (!run.delivery || commit === run.delivery.commit))
    return false;

  if (
    mergedCommit &&
    (ownCommits.length === 0 || !(await isAncestor(route.checkout, mergedCommit, tip.commit)))
  ) {
    const onto = { name, commit: tip.commit };
    const conflicts = await rebaseEndedRun(parts, run, { ...divergence, reason: 'merged', onto }, hooks);
    if (conflicts.length === 0) return (await workOf(parts, parts.store.get(run.id))).commits > 0;
    await abortMerge(await worktreeOf(parts, run.id));
    throw new Problem(
      `Nothing was pushed: the earlier work is already merged, and the new commits conflict with ${name} in ${conflicts.join(', ')}.`,
      formatUpdateFix(run, 'gives the conflicts to the agent'),
    );
  }
  if (droppedCommits.length === 0) return true;
  const dropped = `${counted(droppedCommits.length, 'commit')} (${droppedCommits
    .slice(0, 3)
    .map((id) => id.slice(0, 7))
    .join(', ')}${droppedCommits.length > 3 ? ', …' : ''})`;
  throw isBaseDeleted
    ? new Problem(
        `Nothing was pushed: the base branch ${run.base.name} was deleted, and ${run.branch} has ${dropped} of it that ${name} lacks.`,
        formatChangeBaseFix(run, name),
      )
    : new Problem(
        `Nothing was pushed: ${name} was rewritten, and ${run.branch} still has ${dropped} that it dropped.`,
        formatUpdateFix(run, `rebases only the run’s own commits onto ${name}`),
      );
}

/** Compares the run's branch with the current base and the remote. Returns null if all of its work is already merged. */
export async function preparePush(
  parts: RunParts,
  route: DeliveryRoute,
  run: Run,
  hooks: boolean,
): Promise<PreparedPush | null> {
  const { checkout, baseSource } = route;
  const warnings: string[] = [];
  const [target, pushed] = await Promise.all([
    // The push can succeed where the fetch fails, such as with a `pushurl`.
    fetchTarget(route, run).catch((error: unknown) => {
      warnings.push(
        `The branch was compared with ${run.base.name} as last fetched. ${report(error).message}`,
      );
      return getCachedTarget(route, run);
    }),
    fetchPushedCommit(route).catch(() => null),
  ]);
  const { tip } = target;
  if (tip && !(await alignWithBase(parts, route, run, { ...target, tip }, { pushed, hooks }))) return null;

  const current = parts.store.get(run.id);
  const { commit } = await workOf(parts, current);
  const forkPoint = (tip && (await mergeBase(checkout, commit, tip.commit))) ?? current.base.commit;
  const hasOpenPull = hasOpenPullRequest(current.delivery);
  if (route.forge && !hasOpenPull && (await listChanged(checkout, forkPoint, commit)).length === 0)
    throw new Problem(
      `Nothing was pushed: ${run.branch} has no changes against ${target.name}, so its pull request would be empty.`,
      'Tell the agent what you expect.',
    );

  let markerFiles = await findNewConflictMarkers(checkout, current.base.commit, commit);
  // The agent may have merged a newer base itself, with markers that belong there.
  if (markerFiles.length > 0 && forkPoint !== current.base.commit) {
    const sinceForkPoint = await findNewConflictMarkers(checkout, forkPoint, commit);
    markerFiles = markerFiles.filter((file) => sinceForkPoint.includes(file));
  }
  if (markerFiles.length > 0)
    throw new Problem(
      `Nothing was pushed: ${run.branch} has conflict markers in ${markerFiles.join(', ')}.`,
      formatUpdateFix(run, 'sends them back to the agent'),
    );

  const remoteBranchLabel = withoutCredentials(`${route.pushTarget!.branch} on ${route.pushTarget!.remote}`);
  const replaced = pushed ? await classifyPushedCommit(parts, current, checkout, pushed) : 'none';
  if (replaced === 'mixed')
    throw new Problem(
      `Nothing was pushed: ${remoteBranchLabel} has new commits, up to ${pushed!.slice(0, 7)}, on top of history that was rebased away here.`,
      formatUpdateFix(run, 'cherry-picks them'),
    );
  if (pushed && replaced === 'none' && !(await isAncestor(checkout, pushed, commit)))
    throw new Problem(
      `Nothing was pushed: ${remoteBranchLabel} has commits that the local branch lacks.`,
      formatUpdateFix(run, 'merges them in'),
    );
  if (target.isBaseDeleted && route.forge && !hasOpenPull)
    warnings.push(
      `${run.base.name} no longer exists on ${baseSource!.remote}, so the pull request goes into ${target.name}.`,
    );
  const replacedCommit = replaced === 'only' ? pushed! : undefined;
  return { commit, replacedCommit, baseBranch: target.baseBranch, warnings };
}

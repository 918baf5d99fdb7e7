import type { Run } from '../../shared/run.ts';
import { getRemoteCommit, isAncestor, listCommits, listReflogCommits } from '../git/branches.ts';
import type { Checkout } from '../git/git.ts';
import { mergeBase } from '../git/merge.ts';
import { isMergedInto } from '../git/merged-changes.ts';
import { listReplayCommits } from '../git/replay-commits.ts';
import type { RunParts } from '../runs/parts.ts';
import type { BaseTip } from './fetch-tips.ts';
import { clientFor } from './forge.ts';
import { type GitHubPull, toPullRequest } from './pull-request.ts';
import type { DeliveryRoute } from './route.ts';

/** How a run's branch relates to the current tip of its base. */
export interface Divergence {
  /** The head of the run's work that the base has taken, by any merge method. */
  mergedCommit: string | null;
  /** Commits that the branch has from its base, and that the base no longer has. */
  droppedCommits: string[];
  /** What a rebase must apply to keep the branch's other changes. Empty unless commits were merged or dropped. */
  ownCommits: string[];
}

interface Tips {
  base: BaseTip;
  branch: string;
  /** The run's branch on the remote. */
  pushed: string | null;
  /** Whether `base` is another branch than the one that `run.base.commit` came from. */
  isNewBase?: boolean;
}

const exclude = (commits: string[]): string[] => commits.map((commit) => `^${commit}`);

/** Asks GitHub for the run's pull request, records its state, and returns it if it is merged. */
async function findMergedPull(
  { store }: RunParts,
  { forge }: DeliveryRoute,
  run: Run,
): Promise<GitHubPull | null> {
  const known = run.delivery?.pullRequest;
  if (!known || !forge) return null;
  // Where GitHub cannot be reached, the history alone decides.
  const pull = await clientFor(forge, known.repository)
    .then((client) => client.ask<GitHubPull>(`/pulls/${known.number}`))
    .catch(() => null);
  if (!pull) return null;
  const pullRequest = toPullRequest(known.repository, pull);
  if (pullRequest.state !== known.state)
    store.update(run.id, { delivery: { ...store.get(run.id).delivery!, pullRequest } });
  return pullRequest.state === 'merged' ? pull : null;
}

/** Whether `commit` is present and shares commits with the branch that came after `run.base.commit`. */
async function hasRunCommits(
  checkout: Checkout,
  run: Run,
  branchTip: string,
  commit: string,
): Promise<boolean> {
  if ((await listCommits(checkout, [commit], ['-1', '--ignore-missing'])).length === 0) return false;
  const shared = await mergeBase(checkout, commit, branchTip);
  if (!shared) return false;
  return (await listCommits(checkout, [shared, `^${run.base.commit}`], ['-1', '--no-merges'])).length > 0;
}

async function findMergedCommit(
  parts: RunParts,
  route: DeliveryRoute,
  run: Run,
  { base, branch, pushed }: Tips,
): Promise<string | null> {
  const { checkout, branches, baseSource, pushTarget } = route;
  // The user may have pushed the branch by hand, and the server may have deleted it on merging.
  const lastPushed = pushed ?? (pushTarget && getRemoteCommit(branches, pushTarget));
  const pull = await findMergedPull(parts, route, run);
  // The history does not show a squash that was edited, such as by a suggestion, so GitHub's answer counts too.
  const isPullInBase = pull !== null && pull.base.ref === baseSource?.branch;
  const pullHeads = isPullInBase ? [pull.head.sha, run.delivery!.commit] : [];
  for (const commit of new Set([branch, lastPushed, ...pullHeads, run.delivery?.commit])) {
    if (!commit || !(await hasRunCommits(checkout, run, branch, commit))) continue;
    if (pullHeads.includes(commit) && !(await isAncestor(checkout, base.commit, commit))) return commit;
    if (await isMergedInto(checkout, commit, base.commit)) return commit;
  }
  return null;
}

/** The commits that the run's base has pointed to on its remote. Some may have been garbage-collected. */
export async function listFormerBaseTips(
  { store }: RunParts,
  checkout: Checkout,
  runId: string,
  base: BaseTip,
): Promise<string[]> {
  const reflogCommits = base.ref ? await listReflogCommits(checkout, base.ref) : [];
  return [...reflogCommits, ...(store.launch(runId).remoteBaseTips ?? [])];
}

async function findDroppedCommits(
  parts: RunParts,
  { checkout, branches }: DeliveryRoute,
  run: Run,
  { base, branch, isNewBase }: Tips,
): Promise<string[]> {
  const formerTips = await listFormerBaseTips(parts, checkout, run.id, base);
  const localTip = branches.local.get(run.base.name);
  // A run may start from commits that the user has not pushed, or that only their fork has.
  const isStillOnBase =
    !isNewBase &&
    (base.isFromParent || (localTip && (await isAncestor(checkout, run.base.commit, localTip))));
  if (!isStillOnBase) formerTips.push(run.base.commit);
  const [ahead, neverOnBase, authored] = await Promise.all([
    listCommits(checkout, [branch, `^${base.commit}`]),
    listCommits(checkout, [branch, ...exclude([base.commit, ...formerTips])], ['--ignore-missing']),
    // The run's own commits stay its own, even if they were merged and then force-pushed away.
    listCommits(checkout, [branch, `^${run.base.commit}`], ['--first-parent']),
  ]);
  return [...new Set(ahead).difference(new Set([...neverOnBase, ...authored]))];
}

/** Finds what of the run's branch the base has merged, what it has dropped, and what is left. */
export async function computeDivergence(
  parts: RunParts,
  route: DeliveryRoute,
  run: Run,
  tips: Tips,
): Promise<Divergence> {
  const [mergedCommit, droppedCommits] = await Promise.all([
    findMergedCommit(parts, route, run, tips),
    findDroppedCommits(parts, route, run, tips),
  ]);
  const obsoleteCommits = [...droppedCommits, ...(mergedCommit ? [mergedCommit] : [])];
  const revisions = [tips.branch, ...exclude([tips.base.commit, ...obsoleteCommits])];
  const ownCommits = obsoleteCommits.length > 0 ? await listReplayCommits(route.checkout, revisions) : [];
  return { mergedCommit, droppedCommits, ownCommits };
}

import { Problem, report } from '../../shared/problem.ts';
import type { Run } from '../../shared/run.ts';
import { getRemoteCommit, isAncestor } from '../git/branches.ts';
import { type Checkout, git } from '../git/git.ts';
import { withoutCredentials } from '../git/push.ts';
import { type FetchOptions, fetchRemoteBranch, getConfiguredUrl, getRemoteUrl } from '../git/remote.ts';
import { getTrackingRef, getUpstreamRemote, type RemoteBranch } from '../git/remote-config.ts';
import { sameRepository } from './forge.ts';
import type { DeliveryRoute } from './route.ts';

const FETCH_TIMEOUT_MS = 2 * 60_000;
const DEEPEN_COMMIT_COUNTS = [100, 2_000];

/** A run's base branch as it is now. */
export interface BaseTip {
  commit: string;
  /** The ref that it was fetched into. Null for a branch that is only local. */
  ref: string | null;
  /** Whether it was fetched from the parent of the fork that the run started from. */
  isFromParent: boolean;
}

const resolveRef = async (checkout: Checkout, ref: string): Promise<string> =>
  (await git(checkout, ['rev-parse', '--verify', ref])).stdout;

/** Fetches `source` into `options.destination` and returns its commit, or null if the remote has no such branch. */
async function fetchCommit(
  { checkout, branches }: DeliveryRoute,
  source: RemoteBranch,
  options: FetchOptions & { destination: string },
): Promise<string | null> {
  const exists = await fetchRemoteBranch(checkout, branches.config, source, {
    timeoutMs: FETCH_TIMEOUT_MS,
    ...options,
  }).catch((error: unknown) => {
    options.signal?.throwIfAborted();
    throw new Problem(
      withoutCredentials(`${source.branch} could not be fetched. ${report(error).message}`),
      'Check your connection, then try again.',
    );
  });
  return exists ? resolveRef(checkout, options.destination) : null;
}

/** The URL of the repository that has the run's pull request, where the base's remote is a fork of it. */
function getParentUrl({ forge, branches }: DeliveryRoute, run: Run, remote: string): string | null {
  const parent = run.delivery?.pullRequest?.repository;
  const fork = forge?.baseRepository ?? forge?.repository;
  if (!parent || !fork || sameRepository(parent, fork)) return null;
  const url = getConfiguredUrl(branches.config, remote, 'fetch');
  const index = url.toLowerCase().lastIndexOf(fork.toLowerCase());
  return index < 0 ? null : url.slice(0, index) + parent + url.slice(index + fork.length);
}

/** Fetches the run's base. A branch that was never pushed is read locally. Null if the branch has been deleted. */
export async function fetchBaseTip(
  route: DeliveryRoute,
  run: Run,
  options: FetchOptions = {},
): Promise<BaseTip | null> {
  const { checkout, branches, baseSource } = route;
  const localCommit = branches.local.get(run.base.name);
  const localTip = localCommit ? { commit: localCommit, ref: null, isFromParent: false } : null;
  if (!baseSource) return localTip;

  const parentUrl = getParentUrl(route, run, baseSource.remote);
  const source = { ...baseSource, remote: parentUrl ?? baseSource.remote };
  const destination = parentUrl
    ? `refs/rolecall/parent/${source.branch}`
    : getTrackingRef(branches.config, source);
  let commit = await fetchCommit(route, source, { ...options, destination });
  if (!commit) {
    const hasUpstream =
      getUpstreamRemote(branches.config, run.base.name) &&
      branches.remotes.get(baseSource.remote)!.commits.size > 0;
    return hasUpstream || getRemoteCommit(branches, baseSource) ? null : localTip;
  }
  // A shallow fetch cuts the history between the run's base and the tip, which would look like a force-push.
  for (const deepenBy of DEEPEN_COMMIT_COUNTS) {
    if (await isAncestor(checkout, run.base.commit, commit)) break;
    if ((await git(checkout, ['rev-parse', '--is-shallow-repository'])).stdout !== 'true') break;
    commit = (await fetchCommit(route, source, { ...options, destination, deepenBy })) ?? commit;
  }
  return { commit, ref: destination, isFromParent: parentUrl !== null };
}

/** Fetches the run's branch from where it is pushed to, which `pushurl` can make another repository. Null if it is not there. */
export async function fetchPushedCommit(
  route: DeliveryRoute,
  options: FetchOptions = {},
): Promise<string | null> {
  const { checkout, branches, pushTarget } = route;
  if (!pushTarget) return null;
  const { remote, branch } = pushTarget;
  const [fetchUrl, pushUrl] = await Promise.all([
    getRemoteUrl(checkout, branches.config, remote, 'fetch'),
    getRemoteUrl(checkout, branches.config, remote, 'push'),
  ]);
  const destination = branches.remotes.has(remote)
    ? getTrackingRef(branches.config, pushTarget)
    : `refs/rolecall/pushed/${branch}`;
  return fetchCommit(
    route,
    { remote: pushUrl === fetchUrl ? remote : pushUrl, branch },
    { ...options, destination },
  );
}

import { hasOpenPullRequest } from '../../shared/delivery.ts';
import type { Run } from '../../shared/run.ts';
import type { ListedTracker } from '../../shared/tracker-draft.ts';
import { type Branches, listBranches } from '../git/branches.ts';
import type { Checkout } from '../git/git.ts';
import { getPushTarget, type RemoteBranch } from '../git/remote-config.ts';
import { Connections } from '../issues/connections.ts';
import { together } from '../processes/together.ts';
import type { RunParts } from '../runs/parts.ts';
import { locateBase } from '../runs/workplace/base.ts';
import { findForge, type Forge } from './forge.ts';

/** Where a run's base comes from and where its branch goes. */
export interface DeliveryRoute {
  checkout: Checkout;
  branches: Branches;
  trackers: ListedTracker[];
  /** Null without a remote, or for a run that started from a commit. */
  baseSource: RemoteBranch | null;
  /** Null without a remote. */
  pushTarget: RemoteBranch | null;
  forge: Forge | null;
}

/** Reads the route from git's configuration and the project's trackers. It contacts no server. */
export async function resolveRoute({ database, projects }: RunParts, run: Run): Promise<DeliveryRoute> {
  const checkout = await projects.checkout(run.projectId);
  const [branches, trackers] = await together([
    listBranches(checkout),
    new Connections(database, projects).list(run.projectId),
  ]);
  const baseSource = run.base.name === run.base.commit ? null : locateBase(branches, run.base.name);
  const pushTarget = getPushTarget(branches.config, run.branch ?? '');
  // A pull request cannot change its head branch, so a push under a new name would open a second one.
  if (pushTarget && run.delivery?.remoteBranch && hasOpenPullRequest(run.delivery))
    pushTarget.branch = run.delivery.remoteBranch;
  const forge = await findForge(checkout, trackers, { push: pushTarget?.remote, base: baseSource?.remote });
  return { checkout, branches, trackers, baseSource, pushTarget, forge };
}

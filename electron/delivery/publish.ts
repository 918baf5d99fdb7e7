import type { PullRequest, Pushed } from '../../shared/delivery.ts';
import { Problem, report } from '../../shared/problem.ts';
import { everCommitted } from '../git/commit.ts';
import type { Checkout } from '../git/git.ts';
import { push } from '../git/push.ts';
import type { Forge } from './forge.ts';
import { openPullRequest, type Proposal } from './pull-request.ts';

/** A branch's commits, and the pull request to make of them. */
export interface Publication extends Proposal {
  /** The commit that the work starts after. */
  since: string;
  commit: string;
  /** The remote that gets `branch`. */
  remote: string;
  /** The remote's commit that the push overwrites, after a rebase. */
  replacedCommit?: string;
  /** Files that must not leave this machine. */
  privateFiles: string[];
}

export interface Published extends Pushed {
  pullRequest: PullRequest | null;
  opened: boolean;
}

/** Pushes any branch from the user's checkout and, on GitHub, finds or opens its pull request. */
export async function publish(
  checkout: Checkout,
  forge: Forge | null,
  { since, commit, remote, replacedCommit, privateFiles, ...proposal }: Publication,
): Promise<Published> {
  const leaked = await everCommitted(checkout, since, commit, privateFiles);
  if (leaked.length > 0)
    throw new Problem(
      `Nothing was pushed: a commit on ${proposal.branch} holds ${leaked.join(', ')}, copied from your checkout.`,
      'Have the agent rewrite the branch’s commits without it. Deleting it in a later commit is not enough.',
    );
  const pushed = await push(checkout, { remote, branch: proposal.branch }, commit, replacedCommit);
  if (!forge) return { ...pushed, pullRequest: null, opened: false };
  try {
    return { ...pushed, ...(await openPullRequest(forge, proposal)) };
  } catch (error) {
    const { message, fix } = report(error);
    throw new Problem(
      `${proposal.branch} is pushed to ${pushed.remote}, but its pull request was not reached. ${message}`,
      [fix, pushed.link && `You can also go to ${pushed.link}`].filter(Boolean).join(' ') || undefined,
    );
  }
}

import { counted } from './counted.ts';
import type { Issue } from './issue.ts';

/** GitHub's own limits, in characters. */
export const LONGEST_TITLE = 256;
export const LONGEST_BODY = 65_536;

export interface PullRequest {
  /** `OWNER/NAME` of the repository that it is in. */
  repository: string;
  number: number;
  url: string;
  title: string;
  state: 'open' | 'draft' | 'merged' | 'closed';
}

/** Where a branch was pushed. */
export interface Pushed {
  /** The push URL, without credentials. */
  remote: string;
  /** The page that the remote pointed to, such as one for opening a merge request. */
  link: string | null;
}

/** What has become of a run's work. */
export interface Delivery extends Pushed {
  commit: string;
  pullRequest: PullRequest | null;
  /** False once the run has work that is not in `commit`. */
  complete: boolean;
  /** The ids of the feedback that the agent has been given. */
  sentFeedback: string[];
  /** The branch's name on the remote, which a rename of the local branch does not change. */
  remoteBranch?: string;
  /** Whether the base was found to have taken the delivered work. */
  merged?: boolean;
  /** Whether the base was changed since the last push, so that the pull request has yet to follow. */
  retarget?: boolean;
}

/** What delivering a run would do, and the text that it would use. */
export interface DeliveryPlan {
  /** Null where there is no remote. */
  remote: string | null;
  /** Whether GitHub is there to open a pull request on. */
  onGitHub: boolean;
  title: string;
  body: string;
  commits: number;
  uncommittedFiles: number;
  /** Null where the repository is not trusted; otherwise whether they run unless the user says. */
  hooks: boolean | null;
  /** The issue, if it is in Jira, where no pull request moves it by itself. */
  jiraIssue: Issue | null;
  warnings: string[];
}

/** What the user decides. Whatever is left out is as in the plan. */
export interface DeliveryRequest {
  title?: string;
  body?: string;
  /** Adds the link to the issue to a `body` that does not name it. */
  linkIssue?: boolean;
  draft?: boolean;
  hooks?: boolean;
}

export interface Delivered extends Delivery {
  branch: string;
  /** Whether the pull request is new. */
  opened: boolean;
  warnings: string[];
}

export interface Check {
  name: string;
  state: (typeof CHECK_STATES)[number];
  url: string | null;
}

/** A pull request as it stands on GitHub. */
export interface PullRequestStatus extends PullRequest {
  checks: Check[];
  /** Whether the token may not read some of the checks. */
  checksHidden: boolean;
  /** Each reviewer's standing verdict. */
  reviews: { author: string; state: 'approved' | 'changes requested' | 'commented' }[];
  /** The ids of its comments and failed checks. */
  feedback: string[];
}

/** A comment or a failed check that the agent has not been given. */
export interface FeedbackItem {
  id: string;
  /** Selects the item. It is a hash of `id` and `text`, so it stops matching when the comment is edited. */
  key: string;
  /** Null for a check. */
  author: string | null;
  /** Exactly what the agent would get. */
  text: string;
  /** Why it is sent only if the user selects it. Null if it is sent by default. */
  withheld: 'no write access' | 'write access not confirmed' | null;
}

/** Why an update rebases: the base has merged the run's commits, was force-pushed, or is another branch now. With `cherry-pick`, it applies commits that others pushed on top of replaced history. */
export type RebaseReason = 'merged' | 'rewritten' | 'base changed' | 'cherry-pick';

/** How an update from the base went. */
export interface Update {
  state: 'current' | 'merged' | 'conflict';
  /** The branches that were merged, the last perhaps only in part. */
  from: string[];
  conflicts: string[];
  /** The checks are to run on the result. */
  checking?: boolean;
  /** Set if the run's own commits were rebased onto the base, in place of a merge. */
  rebased?: RebaseReason;
  /** The new base, if it was changed. */
  base?: string;
  /** Whether `conflicts` are files with conflict markers, with no merge in progress. */
  markers?: boolean;
}

export const hasOpenPullRequest = (delivery: Delivery | null): boolean =>
  delivery?.pullRequest?.state === 'open' || delivery?.pullRequest?.state === 'draft';

/** What a delivery did, in a sentence. */
export function deliveredText({ branch, remote, pullRequest, opened, merged }: Delivered): string {
  if (pullRequest?.state === 'merged')
    return `Already merged: pull request #${pullRequest.number} has all of the run’s work.`;
  if (merged) return 'Already merged: the base has all of the run’s work.';
  if (!pullRequest) return `Pushed ${branch} to ${remote}.`;
  if (opened) return `Opened pull request #${pullRequest.number}.`;
  return `Pull request #${pullRequest.number} ${pullRequest.state === 'closed' ? 'is closed, and there is no new work' : 'has all of the run’s work'}.`;
}

function describeUpdate({ state, from, conflicts, rebased, markers }: Update): string {
  const [source, files] = [from.at(-1), counted(conflicts.length, 'file')];
  if (markers) return `The branch has conflict markers in ${files}, which go to the agent.`;
  if (rebased === 'cherry-pick')
    return state === 'conflict'
      ? `Cherry-picking the new commits of ${source} left conflicts in ${files}, which go to the agent.`
      : `Cherry-picked the new commits of ${source}.`;
  if (state === 'conflict')
    return `${rebased ? 'Rebasing onto' : 'Merging'} ${source} left conflicts in ${files}, which go to the agent.`;
  if (state === 'current') return 'The branch is already up to date.';
  if (rebased === 'merged') return `Already merged. The branch now starts from the current ${source}.`;
  if (rebased === 'rewritten')
    return `${source} was rewritten, so the run’s own commits were rebased onto it.`;
  return rebased
    ? `Rebased the run’s own commits onto ${source}.`
    : `Merged ${from.join(' and ')} into the run’s branch.`;
}

/** What an update did, in a sentence. */
export function updateText(update: Update): string {
  return [
    update.base && `The base is now ${update.base}.`,
    describeUpdate(update),
    update.checking && 'The checks run on it next.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Check states, the worst first. */
export const CHECK_STATES = ['failed', 'cancelled', 'pending', 'passed', 'skipped'] as const;

/** Like `1 failed, 3 passed`. */
export function checksText({ checks, checksHidden }: PullRequestStatus): string {
  const counts = CHECK_STATES.flatMap((wanted) => {
    const { length } = checks.filter(({ state }) => state === wanted);
    return length > 0 ? [`${length} ${wanted}`] : [];
  });
  if (checksHidden) counts.push(counts.length > 0 ? 'others unknown' : 'unknown');
  return counts.join(', ') || 'none';
}

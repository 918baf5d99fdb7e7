import { type Delivered, deliveredText, type DeliveryRequest } from '../../shared/delivery.ts';
import { keyLabel } from '../../shared/issue.ts';
import { Problem, problemText, report } from '../../shared/problem.ts';
import type { Run } from '../../shared/run.ts';
import { openRemote } from '../trackers/open-remote.ts';
import { clientFor } from './forge.ts';
import { type DeliveryParts, planDelivery, unfinishedWork } from './plan.ts';
import { preparePush } from './prepare-push.ts';
import { publish, type Published } from './publish.ts';
import { checkText, type GitHubPull, toPullRequest } from './pull-request.ts';
import { commitRemaining, hasWorktree, workOf } from './work.ts';

const names = (text: string, key: string): boolean =>
  text.split(keyLabel(key)).some((after, index) => index > 0 && !/^\w/.test(after));

/** The result for a run whose work is all in its base. Nothing is pushed, which would recreate a deleted branch. */
function recordMerged({ store }: DeliveryParts, { id, base, branch }: Run): Delivered {
  const previous = store.get(id).delivery;
  if (!previous)
    throw new Problem(
      `Already merged: ${base.name} has all of this run’s work, so nothing was pushed.`,
      `For follow-up work, first update the branch (“rolecall runs update ${id}”).`,
    );
  const delivery = { ...previous, merged: true, complete: true };
  store.update(id, { delivery });
  return { ...delivery, branch: branch!, opened: false, warnings: [] };
}

/** Commits what remains of an ended run's work, pushes it, and finds or opens its pull request. */
export async function deliverRun(
  parts: DeliveryParts,
  run: Run,
  request: DeliveryRequest & { hooks: boolean },
): Promise<Delivered> {
  const { plan, route, tracker, link } = await planDelivery(parts, run);
  const { checkout, forge, pushTarget } = route;
  const { delivery: earlier, issue } = run;
  const branch = run.branch!;
  if (!pushTarget)
    throw new Problem(
      'This repository has no remote, so there is nowhere to push.',
      `Add one with “git remote add NAME URL”, or merge ${branch} yourself.`,
    );
  const title = (request.title ?? plan.title).trim();
  let body = request.body ?? plan.body;
  if (request.linkIssue && !names(body, issue.key)) body = `${link}\n\n${body}`.trim();
  checkText({ title, body });

  if (hasWorktree(run)) await commitRemaining(parts, run, title, request.hooks);
  const work = await workOf(parts, run);
  let { commit } = work;
  if (earlier?.merged && work.commits === 0) return recordMerged(parts, run);
  if (work.commits === 0 && commit !== earlier?.commit)
    throw new Problem('This run has no work to deliver.', 'Tell the agent what you expect.');

  let published: Published;
  let pushWarnings: string[] = [];
  if (forge && earlier?.pullRequest && earlier.commit === commit && !earlier.retarget) {
    // A push would bring back a branch that was deleted when its pull request was merged.
    const { repository, number } = earlier.pullRequest;
    const pull = await (await clientFor(forge, repository)).ask<GitHubPull>(`/pulls/${number}`);
    published = { ...earlier, pullRequest: toPullRequest(repository, pull), opened: false };
  } else {
    const prepared = await preparePush(parts, route, run, request.hooks);
    if (!prepared) return recordMerged(parts, run);
    ({ commit, warnings: pushWarnings } = prepared);
    published = await publish(checkout, forge, {
      ...{ ...pushTarget, title, body, commit },
      base: prepared.baseBranch,
      replacedCommit: prepared.replacedCommit,
      retarget: earlier?.retarget,
      draft: request.draft ?? false,
      since: parts.store.get(run.id).base.commit,
      privateFiles: run.copiedFiles,
    });
  }

  const { pullRequest, opened, remote } = published;
  const sentFeedback = parts.store.get(run.id).delivery?.sentFeedback ?? [];
  const page = published.link ?? earlier?.link ?? null;
  const delivery = {
    remote,
    remoteBranch: pushTarget.branch,
    link: page,
    commit,
    pullRequest,
    complete: true,
    sentFeedback,
  };
  parts.store.update(run.id, { delivery });

  const warnings = [...(earlier ? await unfinishedWork(parts, run) : plan.warnings), ...pushWarnings];
  if (pullRequest && !opened && (request.title ?? request.body) !== undefined)
    warnings.push('The pull request was there already, so its title and body are unchanged.');
  if (pullRequest && plan.jiraIssue && tracker.kind === 'jira')
    await openRemote(tracker, checkout.env)
      .then((jira) => jira.linkPullRequest?.(issue.key, pullRequest))
      .catch((error: unknown) =>
        warnings.push(`${issue.key} does not show the pull request. ${problemText(report(error))}`),
      );
  const delivered = { ...delivery, branch, opened, warnings };
  if (commit !== earlier?.commit)
    parts.transcripts.write(run.id, { type: 'note', text: deliveredText(delivered) });
  return delivered;
}

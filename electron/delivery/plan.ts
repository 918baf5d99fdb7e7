import { counted } from '../../shared/counted.ts';
import { type DeliveryPlan, LONGEST_BODY, LONGEST_TITLE } from '../../shared/delivery.ts';
import type { EpicTask } from '../../shared/epic.ts';
import type { Issue } from '../../shared/issue.ts';
import { baseLabel, type Run } from '../../shared/run.ts';
import type { Connection } from '../../shared/tracker.ts';
import { getRemoteCommit } from '../git/branches.ts';
import { mergeBase } from '../git/merge.ts';
import { pushAddress } from '../git/push.ts';
import { unpushedSubmodules } from '../git/submodules.ts';
import { isSettled } from '../planner/epic/schedule.ts';
import { together } from '../processes/together.ts';
import { UNCHECKED } from '../runs/outcome.ts';
import type { RunParts } from '../runs/parts.ts';
import { wholeReport } from '../runs/conversation/reports.ts';
import { listUnpushedCommits } from '../runs/workplace/base.ts';
import { isTrusted, worktreeOf } from '../runs/workplace/workplace.ts';
import type { Trackers } from '../trackers/trackers.ts';
import { taskList } from './epic-text.ts';
import { issueLink } from './issue-link.ts';
import { type DeliveryRoute, resolveRoute } from './route.ts';
import { hasWorktree, workOf } from './work.ts';

export type DeliveryParts = RunParts & { trackers: Trackers };

/** A plan, with what it takes to carry it out. */
export interface Planned {
  plan: DeliveryPlan;
  route: DeliveryRoute;
  tracker: Connection;
  link: string;
}

/** Whether hooks run unless the user says otherwise; null where they may not run at all. */
export async function usualHooks(parts: RunParts, run: Run): Promise<boolean | null> {
  return (await isTrusted(parts, run.id)) ? run.permissions === 'full' : null;
}

/** Warnings about a run that did not succeed, whose checks have yet to run, or whose work a push leaves behind. */
export async function unfinishedWork(parts: RunParts, run: Run): Promise<string[]> {
  const { id, status, outcome, unchecked, base } = run;
  const inside = hasWorktree(run) ? await unpushedSubmodules(await worktreeOf(parts, id), base.commit) : [];
  const warnings = [
    ...(status !== 'succeeded' && outcome ? [outcome.message] : []),
    ...(unchecked ? [UNCHECKED.message] : []),
    ...inside.map(
      (name) => `Work inside the submodule ${name} is not pushed with the branch. Commit and push it there.`,
    ),
  ];
  return [...new Set(warnings)];
}

async function baseWarnings(
  { checkout, branches, baseSource, pushTarget, forge }: DeliveryRoute,
  { name, commit }: Run['base'],
): Promise<string[]> {
  const remoteCommit = baseSource && getRemoteCommit(branches, baseSource);
  if (!baseSource || !remoteCommit) {
    const remote = baseSource?.remote ?? 'the remote';
    const warning = `${baseLabel({ name, commit })} is not a branch on ${remote}, so the pull request goes into the default branch.`;
    return forge && pushTarget ? [warning] : [];
  }
  const localCommit = branches.local.get(name);
  const shared = localCommit && (await mergeBase(checkout, localCommit, commit));
  if (!shared) return [];
  const { length } = await listUnpushedCommits(checkout, branches, baseSource, shared);
  return length > 0
    ? [
        `The branch also carries ${counted(length, 'commit')} of your ${name} that ${baseSource.remote} lacks.`,
      ]
    : [];
}

async function issueOf({ issues }: RunParts, run: Run): Promise<Issue | null> {
  const found = await issues.get(run.projectId, run.issue.key).catch(() => null);
  // After a change of tracker, the same key may name another issue.
  return found?.id === run.issue.id ? found : null;
}

/** Works out what delivering a run would do. It changes nothing. */
export async function planDelivery(parts: DeliveryParts, run: Run): Promise<Planned> {
  const [route, { commits, uncommittedFiles }, hooks, issue] = await together([
    resolveRoute(parts, run),
    workOf(parts, run),
    usualHooks(parts, run),
    issueOf(parts, run),
  ]);
  const { checkout, trackers, forge, pushTarget } = route;
  const tracker = trackers.find(({ active }) => active)!.connection;
  const jiraIssue = issue && !issue.local && tracker.kind === 'jira' ? issue : null;
  const closing = issue ? issueLink(issue, tracker, forge) : '';
  const link = run.epic?.tasks.every(isSettled) === false ? closing.replace(/^Closes/, 'Part of') : closing;
  const taskLink = async ({ runId }: EpicTask): Promise<string> => {
    const own = await issueOf(parts, parts.store.get(runId!));
    return own ? issueLink(own, tracker, forge) : '';
  };
  const report = [run.epic && (await taskList(run.epic, taskLink)), wholeReport(parts, run.id)]
    .filter(Boolean)
    .join('\n\n')
    .slice(0, LONGEST_BODY - link.length - 2);
  const plan = {
    remote: pushTarget && (await pushAddress(checkout, pushTarget.remote)),
    onGitHub: forge !== null,
    title: `${jiraIssue ? `${jiraIssue.key} ` : ''}${run.issue.title}`.slice(0, LONGEST_TITLE).toWellFormed(),
    // The link comes first, where nothing that the report leaves open can swallow it.
    body: `${link}\n\n${report.toWellFormed()}`.trim(),
    commits,
    uncommittedFiles,
    hooks,
    jiraIssue,
    warnings: [
      ...(await unfinishedWork(parts, run)),
      ...(await baseWarnings(route, run.base)),
      ...(forge && !issue && !run.issue.untracked
        ? ['The run’s issue was not found in the active tracker, so it is not linked.']
        : []),
    ],
  };
  return { plan, route, tracker, link };
}

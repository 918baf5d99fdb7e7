import type { TaskPreview } from '../../../shared/epic.ts';
import { issueDirectives } from '../../../shared/issue-directives.ts';
import { formatTextFields, type Issue, type IssueDetails, keyLabel } from '../../../shared/issue.ts';
import type { Plan } from '../../../shared/plan.ts';
import { Problem } from '../../../shared/problem.ts';
import type { RunRequest } from '../../../shared/run.ts';
import type { Issues } from '../../issues/issues.ts';

const MOST_AT_ONCE = 4;

/** What a run needs to find an epic or a task. */
type Subject = Pick<RunRequest, 'key' | 'planned'>;

export interface TaskSource extends TaskPreview, Subject, Pick<RunRequest, 'directives'> {}

/** An epic and its tasks, from a plan or from the tracker. */
export interface EpicSource extends Subject {
  planId: string | null;
  goal: string;
  tasks: TaskSource[];
}

/** A plan as it stands. `keys` has the issue of each synced task by its id, and `epic` for the epic's own. */
export function fromPlan(plan: Plan, keys: { epic: string | null; tasks: Map<string, string> }): EpicSource {
  const subject = (
    key: string | null | undefined,
    id: string,
    text: { title: string; body: string; labels: string[] },
  ): Subject => ({
    key: key ?? id,
    planned: { ...text, ...(!key && { issueId: `plan:${plan.id}:${id}` }) },
  });
  return {
    ...subject(keys.epic, `plan-${plan.id}`, { ...plan.epic, labels: [] }),
    planId: plan.id,
    goal: `${plan.epic.title}\n\n${plan.epic.body}`,
    tasks: plan.tasks.map(({ id, title, body, labels, persona, dependsOn, directives }) => ({
      ...subject(keys.tasks.get(id), id, { title, body, labels }),
      ...{ id, title, persona, dependsOn, directives, done: false },
    })),
  };
}

/** Reads an issue again. It throws if the tracker is unreachable and the links are not cached: task order depends on them. */
async function readIssueWithLinks(
  issues: Issues,
  projectId: number,
  key: string,
): Promise<[Issue, IssueDetails]> {
  const issue = await issues.fresh(projectId, key);
  const details = await issues.details(projectId, issue.key);
  if (details) return [issue, details];
  throw new Problem(
    `The tracker did not respond, and the links of ${keyLabel(issue.key)} are not cached.`,
    'Run the epic when the tracker responds again.',
  );
}

/** An epic's children and the blockers among them, read afresh: a changed link does not show in a sync. */
export async function fromTracker(issues: Issues, projectId: number, key: string): Promise<EpicSource> {
  const [epic, details] = await readIssueWithLinks(issues, projectId, key);
  const children = details.children.filter(({ foreign }) => !foreign);
  if (children.length === 0)
    throw new Problem(
      `${keyLabel(epic.key)} has no children in this project.`,
      'Plan it first, or add children to it.',
    );
  const keys = new Set(children.map((child) => child.key));
  const read = async (child: { key: string }): Promise<TaskSource> => {
    const [{ key: id, title, persona, state, body }, { blockers }] = await readIssueWithLinks(
      issues,
      projectId,
      child.key,
    );
    const dependsOn = blockers
      .filter((blocker) => !blocker.foreign && keys.has(blocker.key))
      .map((blocker) => blocker.key);
    return {
      id,
      key: id,
      title,
      persona,
      dependsOn,
      done: state === 'closed',
      offered: issueDirectives(body),
    };
  };
  const tasks: TaskSource[] = [];
  while (children.length > 0) tasks.push(...(await Promise.all(children.splice(0, MOST_AT_ONCE).map(read))));
  return {
    key: epic.key,
    planId: null,
    goal: [epic.title, epic.body, ...formatTextFields(details)].join('\n\n'),
    tasks,
  };
}

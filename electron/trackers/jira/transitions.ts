import type { IssueState } from '../../../shared/issue.ts';
import { Problem } from '../../../shared/problem.ts';
import { isSameName } from '../../../shared/same-name.ts';
import type { Tracker, TrackerIssue } from '../tracker.ts';
import { type Project, stateOf } from './project.ts';
import type { JiraIssue, JiraResolution, JiraStatus, JiraTransition } from './shapes.ts';
import { confirm, write } from './write.ts';

/** The ids of Jira's system statuses Resolved and Closed. Custom statuses start at 10000. */
const COMPLETED_STATUS_IDS = ['5', '6'];
/** The stored names of Jira's two built-in resolutions for completed work. Their ids differ by site. */
const COMPLETED_RESOLUTION_NAMES = ['Done', 'Fixed'];

/** A transition, and the resolution to send if it requires one. */
interface StatusOption {
  id: string;
  name: string;
  transition: JiraTransition;
  resolution?: JiraResolution;
}

/** The statuses that the workflow allows next. Each id is a transition's, or `TRANSITION:RESOLUTION`. */
export async function statuses(project: Project, key: string): ReturnType<Tracker['statuses']> {
  const options = await listStatusOptions(project, await project.read(key));
  return options.map(({ id, name, transition }) => ({ id, name, state: stateOf(transition.to) }));
}

/** Takes one of the transitions that `statuses` listed. */
export async function setStatus(project: Project, key: string, id: string): Promise<TrackerIssue> {
  const issue = await project.read(key);
  const chosen = (await listStatusOptions(project, issue)).find((option) => option.id === id);
  if (!chosen) throw noWay(issue, 'that status');
  return take(project, issue, chosen);
}

/** Closes or reopens an issue. It throws rather than guess among closed statuses. An edit cannot change a status. */
export async function setState(project: Project, issue: JiraIssue, state: IssueState): Promise<TrackerIssue> {
  const options = (await listStatusOptions(project, issue)).filter(
    ({ transition }) => stateOf(transition.to) === state,
  );
  if (options.length === 0) throw noWay(issue, state === 'closed' ? 'a closed status' : 'an open status');
  const preferred = options.find(({ id, transition }) =>
    state === 'closed'
      ? id === transition.id && isCompletedStatus(transition.to)
      : transition.to.statusCategory?.key === 'new',
  );
  if (!preferred && state === 'closed' && options.length > 1)
    throw new Problem(
      `${issue.key} can be closed in several ways: ${options.map(({ name }) => name).join(', ')}.`,
      'Set its status to one of them.',
    );
  return take(project, issue, preferred ?? options[0]!);
}

/** Whether a status means completed, not declined. The built-in Done has its category's name in every language. */
function isCompletedStatus({ id, name, statusCategory }: JiraStatus): boolean {
  if (statusCategory?.key !== 'done') return false;
  return COMPLETED_STATUS_IDS.includes(id) || isSameName(name, statusCategory.name ?? '');
}

/** Lists one option for each transition, or one for each resolution where the status does not imply a required one. */
async function listStatusOptions(project: Project, issue: JiraIssue): Promise<StatusOption[]> {
  const transitions = await listTransitions(project, issue);
  const { untranslatedHeaders } = project.dialect;
  const untranslated =
    untranslatedHeaders && transitions.some((transition) => listRequiredResolutions(transition).length > 1)
      ? await listTransitions(project, issue, untranslatedHeaders)
      : transitions;
  return transitions.flatMap((transition): StatusOption[] => {
    const { id, to } = transition;
    const hasSiblings = transitions.some((other) => other !== transition && other.to.id === to.id);
    const name = hasSiblings ? `${to.name} (${transition.name})` : to.name;
    const resolutions = listRequiredResolutions(transition);
    const resolution = findImpliedResolution(
      transition,
      untranslated.find((other) => other.id === id),
    );
    if (resolution || resolutions.length === 0) return [{ id, name, transition, resolution }];
    return resolutions.map((choice) => ({
      id: `${id}:${choice.id}`,
      name: `${name} (${choice.name ?? choice.id})`,
      transition,
      resolution: choice,
    }));
  });
}

function listRequiredResolutions({ fields }: JiraTransition): JiraResolution[] {
  return fields?.resolution?.required ? (fields.resolution.allowedValues ?? []) : [];
}

function findImpliedResolution(
  transition: JiraTransition,
  untranslated = transition,
): JiraResolution | undefined {
  const { to } = transition;
  const resolutions = listRequiredResolutions(transition);
  if (resolutions.length === 1) return resolutions[0];
  const findNamed = (expected = ''): JiraResolution | undefined =>
    resolutions.find(({ name }) => name && isSameName(name, expected));
  if (!isCompletedStatus(to)) return findNamed(to.name);
  return (
    findNamed(to.name) ??
    findNamed(to.statusCategory?.name) ??
    listRequiredResolutions(untranslated).find(({ name = '' }) => COMPLETED_RESOLUTION_NAMES.includes(name))
  );
}

async function listTransitions(
  { client }: Project,
  { key }: JiraIssue,
  headers?: Record<string, string>,
): Promise<JiraTransition[]> {
  const found = await client.ask<{ transitions: JiraTransition[] }>(
    `list the statuses of ${key}`,
    `/issue/${key}/transitions?expand=transitions.fields`,
    { headers },
  );
  return found.transitions.filter(({ isAvailable }) => isAvailable !== false);
}

async function take(
  project: Project,
  issue: JiraIssue,
  { transition: { id, to }, resolution }: StatusOption,
): Promise<TrackerIssue> {
  await write(project, `move ${issue.key} to ${to.name}`, `/issue/${issue.key}/transitions`, {
    method: 'POST',
    body: { transition: { id }, fields: resolution && { resolution: { id: resolution.id } } },
  });
  project.dialect.written?.(issue.id);
  const moved = await project.read(issue.key);
  return confirm(project.toIssue(moved, await project.dialect.epicFields()), {
    status: moved.fields.status?.id === to.id,
  });
}

function noWay({ key, fields }: JiraIssue, goal: string): Problem {
  return new Problem(
    `The workflow does not let your account move ${key} from ${fields.status?.name} to ${goal}.`,
    'Choose one of the statuses that it offers now.',
  );
}

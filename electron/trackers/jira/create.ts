import type { RequiredField } from '../../../shared/plan-sync.ts';
import { Problem, report } from '../../../shared/problem.ts';
import { type NewIssue, type TrackerIssue, Unreachable } from '../tracker.ts';
import type { TypeLevel } from './built-in-types.ts';
import { MARKER_PROPERTY } from './dialect.ts';
import { hasScreenField, listScreenFields, selectType } from './issue-types.ts';
import { scopeOf } from './jql.ts';
import { checkLimits } from './limits.ts';
import { isEpicType, type Project } from './project.ts';
import { type ScreenField, toJira, toRequired } from './required.ts';
import type { JiraIssue, JiraType } from './shapes.ts';
import { confirm, write } from './write.ts';

/** Creates an issue in one request. Under a parent that is no epic it is a sub-task. */
export async function create(project: Project, draft: NewIssue): Promise<TrackerIssue> {
  const { dialect } = project;
  const { title, body, labels, marker } = draft;
  checkLimits(draft);
  const epics = await dialect.epicFields();
  const { parent, kind, type } = await placeOf(project, draft);
  const given = draft.fields ?? {};
  const demanded = Object.keys(given).length > 0 ? await demandedOf(project, type, kind) : [];

  // Empty fields are left out, as Jira refuses even an empty one that is not on the screen.
  const fields = {
    ...Object.fromEntries(
      demanded.map((field) => [field.fieldId, toJira(project, field, given[field.fieldId] ?? [])]),
    ),
    project: { key: project.key },
    issuetype: { id: type.id },
    summary: title,
    ...(body.trim() && { description: dialect.fromMarkdown(body) }),
    ...(labels.length && { labels }),
    ...(parent &&
      (kind === 'sub-task' ? { parent: { key: parent.key } } : (await dialect.epicEdit(parent.key)).fields)),
    ...(draft.epic &&
      epics.name &&
      (await hasScreenField(project, type, epics.name)) && { [epics.name]: title }),
  };
  draft.witness?.sending();
  const { id, key } = await write<{ id: string; key: string }>(project, 'create the issue', '/issue', {
    method: 'POST',
    body: { fields, properties: marker ? [{ key: MARKER_PROPERTY, value: { marker } }] : undefined },
  }).catch((error: unknown) => {
    if (error instanceof Problem && !(error instanceof Unreachable)) draft.witness?.refused();
    throw error;
  });
  draft.witness?.created(key);
  dialect.written?.(id);

  const issue = await project.get(key).catch((error: unknown) => {
    const unread = new Unreachable(
      `${key} was created, but could not be read back. ${report(error).message}`,
      'Sync, and do not create it again.',
    );
    throw Object.assign(unread, { added: key });
  });
  return confirm(issue, {
    description: !body.trim() || issue.body !== '',
    labels: labels.every((label) => issue.labels.includes(label)),
    parent: !parent || issue.parentKey === parent.key,
  });
}

/** Looks among this account's issues of the last week, whatever the filter. Search can lag by minutes. */
export async function findByMarker(project: Project, marker: string): Promise<TrackerIssue | null> {
  const recent = `${scopeOf(project.key)} AND creator = currentUser() AND created >= -7d`;
  const key = await project.dialect.marked(recent, marker);
  return key ? project.get(key) : null;
}

/** The fields that the project demands of such an issue, and that neither a draft nor a default fills. */
export async function requiredFields(
  project: Project,
  draft: Pick<NewIssue, 'epic' | 'parent'>,
): Promise<RequiredField[]> {
  const { type, kind } = await placeOf(project, draft);
  return (await demandedOf(project, type, kind)).map(toRequired);
}

async function demandedOf(project: Project, type: JiraType, kind: TypeLevel): Promise<ScreenField[]> {
  const { link, name } = await project.dialect.epicFields();
  // Jira fills in the reporter itself, and every task has its role for a label.
  const filled = [
    'project',
    'issuetype',
    'summary',
    'description',
    'parent',
    'reporter',
    link,
    name,
    kind !== 'epic' && 'labels',
  ];
  return (await listScreenFields(project, type)).filter(
    ({ fieldId, required, hasDefaultValue }) => required && !hasDefaultValue && !filled.includes(fieldId),
  );
}

async function placeOf(
  project: Project,
  draft: Pick<NewIssue, 'epic' | 'parent'>,
): Promise<{ parent: JiraIssue | null; kind: TypeLevel; type: JiraType }> {
  const epics = await project.dialect.epicFields();
  const parent = draft.parent ? await project.read(draft.parent) : null;
  const kind = draft.epic ? 'epic' : parent && !isEpicType(parent, epics) ? 'sub-task' : 'standard';
  return { parent, kind, type: await selectType(project, kind) };
}

import { Problem } from '../../../shared/problem.ts';
import { isSameName } from '../../../shared/same-name.ts';
import { findDefaultType, isBuiltInEpicType, type TypeLevel } from './built-in-types.ts';
import type { Project } from './project.ts';
import type { ScreenField } from './required.ts';
import type { JiraType } from './shapes.ts';

/** For each hierarchy level: the connection setting that selects its type, and that setting's flag and label. */
export const TYPE_SETTINGS = {
  standard: { field: 'taskType', flag: '--task-type', noun: 'task' },
  epic: { field: 'epicType', flag: '--epic-type', noun: 'epic' },
  'sub-task': { field: 'subtaskType', flag: '--subtask-type', noun: 'sub-task' },
} as const;

/** Lists the issue types that the account can create, by hierarchy level. */
export async function listTypesByLevel(project: Project): Promise<Record<TypeLevel, JiraType[]>> {
  const types = await listTypes(project);
  const parentTypes = types.filter(({ subtask }) => !subtask);
  const epic = await filterEpicTypes(project, parentTypes);
  return {
    standard: parentTypes.filter((type) => !epic.includes(type) && !type.hierarchyLevel),
    epic,
    'sub-task': types.filter(({ subtask }) => subtask),
  };
}

/** Returns the type that new issues of this level get. It throws rather than guess among several. */
export async function selectType(project: Project, level: TypeLevel): Promise<JiraType> {
  const types = (await listTypesByLevel(project))[level];
  const type = await findType(project, level, types);
  if (type) return type;
  const { field, flag, noun } = TYPE_SETTINGS[level];
  if (types.length === 0)
    throw new Problem(
      `${project.key} has no ${level} issue type that your account can create.`,
      'Ask a Jira administrator for one, or for the Create Issues permission.',
    );
  throw new Problem(
    `${project.key} has several issue types for a new ${noun}: ${formatTypeNames(types)}.`,
    `Choose one under Issue types when you edit the connection in Settings → Tracker, or repeat “rolecall tracker add jira” with ${flag} NAME.`,
    field,
  );
}

/** Finds the configured type among `types`, and throws if it is not there. With none configured, finds the default. */
export async function findType(
  project: Project,
  level: TypeLevel,
  types: JiraType[],
): Promise<JiraType | undefined> {
  const { field, noun } = TYPE_SETTINGS[level];
  const configured = project.client.connection[field];
  if (!configured)
    return findDefaultType(level, types.length > 1 ? await addUntranslatedNames(project, types) : types);
  const type =
    types.find(({ id, name }) => id === configured || isSameName(name, configured)) ??
    (await addUntranslatedNames(project, types)).find(({ untranslatedName = '' }) =>
      isSameName(untranslatedName, configured),
    );
  if (type) return type;
  throw new Problem(
    `${project.key} has no ${noun} type “${configured}” that your account can create.`,
    types.length > 0
      ? `Set the connection’s ${noun} type to one of: ${formatTypeNames(types)}.`
      : `Clear the connection’s ${noun} type, or ask a Jira administrator for the Create Issues permission.`,
    field,
  );
}

export function formatTypeNames(types: JiraType[]): string {
  return types.map(({ name }) => name).join(', ');
}

/** Lists the fields on a type's create screen. */
export function listScreenFields({ client, dialect, key }: Project, type: JiraType): Promise<ScreenField[]> {
  const path = `/issue/createmeta/${key}/issuetypes/${type.id}`;
  return client.all(`create issues in ${key}`, path, dialect.lists.fields);
}

export async function hasScreenField(project: Project, type: JiraType, id: string): Promise<boolean> {
  return (await listScreenFields(project, type)).some(({ fieldId }) => fieldId === id);
}

function listTypes({ client, dialect, key }: Project, headers?: Record<string, string>): Promise<JiraType[]> {
  const path = `/issue/createmeta/${key}/issuetypes`;
  return client.all(`create issues in ${key}`, path, dialect.lists.types, {}, { headers });
}

/** Cloud reports hierarchy levels. Data Center has one epic type: the built-in one, which has an Epic Name field. */
async function filterEpicTypes(project: Project, types: JiraType[]): Promise<JiraType[]> {
  if (types.some(({ hierarchyLevel }) => hierarchyLevel !== undefined))
    return types.filter(({ hierarchyLevel }) => hierarchyLevel === 1);
  const builtIn = types.filter(isBuiltInEpicType);
  if (builtIn.length === 1) return builtIn;
  const { name } = await project.dialect.epicFields();
  if (!name) return builtIn;
  const hasEpicName = await Promise.all(types.map((type) => hasScreenField(project, type, name)));
  return types.filter((_type, index) => hasEpicName[index]);
}

/** Fills in `untranslatedName` where the response omitted it and the server can be asked for it. */
async function addUntranslatedNames(project: Project, types: JiraType[]): Promise<JiraType[]> {
  const { untranslatedHeaders } = project.dialect;
  if (!untranslatedHeaders || types.every(({ untranslatedName }) => untranslatedName)) return types;
  const names = new Map((await listTypes(project, untranslatedHeaders)).map(({ id, name }) => [id, name]));
  return types.map((type) => ({ untranslatedName: names.get(type.id), ...type }));
}

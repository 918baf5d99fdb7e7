import type { JiraType } from './shapes.ts';

export type TypeLevel = 'standard' | 'epic' | 'sub-task';

/** Recognises an issue type that Jira ships with. The API has no property that identifies one. */
interface BuiltInType {
  /** The names that Jira stores. It translates them for each account. */
  storedNames: string[];
  /** The id of the system avatar. */
  avatarId: number;
  /** The icon's file name, for a type that has no avatar. */
  iconName: string;
}

const EPIC: BuiltInType = { storedNames: ['Epic'], avatarId: 10307, iconName: 'epic' };

/** In order of preference. */
const DEFAULT_TYPES: Record<TypeLevel, BuiltInType[]> = {
  standard: [
    { storedNames: ['Task'], avatarId: 10318, iconName: 'task' },
    { storedNames: ['Story'], avatarId: 10315, iconName: 'story' },
  ],
  epic: [EPIC],
  'sub-task': [{ storedNames: ['Sub-task', 'Subtask'], avatarId: 10316, iconName: 'subtask' }],
};

function hasStoredName(type: JiraType, { storedNames }: BuiltInType): boolean {
  return storedNames.includes(type.untranslatedName ?? type.name);
}

function hasIconFile({ iconUrl = '' }: JiraType, { iconName }: BuiltInType): boolean {
  return iconUrl.includes(`/images/icons/issuetypes/${iconName}.`);
}

/** Whether this is Data Center's epic type. The avatar is no evidence: administrators reuse it for other types. */
export function isBuiltInEpicType(type: JiraType): boolean {
  return !type.subtask && (hasIconFile(type, EPIC) || hasStoredName(type, EPIC));
}

/** Finds the general-purpose type among types of one hierarchy level. It returns undefined if that is ambiguous. */
export function findDefaultType(level: TypeLevel, types: JiraType[]): JiraType | undefined {
  if (types.length === 1) return types[0];
  for (const builtIn of DEFAULT_TYPES[level]) {
    const named = types.find((type) => hasStoredName(type, builtIn));
    if (named) return named;
    const byIcon = types.filter((type) => type.avatarId === builtIn.avatarId || hasIconFile(type, builtIn));
    if (byIcon.length > 0) return byIcon.length === 1 ? byIcon[0] : undefined;
  }
  return undefined;
}

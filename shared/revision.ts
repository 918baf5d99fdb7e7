import type { PlanContent, Task } from './plan.ts';

/** Only what an instruction changes in a plan. All that it does not name stays as the user has it. */
export interface Revision {
  epic?: Partial<PlanContent['epic']>;
  /** New tasks, and the changed fields of others. */
  tasks?: (Partial<Task> & Pick<Task, 'id'>)[];
  remove?: string[];
}

/** The plan with a revision laid over it. New tasks may still lack fields, so the result is to be checked. */
export function revised(
  { epic, tasks }: PlanContent,
  revision: Revision,
): { epic: PlanContent['epic']; tasks: Partial<Task>[] } {
  const removed = new Set(revision.remove);
  const all = new Map<string, Partial<Task>>(tasks.map((task) => [task.id, task]));
  for (const change of revision.tasks ?? []) all.set(change.id, { ...all.get(change.id), ...change });
  const kept = [...all].filter(([id]) => !removed.has(id)).map(([, task]) => task);
  return {
    epic: { ...epic, ...revision.epic },
    tasks: kept.map((task) => ({
      ...task,
      dependsOn: task.dependsOn?.filter((id) => !removed.has(id)) ?? [],
    })),
  };
}

export interface Difference {
  kind: 'added' | 'changed' | 'removed';
  title: string;
  fields: { name: string; before: string; after: string }[];
}

const FIELDS = {
  title: 'Title',
  body: 'Body',
  persona: 'Persona',
  labels: 'Labels',
  dependsOn: 'Depends on',
  directives: 'Directives',
} as const;

/** What differs between two plans, for people to read: the epic first, then the tasks. */
export function differences(before: PlanContent, after: PlanContent): Difference[] {
  const titles = new Map([...before.tasks, ...after.tasks].map(({ id, title }) => [id, title]));
  const compare = (old?: Partial<Task>, now?: Partial<Task>): Difference[] => {
    const text = (task: Partial<Task> | undefined, field: keyof typeof FIELDS): string =>
      field === 'dependsOn'
        ? (task?.dependsOn ?? []).map((id) => titles.get(id)).join(', ')
        : [task?.[field] ?? ''].flat().join(', ');
    const fields = (Object.keys(FIELDS) as (keyof typeof FIELDS)[])
      .filter((field) => now && (old || field !== 'title') && text(old, field) !== text(now, field))
      .map((field) => ({ name: FIELDS[field], before: text(old, field), after: text(now, field) }));
    const kind = !old ? 'added' : !now ? 'removed' : 'changed';
    return kind === 'changed' && fields.length === 0
      ? []
      : [{ kind, title: (now ?? old)?.title ?? '', fields }];
  };
  const [olds, nows] = [before, after].map(({ tasks }) => new Map(tasks.map((task) => [task.id, task])));
  return [
    ...compare(before.epic, after.epic),
    ...[...titles.keys()].flatMap((id) => compare(olds!.get(id), nows!.get(id))),
  ];
}

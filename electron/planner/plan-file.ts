import type { z } from 'zod';
import { cycleText, findCycle } from '../../shared/graph.ts';
import { type Persona, toSlug } from '../../shared/persona.ts';
import { epicFields, PLAN_LIMITS, planFields, planFile, taskFields } from '../../shared/plan-file.ts';
import type { PlanContent, PlanReading, Task } from '../../shared/plan.ts';
import { Problem } from '../../shared/problem.ts';
import type { Router } from '../routing/route.ts';

const MOST_NAMED = 12;

const nameOf = ({ id, title }: Pick<Task, 'id' | 'title'>): string =>
  title.trim() ? `Task “${title.trim().slice(0, 80)}” (id ${id})` : `The task with id “${id}”`;

/** Checks a value against a plan's or a template's schema, and names the place that is wrong. */
export function shaped<Shape>(schema: z.ZodType<Shape>, value: unknown, kind: string): Shape {
  checkSize(value, kind);
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  const [part, index, field] = path.map(String);
  const place =
    typeof path[1] === 'number'
      ? `${field ? `“${field}” of ` : 'The '}${part!.slice(0, -1)} number ${Number(index) + 1}`
      : part
        ? `“${path.join('.')}”`
        : `The ${kind}`;
  throw new Problem(`${place} ${message}.`, `Correct the ${kind} and try again.`);
}

function checkSize(value: unknown, kind: string): void {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > PLAN_LIMITS.nesting)
      throw new Problem(`A ${kind} may be nested at most ${PLAN_LIMITS.nesting} deep.`, 'Flatten it.');
    level = level.flatMap((item): unknown[] => (item && typeof item === 'object' ? Object.values(item) : []));
  }
  // Measured as it is exported, so that whatever is stored can be imported again.
  if (Buffer.byteLength(JSON.stringify(value, null, 2) ?? '') >= PLAN_LIMITS.megabytes * 2 ** 20)
    throw new Problem(`A ${kind} may hold at most ${PLAN_LIMITS.megabytes} MB.`, 'Shorten or split it.');
}

/** Refuses a repeated id, a dependency on no task, and a cycle. */
export function checkGraph(tasks: Task[]): void {
  const byId = new Map<string, Task>();
  for (const task of tasks) {
    const twin = byId.get(task.id);
    if (twin)
      throw new Problem(`${nameOf(task)} has the same id as “${twin.title}”.`, 'Give each task its own id.');
    byId.set(task.id, task);
  }
  for (const task of tasks) {
    const unknown = task.dependsOn.find((id) => !byId.has(id));
    if (unknown !== undefined)
      throw new Problem(
        `${nameOf(task)} depends on “${unknown}”, which is no task’s id.`,
        'Correct or remove that dependency.',
      );
  }
  const cycle = findCycle(tasks)?.map(({ id, title }) => ({ title: title || id }));
  if (!cycle) return;
  const named = cycle.length > MOST_NAMED ? [...cycle.slice(0, MOST_NAMED), { title: '…' }] : cycle;
  throw new Problem(`The tasks form a cycle: ${cycleText(named)}`, 'Remove one of these dependencies.');
}

/** Refuses an epic or a task that has no title. */
export function checkTitles({ epic, tasks }: PlanContent): void {
  if (!epic.title.trim()) throw new Problem('The epic has no title.', 'Give it a “title”.');
  const untitled = tasks.find(({ title }) => !title.trim());
  if (untitled) throw new Problem(`${nameOf(untitled)} has no title.`, 'Give it a “title”.');
}

/** A plan that is sound enough to store while it is being edited: titles may be empty. */
export function readDraft(value: unknown): PlanContent {
  const content = shaped(planFile, value, 'plan');
  checkGraph(content.tasks);
  return content;
}

/** A complete plan, with a known persona on every task. */
export function readPlan(value: unknown, personas: Persona[], route: Router): PlanReading {
  const content = readDraft(value);
  checkTitles(content);
  content.epic.title = content.epic.title.trim();
  const slugs = new Set(personas.map(({ slug }) => slug));
  const roles = new Map(personas.map(({ role, slug }) => [toSlug(role), slug]));
  const warnings = unusedFields(content);
  for (const task of content.tasks) {
    task.title = task.title.trim();
    const asked = task.persona.trim();
    const known = slugs.has(toSlug(asked)) ? toSlug(asked) : asked && roles.get(toSlug(asked));
    task.persona = known || route(task).persona;
    if (asked && !known)
      warnings.push(`${nameOf(task)}: there is no persona “${asked}”, so it was routed to ${task.persona}.`);
  }
  return { content, warnings };
}

// A field such as "blockedBy" would otherwise look as if it had taken effect.
function unusedFields({ epic, tasks, ...rest }: PlanContent): string[] {
  const beyond = (object: object, { shape }: z.ZodObject): string[] =>
    Object.keys(object).filter((name) => !Object.hasOwn(shape, name));
  const names = new Set([
    ...beyond(rest, planFields),
    ...beyond(epic, epicFields),
    ...tasks.flatMap((task) => beyond(task, taskFields)),
  ]);
  const listed = [...names].slice(0, MOST_NAMED).map((name) => `“${name}”`);
  return names.size > 0 ? [`These fields are kept but have no effect: ${listed.join(', ')}.`] : [];
}

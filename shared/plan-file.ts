import { z } from 'zod';
import { looseName } from './loose-name.ts';

/** How much one plan may hold. */
export const PLAN_LIMITS = { tasks: 5_000, megabytes: 10, nesting: 32, idLength: 200 };

/** An object as people type it: `depends_on` is `dependsOn`, null is the same as absent, unknown fields stay. */
export function typed<Schema extends z.ZodObject>(schema: Schema): z.ZodType<z.output<Schema>> {
  const proper = new Map(Object.keys(schema.shape).map((name) => [looseName(name), name]));
  return z.preprocess((value, context) => {
    if (!value || typeof value !== 'object' || Array.isArray(value)) return value;
    const fields = new Map<string, unknown>();
    for (const [spelling, field] of Object.entries(value)) {
      const name = proper.get(looseName(spelling));
      if (name && field === null) continue;
      if (name && fields.has(name))
        context.addIssue({ code: 'custom', path: [name], message: 'is given twice' });
      fields.set(name ?? spelling, field);
    }
    return Object.fromEntries(fields);
  }, schema);
}

const expecting = (kind: string): { error: (issue: { input: unknown }) => string } => ({
  error: ({ input }) => (input === undefined ? 'is missing' : `should be ${kind}`),
});

/** Text, with a message that reads on from the field's name. */
export const text = z.string(expecting('text'));

/** Text or a number, as trimmed text. */
const word = z
  .union([z.string(), z.number()], expecting('text or a number'))
  .transform((value) => String(value).trim());

/** Text, or a list of its lines. */
export const lines = z
  .union([z.string(), z.array(z.string())], expecting('text'))
  .transform((value) => [value].flat().join('\n'));

/** A list of words without blanks or repeats. A single string is split at commas; a list's items are not. */
export const words = z
  .preprocess(
    (value): unknown[] => (typeof value === 'string' ? value.split(',') : [value].flat()),
    z.array(word),
  )
  .transform((all) => [...new Set(all.filter(Boolean))])
  .default(() => []);

export const epicFields = z.looseObject(
  { title: text.default(''), body: lines.default('') },
  expecting('an object with a title and a body'),
);

export const taskFields = z.looseObject(
  {
    id: word.pipe(
      z
        .string()
        .min(1, 'is empty')
        .max(PLAN_LIMITS.idLength, `may have at most ${PLAN_LIMITS.idLength} characters`),
    ),
    title: text.default(''),
    body: lines.default(''),
    labels: words,
    persona: text.default(''),
    dependsOn: words,
    directives: lines.optional(),
  },
  expecting('an object'),
);

/** The list of a plan's or a template's tasks. */
export function taskList<Task>(task: z.ZodType<Task>): z.ZodType<Task[]> {
  return z
    .array(z.unknown(), expecting('a list'))
    .max(PLAN_LIMITS.tasks, `may hold at most ${PLAN_LIMITS.tasks.toLocaleString('en')} tasks`)
    .pipe(z.array(task));
}

export const planFields = z.looseObject(
  { epic: typed(epicFields), tasks: taskList(typed(taskFields)) },
  expecting('an object with “epic” and “tasks”'),
);

/** The shape of a plan file. What must hold between its tasks is checked by `services.plans.read`. */
export const planFile = typed(planFields);

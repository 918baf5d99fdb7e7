import { z } from 'zod';
import { looseName } from '../../../shared/loose-name.ts';
import { epicFields, lines, taskFields, taskList, text, typed, words } from '../../../shared/plan-file.ts';
import { Problem } from '../../../shared/problem.ts';
import {
  FIELD_TYPES,
  fieldNamed,
  PLACEHOLDER,
  properAnswer,
  type Template,
  type TemplateField,
} from '../../../shared/template.ts';
import { checkGraph, checkTitles, shaped } from '../plan-file.ts';

const MOST_FIELDS = 100;

const answer = z
  .union([z.string(), z.number(), z.boolean()], 'should be text, a number, true or false')
  .transform(String);

const field = z.strictObject(
  {
    name: text.trim().regex(/^[\w-]+$/, 'may hold only letters, digits, _ and -'),
    label: text.optional(),
    help: text.default(''),
    type: text
      .trim()
      .toLowerCase()
      .pipe(z.enum(FIELD_TYPES, `should be one of: ${FIELD_TYPES.join(', ')}`))
      .optional(),
    choices: words,
    default: z.unknown().optional(),
  },
  {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? `has an unknown part, “${issue.keys[0]}”` : 'should be an object',
  },
);

const when = z.record(
  z.string(),
  z.preprocess((value) => [value].flat(), z.array(answer)),
  'should be like {"field": true} or {"field": "choice"}',
);

const templateFile = typed(
  z.object(
    {
      title: text.trim().default(''),
      description: lines.default(''),
      keywords: words,
      fields: z
        .array(typed(field), 'should be a list')
        .max(MOST_FIELDS, `may hold at most ${MOST_FIELDS} fields`)
        .default([]),
      epic: typed(epicFields),
      tasks: taskList(typed(taskFields.extend({ when: when.optional() }))),
    },
    'should be an object with “epic” and “tasks”',
  ),
);

function toField(given: z.output<typeof field>): TemplateField {
  const { name, label = name, help, choices } = given;
  const implied = typeof given.default === 'boolean' ? 'boolean' : choices.length > 0 ? 'choice' : 'text';
  const made: TemplateField = { name, label, help, choices, type: given.type ?? implied };
  if (made.type === 'choice' && choices.length === 0)
    throw new Problem(`The field “${name}” has no choices.`, 'List them in “choices”.');
  const preset = given.default ?? (made.type === 'boolean' ? false : choices[0]);
  if (preset === undefined) return made;
  return { ...made, default: properAnswer(made, shaped(answer, preset, `default of “${name}”`)) };
}

/** Checks all of a template, including the tasks that its defaults leave out. */
export function readTemplate(name: string, source: Template['source'], value: unknown): Template {
  const file = shaped(templateFile, value, 'template');
  const fields = file.fields.map(toField);
  const twin = fields.find((one) => fieldNamed(fields, one.name) !== one);
  if (twin) throw new Problem(`Two fields are named “${twin.name}”.`, 'Rename one.');
  checkGraph(file.tasks);
  checkTitles(file);
  for (const { when = {} } of file.tasks)
    for (const [asked, wanted] of Object.entries(when))
      when[asked] = wanted.map((one) => properAnswer(fieldNamed(fields, asked), one));
  return { ...file, name, source, title: file.title || name, fields };
}

/** A warning for each placeholder that names no field. A plan saved as a template has no fields to mistype. */
export function strayPlaceholders({ fields, epic, tasks }: Template): string[] {
  if (fields.length === 0) return [];
  const known = new Set(fields.map(({ name }) => looseName(name)));
  const texts = [epic.title, epic.body, ...tasks.flatMap((task) => [task.title, task.body, task.directives])];
  const strays = [...texts.join('\n').matchAll(PLACEHOLDER)].filter(
    ([, name]) => !known.has(looseName(name!)),
  );
  return [
    ...new Set(strays.map(([whole]) => `${whole} names no field of the template, so it stays as it is.`)),
  ];
}

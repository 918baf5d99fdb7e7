import type { z } from 'zod';
import { looseName, normalizeKeys } from '../../shared/loose-name.ts';
import { Problem } from '../../shared/problem.ts';
import { ensureJsonRoot, setJsonProperty } from '../storage/json-edit.ts';
import { assertUniqueKeys, parseJson } from '../storage/json.ts';
import { assertNoUnreadRestriction } from './restrictions.ts';

/** The object in a settings file, with each known setting under its proper name. Others stay as they are. */
export function parseObject(file: string, text: string, schema: z.ZodObject): Record<string, unknown> {
  const fix = 'Correct the file, or delete it to go back to the defaults. Nothing is saved to it until then.';
  const value = parseJson(file, text, fix);
  if (value === undefined) return {};
  if (value === null || typeof value !== 'object' || Array.isArray(value))
    throw new Problem(`${file} should hold settings in { }.`, fix);
  assertUniqueKeys(file, text);
  const names = Object.keys(schema.shape);
  for (const name of names) {
    const [first, second] = Object.keys(value).filter((key) => looseName(key) === looseName(name));
    if (second)
      throw new Problem(`${file} sets “${name}” twice, as “${first}” and “${second}”.`, 'Remove one.');
  }
  const stored = normalizeKeys(value as Record<string, unknown>, names);
  assertNoUnreadRestriction(file, unknownNames(stored, schema), names);
  return stored;
}

/** Fills in the defaults, or names the setting that is wrong. */
export function validate<Schema extends z.ZodObject>(
  file: string,
  stored: unknown,
  schema: Schema,
): z.output<Schema> {
  const { data, error } = schema.safeParse(stored);
  if (!error) return data;
  const field = String(error.issues[0]?.path[0]);
  throw new Problem(
    `“${field}” in ${file} is wrong: ${error.issues[0]?.message.toLowerCase()}.`,
    'Correct or remove it.',
    field,
  );
}

/** The names in a file that are no setting, and so have no effect. */
export function unknownNames(stored: object, { shape }: z.ZodObject): string[] {
  return Object.keys(stored).filter((name) => !Object.hasOwn(shape, name));
}

/** Applies `change` to the text of a settings file. Comments, formatting and other settings are unchanged. */
export function editSettings(text: string, change: object): string {
  return Object.entries(change).reduce(
    (edited, [name, value]) => setJsonProperty(edited, [], name, value),
    ensureJsonRoot(text, '{}'),
  );
}

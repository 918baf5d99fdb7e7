import type { RequiredField } from '../../../shared/plan-sync.ts';
import { Problem } from '../../../shared/problem.ts';

const same = (one: string, other: string): boolean => one.trim().toLowerCase() === other.trim().toLowerCase();

function checked({ id, name, kind, options }: RequiredField, value: string): string {
  const wrong = (fix: string): Problem => new Problem(`“${value}” is not a value of “${name}”.`, fix, id);
  if (kind === 'number' && !Number.isFinite(Number(value))) throw wrong('Give a number, such as 3 or 0.5.');
  if (kind === 'date' && !/^\d{4}-\d\d-\d\d$/.test(value)) throw wrong('Give a date as YYYY-MM-DD.');
  if (kind !== 'option') return value;
  const option = options.find((each) => same(each, value));
  if (!option) throw wrong(`Choose from: ${options.join(', ')}.`);
  return option;
}

/** The values for each required field, by its id. It throws if one is missing or wrong, before anything is created. */
export function fieldValues(
  required: RequiredField[],
  given: Record<string, string> = {},
): Record<string, string[]> {
  const valuesOf = (field: RequiredField): string[] => {
    const { id, name, kind, options, many } = field;
    if (kind === 'other')
      throw new Problem(
        `The project requires “${name}”, a kind of field that Rolecall cannot fill.`,
        'Ask a Jira administrator to give it a default.',
      );
    const text = Object.entries(given).findLast(([key]) => same(key, id) || same(key, name))?.[1] ?? '';
    const parts = many && !options.some((option) => same(option, text)) ? text.split(',') : [text];
    const values = parts.map((part) => part.trim()).filter(Boolean);
    if (values.length === 0)
      throw new Problem(
        `The project requires “${name}”.`,
        `Fill it in, or pass --field "${name}=VALUE".`,
        id,
      );
    return values.map((value) => checked(field, value));
  };
  return Object.fromEntries(required.map((field) => [field.id, valuesOf(field)]));
}

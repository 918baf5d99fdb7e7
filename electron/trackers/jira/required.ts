import type { RequiredField } from '../../../shared/plan-sync.ts';
import type { Project } from './project.ts';

/** A field of a type's create screen. */
export interface ScreenField {
  fieldId: string;
  name: string;
  required: boolean;
  hasDefaultValue?: boolean;
  schema?: { type: string; items?: string; custom?: string };
  allowedValues?: { id: string; value?: string; name?: string }[];
}

const KINDS: Record<string, RequiredField['kind']> = {
  string: 'text',
  user: 'text',
  number: 'number',
  date: 'date',
};

const typeOf = ({ schema }: ScreenField): string => schema?.items ?? schema?.type ?? '';
const optionsOf = ({ allowedValues = [] }: ScreenField): string[] =>
  allowedValues.map(({ id, value, name }) => value ?? name ?? id);

/** A field in Rolecall's terms. */
export function toRequired(field: ScreenField): RequiredField {
  const options = optionsOf(field);
  const kind = options.length > 0 ? 'option' : (KINDS[typeOf(field)] ?? 'other');
  return { id: field.fieldId, name: field.name, kind, options, many: field.schema?.type === 'array' };
}

/** A field's checked values as Jira takes them. */
export function toJira({ dialect, client }: Project, field: ScreenField, texts: string[]): unknown {
  const values = texts.map((text) => {
    const option = field.allowedValues?.[optionsOf(field).indexOf(text)];
    if (option) return { id: option.id };
    if (typeOf(field) === 'number') return Number(text);
    if (typeOf(field) === 'user') return client.connection.auth === 'pat' ? { name: text } : { id: text };
    const rich = field.fieldId === 'environment' || field.schema?.custom?.endsWith(':textarea');
    return rich ? dialect.fromMarkdown(text) : text;
  });
  return field.schema?.type === 'array' ? values : values[0];
}

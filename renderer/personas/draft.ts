import { stringify } from 'yaml';
import {
  BLANK_FIELDS,
  clashingFields,
  type Persona,
  PERSONA_FIELDS,
  type PersonaField,
  type PersonaFields,
  toSlug,
} from '../../shared/persona.ts';

/** A persona's fields as the form holds them. */
export type Form = Record<PersonaField, string>;

/** Unsaved work on one persona. */
export interface Draft {
  /** The persona as it was. An edited field keeps the value that it had when its editing began. */
  base: Form;
  edits: Partial<Form>;
  /** Absent while a new persona's slug follows its role. */
  slug?: string;
}

/** What the editor shows: a saved persona, a draft of a new one, or both. */
export interface Row {
  /** The slug, or a made-up key for a persona that has never been saved. */
  key: string;
  slug: string;
  form: Form;
  persona?: Persona;
  draft?: Draft;
}

const forms = new WeakMap<PersonaFields, Form>();

/** Writes a persona's fields as text. */
export function toForm(persona: PersonaFields): Form {
  if (!forms.has(persona)) {
    const texts = PERSONA_FIELDS.map((field) => [field, asText(persona[field])]);
    forms.set(persona, Object.fromEntries(texts) as Form);
  }
  return { ...forms.get(persona)! };
}

function asText(value: PersonaFields[PersonaField]): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.join(', ');
  return Object.keys(value).length > 0 ? stringify(value, { lineWidth: 0 }).replace(/\n$/, '') : '';
}

/** The form of a new persona. */
export const BLANK_FORM = toForm(BLANK_FIELDS);

/** Lays a draft over its saved persona. Fields that the draft has not touched follow the file. */
export function toRow(key: string, persona?: Persona, draft?: Draft): Row {
  const form = { ...BLANK_FORM, ...(persona ? toForm(persona) : draft?.base), ...draft?.edits };
  return { key, slug: persona?.slug ?? draft?.slug ?? toSlug(form.role), form, persona, draft };
}

/** The draft with one field set, which is no draft at all if nothing differs from the file any more. */
export function withEdit(
  { persona, draft, slug }: Row,
  field: PersonaField,
  value: string,
): Draft | undefined {
  if (!persona) return draft && { ...draft, edits: { ...draft.edits, [field]: value } };
  const base = toForm(persona);
  const edits = { ...draft?.edits, [field]: value };
  for (const name of PERSONA_FIELDS) {
    if (edits[name] === base[name]) delete edits[name];
    else if (draft?.edits[name] !== undefined) base[name] = draft.base[name];
  }
  return Object.keys(edits).length > 0 ? { base, edits, slug } : undefined;
}

/** The fields that both the draft and the file have changed. */
export function clashes({ persona, draft }: Row): PersonaField[] {
  return persona && draft ? clashingFields(toForm(persona), draft.base, draft.edits) : [];
}

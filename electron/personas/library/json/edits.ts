// Each edit takes the file's text and returns the text to save, or refuses with a Problem.
import {
  BLANK_FIELDS,
  type Persona,
  type PersonaField,
  type PersonaFields,
  sameValue,
} from '../../../../shared/persona.ts';
import { Problem } from '../../../../shared/problem.ts';
import { idFor } from '../../built-ins.ts';
import { type Expected, refuseClash, refuseTaken } from '../changes.ts';
import { overlay } from '../layers.ts';
import { appendItem, removeItems, setField } from './document.ts';
import { type Entry, readEntries } from './entries.ts';

/** Entries that were taken out, with the file's text on either side. */
export interface Removed {
  before: string;
  after: string;
  entries: Entry[];
}

/** Changes some fields of a persona, or adds it. Only what differs from the persona below is stored. */
export function withChanges(
  file: string,
  text: string,
  slug: string,
  below: Persona | undefined,
  changes: Partial<PersonaFields>,
  expected?: Expected,
): string {
  const entries = readEntries(file, text);
  const found = entries.findIndex((entry) => entry.slug === slug);
  const entry = entries[found];
  if (expected === 'new') refuseTaken(slug, new Set(entries.map((each) => each.slug)));
  refuseClash(slug, entry?.sets ? overlay(below, entry) : below, changes, expected);

  const index = found >= 0 ? found : entries.length;
  let edited = found >= 0 ? text : appendItem(text, { id: idFor(slug), slug });
  // An entry that is known by its role alone would become another persona when the role changes.
  const { id, slug: storedSlug } = (entries[found]?.value ?? { slug }) as Record<string, unknown>;
  if (!id && !storedSlug) edited = setField(edited, index, 'slug', slug);
  for (const key of (changes.access && entry?.malformedAccessKeys) || [])
    edited = setField(edited, index, key, undefined);
  for (const [field, value] of Object.entries(changes)) {
    const isDefault = sameValue(value, (below ?? BLANK_FIELDS)[field as PersonaField]);
    edited = setField(edited, index, field, isDefault ? undefined : value);
  }

  const saved = readEntries(file, edited)[index]!;
  if (!saved.sets) throw Problem.from(saved.problem!);
  const saysNothing =
    below && Object.keys(saved.value as object).every((key) => key === 'id' || key === 'slug');
  if (!saysNothing) return edited;
  return found >= 0 ? removeItems(edited, [index]) : text;
}

/** Gives a persona's entry another slug, if it has an entry. */
export function withSlug(file: string, text: string, from: string, to: string): string {
  const entries = readEntries(file, text);
  const index = entries.findIndex(({ slug }) => slug === from);
  if (index < 0) return text;
  const id = entries[index]!.sets?.id?.replace(/^(urn:(?:robos|rolecall):agent:).*/i, `$1${to}`);
  return setField(id ? setField(text, index, 'id', id) : text, index, 'slug', to);
}

/** Takes out the entries whose slug passes the test. */
export function without(file: string, text: string, goes: (slug: string) => boolean): Removed {
  const all = readEntries(file, text);
  const indexes = all.flatMap(({ slug }, index) => (goes(slug) ? [index] : []));
  const emptied = all.length > 1 && indexes.length === all.length;
  return {
    before: text,
    after: emptied && !/\/[/*]/.test(text) ? '[]\n' : removeItems(text, indexes),
    entries: indexes.map((index) => all[index]!),
  };
}

/** Puts removed entries back, keeping whatever else has been saved since. */
export function withRestored(file: string, text: string, { before, after, entries }: Removed): string {
  if (text === after) return before;
  const present = new Set(readEntries(file, text).map(({ slug }) => slug));
  const edited = entries.find(({ slug }) => slug && present.has(slug));
  if (edited)
    throw new Problem(
      `“${edited.slug}” has been saved since, so nothing was undone.`,
      'Reset or delete it first.',
    );
  return entries.reduce((restored, { value }) => appendItem(restored, value), text);
}

import { normalizeKeys } from '../../../../shared/loose-name.ts';
import { personaEntry } from '../../../../shared/persona-input.ts';
import { toSlug } from '../../../../shared/persona.ts';
import { BUILT_INS, ID_PREFIX } from '../../built-ins.ts';
import { findMalformedKeys, getStrictestAccess } from '../../formats/restrictions.ts';
import type { Layer } from '../layers.ts';
import { type Item, readItems } from './document.ts';

const KNOWN_KEYS = Object.keys(personaEntry.shape);

/** One item of the file, and what it means. */
export type Entry = Item & Layer & { malformedAccessKeys?: string[] };

/** Reads each entry of the file by itself, so that a bad one spoils no other. */
export function readEntries(file: string, text: string): Entry[] {
  const source = { kind: 'json', file } as const;
  const firstLines = new Map<string, number>();
  return readItems(file, text).map((item, index) => {
    const isObject = typeof item.value === 'object' && !Array.isArray(item.value);
    const given = normalizeKeys(
      Object.fromEntries(
        Object.entries((isObject && item.value) || {}).filter(([, value]) => value !== null),
      ),
      KNOWN_KEYS,
    );
    const slug = slugOf(given);
    const where = `Entry ${index + 1}${slug && ` (${slug})`} on line ${item.line} of ${file}`;
    const skip = (cause: string, fix: string): Entry => ({
      ...item,
      slug,
      source,
      problem: { message: `${where} is skipped: ${cause}.`, fix },
    });

    if (!slug) return skip('it names no persona', 'Make it an object with a "slug", an "id" or a "role".');
    if (firstLines.has(slug))
      return skip(
        `line ${firstLines.get(slug)} already defines it`,
        'Merge the two, or give one another id and slug.',
      );
    firstLines.set(slug, item.line);
    if (item.keys.indexOf('access') !== item.keys.lastIndexOf('access'))
      return skip('it repeats the key "access"', 'Remove one of the two.');
    const parsed = personaEntry.safeParse(given);
    if (!parsed.success)
      return skip(
        parsed.error.issues.map(({ path, message }) => `"${String(path[0])}" ${message}`).join('; '),
        'Correct it in the file.',
      );

    const { id, ...fields } = parsed.data;
    const extra = Object.fromEntries(
      Object.entries(given).filter(([key]) => !Object.hasOwn(personaEntry.shape, key)),
    );
    const sets = { ...fields, ...(id && !BUILT_INS.has(slug) && { id }), extra };
    const restrictions = findMalformedKeys(extra, true);
    if (!restrictions[0]) return { ...item, slug, source, sets };
    sets.access = getStrictestAccess(sets.access, ...restrictions.map(({ access }) => access));
    const malformedAccessKeys = restrictions.map(({ key }) => key);
    for (const key of malformedAccessKeys) delete extra[key];
    const problem = {
      message: `${where}: ${restrictions[0].warning}`,
      fix: `Write "access": "${sets.access}".`,
    };
    return { ...item, slug, source, sets, problem, malformedAccessKeys };
  });
}

function slugOf({ slug, id, role }: Record<string, unknown>): string {
  const [bySlug = '', byId = '', byRole = ''] = [slug, id, role].map((name) =>
    typeof name === 'string' ? toSlug(name.replace(ID_PREFIX, '')) : '',
  );
  return [bySlug, byId].find((name) => BUILT_INS.has(name)) ?? (bySlug || byId || byRole);
}

// Jazz's `personas.json`: the index of a hosted catalog.
import { z } from 'zod';
import type { CatalogEntry } from '../../../shared/catalog.ts';
import type { PersonaDraft } from '../../../shared/persona.ts';
import { Problem } from '../../../shared/problem.ts';
import { parseJson } from '../../storage/json.ts';

export const INDEX_NAME = 'personas.json';
export const MOST_INDEX_MB = 8;
export const MOST_ENTRIES = 10_000;
/** What an entry may be called. */
export const ENTRY_NAME = /^[\w-]{1,100}$/;

const FIX = `Check that the address leads to a catalog’s ${INDEX_NAME}.`;
const required = z.string().trim().min(1);
const optional = z.string().trim().catch('');
const index = z.object({ personas: z.array(z.unknown()) });
const entry = z.object({
  name: required.regex(ENTRY_NAME),
  description: required,
  url: required,
  tone: optional,
  style: optional,
  author: optional,
  tags: z.array(z.string()).catch([]),
});

/** The usable entries of an index. Of two with one name, the first counts. */
export function readIndex(text: string, where: string): Index {
  const listed = index.safeParse(parseJson(where, text, FIX)).data?.personas;
  if (!listed) throw new Problem(`${where} has no “personas” list.`, FIX);
  if (listed.length > MOST_ENTRIES)
    throw new Problem(
      `${where} lists more than ${MOST_ENTRIES.toLocaleString('en')} personas.`,
      'Split the catalog.',
    );
  const byName = new Map<string, CatalogEntry>();
  for (const item of listed) {
    const { data } = entry.safeParse(item);
    if (data && !byName.has(data.name.toLowerCase())) byName.set(data.name.toLowerCase(), data);
  }
  return { entries: [...byName.values()], dropped: listed.length - byName.size };
}

/** What an index lists, and how many of its entries were unusable. */
export interface Index {
  entries: CatalogEntry[];
  dropped: number;
}

/** The entry that lists a persona. */
export function entryFor(draft: PersonaDraft, url: string | null): CatalogEntry {
  const { slug, role, description, tone = '', style = '', author = '', tags = [] } = draft;
  return { name: slug, description: description || role, tone, style, author, tags, url };
}

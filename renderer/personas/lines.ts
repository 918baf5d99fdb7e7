import { type PersonaSummary, toSlug } from '../../shared/persona.ts';
import type { Draft } from './draft.ts';

/** A line of the list: a saved persona, or the draft of one that is not saved. */
export interface Line {
  /** The slug, or a made-up key for a persona that has never been saved. */
  key: string;
  persona?: PersonaSummary;
}

/** What a line shows, which follows its draft. */
export function captionOf({ persona }: Line, draft?: Draft): { slug: string; role: string; title: string } {
  const { role = '', title = '' } = { ...(persona ?? draft?.base), ...draft?.edits };
  return { role, title, slug: persona?.slug ?? draft?.slug ?? toSlug(role) };
}

/** The saved personas, then the drafts that belong to none of them. */
export function toLines(personas: PersonaSummary[], draftKeys: string[]): Line[] {
  const lines = new Map<string, Line>(
    personas.map((persona) => [persona.slug, { key: persona.slug, persona }]),
  );
  for (const key of draftKeys) if (!lines.has(key)) lines.set(key, { key });
  return [...lines.values()];
}

const searchTexts = new WeakMap<PersonaSummary, string>();

/** The lines that hold every word of the search. Unsaved ones always show. */
export function matchingLines(lines: Line[], search: string): Line[] {
  const words = search.toLowerCase().match(/\S+/g);
  if (!words) return lines;
  return lines.filter(({ persona }) => {
    if (!persona) return true;
    if (!searchTexts.has(persona)) {
      const { slug, role, title, description, keywords, tags, author } = persona;
      searchTexts.set(
        persona,
        [slug, role, title, description, ...keywords, ...tags, author].join(' ').toLowerCase(),
      );
    }
    return words.every((word) => searchTexts.get(persona)!.includes(word));
  });
}

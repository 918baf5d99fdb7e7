import type { Persona } from '../../../shared/persona.ts';

export interface Fact {
  key: string;
  value: string;
}

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

function flatten(key: string, value: unknown): Fact[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value) && !value.some(isNested))
    return value.length > 0 ? [{ key, value: value.filter((item) => item !== null).join(', ') }] : [];
  // A list of groups cannot be joined and stay readable, so its items are numbered.
  if (isNested(value))
    return Object.entries(value).flatMap(([name, part]) => flatten(`${key}.${name}`, part));
  return [{ key, value: typeof value === 'string' ? value : JSON.stringify(value) }];
}

/** One fact for each trait, in the file's order: nested keys dotted, lists joined. */
export function factsOf({ traits }: Pick<Persona, 'traits'>): Fact[] {
  return Object.entries(traits).flatMap(([key, value]) => flatten(key, value));
}

/** The name that a persona is filed under. */
export function pageName({ id }: Pick<Persona, 'id'>): string {
  return `persona/${id}`;
}

/** All that a search finds a persona by. */
export function pageText(persona: Persona): string {
  return [
    persona.title,
    persona.description,
    persona.tone,
    persona.style,
    persona.author,
    [...persona.tags, ...persona.keywords].join(', '),
    factsOf(persona)
      .map(({ key, value }) => `${key}: ${value}`)
      .join('\n'),
    persona.systemPrompt,
    persona.developmentGuidance,
    persona.planningPrompt,
    persona.implementationPrompt,
  ]
    .filter(Boolean)
    .join('\n\n');
}

import type { UseQueryResult } from '@tanstack/react-query';
import type { Persona, PersonaIndex, PersonaSummary } from '../../shared/persona.ts';
import type { Problem } from '../../shared/problem.ts';
import { useLive } from './live.ts';

const NONE: PersonaSummary[] = [];
const bySlug = new WeakMap<PersonaSummary[], Map<string, PersonaSummary>>();

/** The personas of the project on screen, with their problems and the default. */
export function usePersonaIndex(): UseQueryResult<PersonaIndex, Problem> {
  return useLive('personas.list', {}, ['personas', 'projects', 'settings']);
}

/** Every persona without its prompts, kept up to date. It is empty until the first answer. */
export function usePersonas(): PersonaSummary[] {
  return usePersonaIndex().data?.personas ?? NONE;
}

/** Finds one of the personas. Every row of a list may ask, however many there are. */
export function summaryIn(personas: PersonaSummary[], slug: string): PersonaSummary | undefined {
  if (!bySlug.has(personas)) bySlug.set(personas, new Map(personas.map((each) => [each.slug, each])));
  return bySlug.get(personas)!.get(slug);
}

/** One persona without its prompts. */
export function usePersonaSummary(slug = ''): PersonaSummary | undefined {
  return summaryIn(usePersonas(), slug);
}

/** One whole persona. It is undefined while it loads, and null if there is none. */
export function usePersona(slug: string): Persona | null | undefined {
  return useLive('personas.get', { slug }, ['personas', 'projects']).data;
}

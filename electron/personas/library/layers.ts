import {
  BLANK_FIELDS,
  type Persona,
  PERSONA_FIELDS,
  type PersonaSource,
  sameValue,
} from '../../../shared/persona.ts';
import type { ProblemReport } from '../../../shared/problem.ts';
import { BUILT_INS, idFor } from '../built-ins.ts';

/** What one place says about one persona. */
export interface Layer {
  /** It is empty if the place names no persona. */
  slug: string;
  /** For a file that is skipped before it is read, and so has no `slug`: the slug that its name implies. */
  impliedSlug?: string;
  source: PersonaSource;
  /** Only the fields that it sets. Absent if it does not load. */
  sets?: Partial<Persona>;
  /** The role to go by, should no place set one. */
  name?: string;
  warnings?: string[];
  /** Warnings of missing fields, which matter only with no persona below. */
  lacks?: string[];
  problem?: ProblemReport;
}

/** A persona with one more layer on it. */
export function overlay(below: Persona | undefined, layer: Layer): Persona {
  const { slug, source, sets, name, warnings = [], lacks = [] } = layer;
  const builtIn = BUILT_INS.get(slug);
  const persona: Persona = {
    ...{ id: idFor(slug), ...BLANK_FIELDS, builtIn: false, modified: false },
    ...below,
    ...sets,
    slug,
    role: sets?.role || below?.role || name || slug,
    source: below ? { ...source, over: below.source } : source,
    warnings: [...(below?.warnings ?? lacks), ...warnings],
    extra: { ...below?.extra, ...sets?.extra },
  };
  if (builtIn) persona.modified = PERSONA_FIELDS.some((field) => !sameValue(persona[field], builtIn[field]));
  return persona;
}

/** Lays the layers over the built-ins, in order. */
export function stack(layers: Layer[]): Map<string, Persona> {
  const personas = new Map(BUILT_INS);
  for (const layer of layers)
    if (layer.sets) personas.set(layer.slug, overlay(personas.get(layer.slug), layer));
  return personas;
}

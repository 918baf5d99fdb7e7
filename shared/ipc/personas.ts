import { z } from 'zod';
import { type Persona, PERSONA_FIELDS, type PersonaIndex, type Removal } from '../persona.ts';
import type { PersonaReferences } from '../persona-references.ts';
import { channel } from './channel.ts';

const slug = z.string();
// The service checks the values, so that its message can name the form's field.
const form = z.partialRecord(z.enum(PERSONA_FIELDS), z.union([z.string(), z.array(z.string())]));

/** Each is about the project that the window shows. */
export const personaChannels = {
  'personas.list': channel({}).returns<PersonaIndex>(),
  'personas.get': channel({ slug }).returns<Persona | null>(),
  'personas.references': channel({ slug }).returns<PersonaReferences>(),
  'personas.rename': channel({ slug, to: slug }).returns<string>(),
  'personas.setDefault': channel({ slug }).returns<string>(),
  /** `expected` holds what the changed fields were when the user began on them. */
  'personas.save': channel({
    slug,
    changes: form,
    expected: z.union([z.literal('new'), form]),
  }).returns<Persona>(),
  'personas.delete': channel({ slug }).returns<Removal>(),
  'personas.reset': channel({ slug }).returns<Removal>(),
  'personas.restoreDefaults': channel({ removeCustom: z.boolean() }).returns<Removal>(),
  'personas.undo': channel({ undoId: z.int() }).returns(),
  'personas.showFile': channel({ file: z.string() }).returns(),
};

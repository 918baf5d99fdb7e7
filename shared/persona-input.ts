import { z } from 'zod';
import { ACCESS_LEVELS, EXECUTION_MODES } from './persona.ts';

const MAX_NAME = 200;
const MAX_KEYWORD = 100;

const text = z.string('must be text');
const name = text.trim().max(MAX_NAME, `must be at most ${MAX_NAME} characters`);
const words = z
  .union([z.array(z.string()), z.string()], 'must be a list of words')
  .transform((given) => [given].flat().flatMap((list) => list.split(/[,\n]/)))
  .transform((list) => [...new Set(list.map((word) => word.trim()).filter(Boolean))])
  .pipe(z.array(z.string().max(MAX_KEYWORD, `must each be at most ${MAX_KEYWORD} characters`)));

/** Some of a persona's fields as people give them: in the file, the form or flags. */
export const personaInput = z
  .object({
    role: name,
    title: name,
    description: text,
    systemPrompt: text,
    developmentGuidance: text,
    planningPrompt: text,
    implementationPrompt: text,
    executionMode: text
      .trim()
      .toLowerCase()
      .transform((mode) => mode || 'headless')
      .pipe(z.enum(EXECUTION_MODES, `must be one of ${EXECUTION_MODES.join(', ')}`)),
    keywords: words,
    tone: text,
    style: text,
    author: text,
    tags: words,
    traits: z.record(z.string(), z.unknown(), 'must be names with values, such as “patience: high”'),
    access: text
      .trim()
      .toLowerCase()
      .transform((level) => level.replace(/^read[\s_]*only$/, 'read-only') || 'full')
      .pipe(z.enum(ACCESS_LEVELS, `must be one of ${ACCESS_LEVELS.join(', ')}`)),
    expects: words,
    requires: words,
  })
  .partial();
export type PersonaInput = z.input<typeof personaInput>;

const tier = z
  .union([z.array(z.string()), z.string().transform((only) => [only])], 'must hold lists of words')
  .optional();
const vocabulary = z.strictObject(
  {
    strong: tier,
    medium: tier,
    weak: tier,
    opening: tier,
    domain: z.boolean('must have true or false as "domain"').optional(),
  },
  'must be an object with only "strong", "medium", "weak", "opening" and "domain"',
);

/** One entry of `agent-personas.json`. */
export const personaEntry = personaInput.extend({
  // It holds the slug after a prefix, so a name's limit would be too low.
  id: text.trim().optional(),
  slug: name.optional(),
  vocabulary: vocabulary.optional(),
});

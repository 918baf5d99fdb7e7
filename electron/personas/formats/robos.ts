import { normalizeKeys } from '../../../shared/loose-name.ts';
import { PERSONA_FIELDS, type PersonaDraft } from '../../../shared/persona.ts';
import { BUILT_INS, ID_PREFIX } from '../built-ins.ts';
import { filledFields, sortKeys } from './fields.ts';
import { isKeys, type Keys } from './frontmatter.ts';
import { type Reading, slugFor } from './markdown.ts';
import { findMalformedKeys, getStrictestAccess } from './restrictions.ts';

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** Whether a JSON value is plainly a persona, and not just any object with an `id` or a `role`. */
export function isRobosEntry(entry: unknown): boolean {
  if (!isKeys(entry)) return false;
  const hasPrompt = 'systemPrompt' in entry || 'developmentGuidance' in entry;
  return hasPrompt || ID_PREFIX.test(textOf(entry.id)) || BUILT_INS.has(textOf(entry.slug));
}

/** Reads one entry of `agent-personas.json`, unless it names no persona. */
export function readRobosEntry(entry: unknown): Reading | undefined {
  if (!isKeys(entry)) return undefined;
  const { slug: givenSlug, isDefault, ...keys } = normalizeKeys(entry, ['id', 'slug', ...PERSONA_FIELDS]);
  const slug = [givenSlug, keys.id, keys.role]
    .map((name) => slugFor(textOf(name).replace(ID_PREFIX, '')))
    .find(Boolean);
  if (!slug) return undefined;
  if (ID_PREFIX.test(textOf(keys.id))) delete keys.id;
  const { fields, extra, warnings: fieldWarnings } = sortKeys(keys, PERSONA_FIELDS);
  const warnings = fieldWarnings.filter((warning) => !warning.startsWith('Its “access”'));
  for (const { key, access, warning } of findMalformedKeys(extra, true)) {
    fields.access = getStrictestAccess(fields.access, access);
    delete extra[key];
    warnings.push(warning);
  }

  // An entry for a built-in has only what it changes. With its keywords, the copy would compete for its issues.
  const builtIn = BUILT_INS.get(slug);
  const inherited = builtIn && filledFields({ ...builtIn, keywords: [] }, PERSONA_FIELDS);
  const draft = { ...inherited, ...fields, slug, role: fields.role || builtIn?.role || slug, extra };
  if (!draft.systemPrompt) warnings.push('It has no “systemPrompt”.');
  return { draft, format: 'robos', warnings };
}

/** An `agent-personas.json` of one persona. RobOS keeps keys that it does not know, so every field fits. */
export function writeRobos(persona: PersonaDraft, extra: Keys): string {
  const slug = persona.slug.replace(/[^a-z0-9_-]/g, '-');
  const own = { slug, ...filledFields(persona, PERSONA_FIELDS) };
  return `${JSON.stringify([{ id: `urn:robos:agent:${slug}`, ...own, ...extra, ...own }], null, 2)}\n`;
}

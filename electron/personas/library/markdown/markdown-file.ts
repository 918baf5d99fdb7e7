import { mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  BLANK_FIELDS,
  type Persona,
  type PersonaDraft,
  type PersonaField,
  type PersonaFields,
  sameValue,
} from '../../../../shared/persona.ts';
import { Problem } from '../../../../shared/problem.ts';
import { paced } from '../../../processes/paced.ts';
import { readText, writeText } from '../../../storage/text-file.ts';
import { ACTIVE_KEYS } from '../../formats/dialects.ts';
import { keysWhere } from '../../formats/fields.ts';
import {
  isKeys,
  joinFrontmatter,
  type Keys,
  type Parts,
  splitFrontmatter,
} from '../../formats/frontmatter.ts';
import {
  MAX_PERSONA_BYTES,
  readMarkdownPersona,
  slugFor,
  splitPersona,
  tooLarge,
  writeMarkdownPersona,
} from '../../formats/markdown.ts';
import { patchMarkdown } from '../../formats/patch.ts';
import { type Expected, refuseClash } from '../changes.ts';
import { type Layer, overlay } from '../layers.ts';

const LACK = /^It has no /;

/** What one Markdown file says. Its place gives the slug, whatever `name` it has. */
export function readLayer(
  file: string,
  slug: string,
): Pick<Layer, 'sets' | 'name' | 'warnings' | 'lacks' | 'problem'> {
  if (statSync(file).size > MAX_PERSONA_BYTES) throw tooLarge(file);
  const { draft, warnings, accessWarnings } = readMarkdownPersona(readText(file), file);
  const { slug: _named, role, ...sets } = draft;
  return {
    // A role that only repeats the slug says nothing, and must not replace that of a persona below.
    sets: role.toLowerCase() === slug ? sets : { ...sets, role },
    name: role,
    warnings: warnings.filter((warning) => !LACK.test(warning) && !accessWarnings.includes(warning)),
    lacks: warnings.filter((warning) => LACK.test(warning)),
    ...(accessWarnings[0] && {
      problem: {
        message: `${file}: ${accessWarnings[0]}`,
        fix: `Write “access: ${draft.access}” in its frontmatter.`,
      },
    }),
  };
}

/** Changes some fields in a persona's file. Over another persona, it stores only what differs from that. */
export function saveFile(
  file: string,
  slug: string,
  below: Persona | undefined,
  changes: Partial<PersonaFields>,
  expected?: Expected,
): void {
  const layer = { slug, source: { kind: 'markdown', file } as const, ...readLayer(file, slug) };
  refuseClash(slug, overlay(below, layer), changes, expected);
  if (changes.systemPrompt?.trim() === '' && below?.systemPrompt)
    throw new Problem(
      'An empty body would bring back the prompt of the persona that this file overrides.',
      'Write at least one line.',
      'systemPrompt',
    );
  const sets = { ...layer.sets, ...changes };
  const fields = Object.keys(sets) as PersonaField[];
  if (below)
    for (const field of fields)
      if (field in changes && sameValue(sets[field], below[field])) delete sets[field];

  const source = readText(file);
  const original = splitPersona(source, file);
  if (original.isToml)
    throw new Problem(
      `${file} has TOML frontmatter, which Rolecall reads but does not write.`,
      'Edit the file, or convert its frontmatter to YAML between two “---” lines.',
    );
  const buildParts = (values: Partial<Persona>): Parts => {
    const written = writeMarkdownPersona({ role: below ? slug : (layer.name ?? slug), ...values, slug });
    const parts = splitFrontmatter(written, file, () => true);
    // The writer omits blank fields, but in an override an omitted field is inherited.
    const blanks = keysWhere(
      values,
      (key) =>
        Boolean(below) &&
        key !== 'systemPrompt' &&
        key in BLANK_FIELDS &&
        sameValue(values[key as PersonaField], BLANK_FIELDS[key as PersonaField]),
    );
    return { ...parts, keys: { ...activeAsBefore(parts.keys, original.keys), ...blanks } };
  };
  const updated = buildParts(sets);
  const rewritten = (original.preamble ?? '') + joinFrontmatter(updated.keys!, updated.body, original.head);
  const patched = patchMarkdown(source, original, buildParts(layer.sets!), updated);
  // Invalid YAML or a misspelt `access` cannot be patched; the frontmatter is then rewritten.
  const [actual, expectedDraft] = [patched, rewritten].map((candidate) => {
    const { draft } = readMarkdownPersona(candidate, file);
    return { ...draft, slug, role: draft.role.toLowerCase() === slug && !changes.role ? slug : draft.role };
  });
  const chosen = isDeepStrictEqual(actual, expectedDraft) ? patched : rewritten;
  const text = source.includes('\r\n') ? chosen.replaceAll('\n', '\r\n') : chosen;
  if (Buffer.byteLength(text) > MAX_PERSONA_BYTES) throw tooLarge(file);
  writeText(file, text);
}

// The file may be a link to another tool's, whose hooks and permissions would stop working under `extra`.
function activeAsBefore(keys: Keys = {}, before: Keys = {}): Keys {
  const stays = (key: string): boolean => ACTIVE_KEYS.includes(key) && key in before;
  const aside = isKeys(keys.extra) ? keys.extra : {};
  const rest = keysWhere(aside, (key) => !stays(key));
  return { ...keys, ...keysWhere(aside, stays), extra: Object.keys(rest).length > 0 ? rest : undefined };
}

/** Writes each draft to `<slug>/persona.md`, under a slug that is not `taken`, and returns the slugs. */
export async function addFiles(
  folder: string,
  drafts: PersonaDraft[],
  taken: Set<string>,
): Promise<string[]> {
  const slugs: string[] = [];
  const counts = new Map<string, number>();
  await paced(drafts, (draft) => {
    const wanted = slugFor(draft.slug) || slugFor(draft.role) || 'persona';
    let slug = wanted;
    // The disk is asked too, as another process may be adding at the same time.
    while (taken.has(slug) || !mkdirSync(path.join(folder, slug), { recursive: true })) {
      counts.set(wanted, (counts.get(wanted) ?? 1) + 1);
      slug = `${wanted}-${counts.get(wanted)}`;
    }
    taken.add(slug);
    slugs.push(slug);
    // It appears whole. No earlier text is at stake, so a thousand files need not each wait for the disk.
    const [partial, file] = [path.join(folder, slug, '.partial'), path.join(folder, slug, 'persona.md')];
    writeFileSync(partial, writeMarkdownPersona({ ...draft, slug }));
    renameSync(partial, file);
  });
  return slugs;
}

import { looseName, normalizeKeys } from '../../../shared/loose-name.ts';
import type { Format } from '../../../shared/persona-formats.ts';
import { type Access, PERSONA_FIELDS, type PersonaDraft, toSlug } from '../../../shared/persona.ts';
import { Problem } from '../../../shared/problem.ts';
import { accessOf, isToolKey } from './access.ts';
import { ACTIVE_KEYS, formatOf, OWN_KEYS, SHARED_KEYS } from './dialects.ts';
import { filledFields, keysWhere, sortKeys } from './fields.ts';
import { isKeys, joinFrontmatter, type Parts, splitFrontmatter } from './frontmatter.ts';
import {
  findMalformedKeys,
  findMisplacedLines,
  getStrictestAccess,
  isAccessKey,
  type MalformedRestriction,
} from './restrictions.ts';

/** The most that one persona file may hold. */
export const MAX_PERSONA_BYTES = 2 ** 20;
const MAX_NAME = 200;
const MAX_SLUG = 80;
const MAX_HEADER_LINES = 40;

const HEAD_FIELDS = PERSONA_FIELDS.filter((field) => field !== 'systemPrompt');
// Other tools' files use these words for other things.
const FOREIGN_FIELDS = HEAD_FIELDS.filter((field) => field !== 'role' && field !== 'requires');
const READ_KEYS = ['name', 'rolecall', 'extra', ...HEAD_FIELDS];
const SPELLINGS = new Map([...READ_KEYS, 'tools'].map((key) => [looseName(key), key]));
const KNOWN_KEYS = new Set([...READ_KEYS, ...SHARED_KEYS, ...Object.values(OWN_KEYS).flat()]);
const NOT_TRAITS = ['id', 'version', 'createdAt', 'updatedAt', 'model', ...ACTIVE_KEYS];

/** A persona as read from a file. */
export interface Reading {
  draft: PersonaDraft;
  format: Format;
  warnings: string[];
}

/** The refusal of a file past the size limit. */
export function tooLarge(file: string): Problem {
  return new Problem(`${file} is larger than 1 MB.`, 'A persona file may hold at most that much.');
}

/** A slug for a name, short enough to name a folder. */
export function slugFor(name: string): string {
  return toSlug([...name].slice(0, MAX_SLUG).join(''));
}

/** Reads a persona in any of the Markdown formats, even with invalid YAML or no frontmatter. */
export function readMarkdownPersona(
  text: string,
  file: string,
): Reading & { isProse: boolean; accessWarnings: string[] } {
  if (Buffer.byteLength(text) > MAX_PERSONA_BYTES) throw tooLarge(file);
  const parts = splitPersona(text, file);
  const keys = parts.keys && normalizeKeys(parts.keys, [...SPELLINGS.values()]);
  const place = file.replaceAll('\\', '/');
  const format = formatOf(keys, place);

  const { name, rolecall, ...given } = keys ?? {};
  const named = typeof name === 'string' ? name.trim().slice(0, MAX_NAME) : '';
  const {
    fields,
    extra: rest,
    warnings,
  } = sortKeys(given, format === 'rolecall' ? HEAD_FIELDS : FOREIGN_FIELDS);
  const malformedKeys = findMalformedKeys(rest, format === 'rolecall');
  // A misspelt `access` is replaced by the field, so that a save or an export corrects it.
  for (const { key } of malformedKeys) if (isAccessKey(key)) delete rest[key];
  let extra = rest;
  if (format === 'rolecall' && isKeys(rest.extra))
    extra = { ...keysWhere(rest, (key) => key !== 'extra'), ...rest.extra };
  // Hanzo's whole frontmatter is a profile, in which even `tools` are only likings.
  if (rolecall === undefined && OWN_KEYS.hanzo.some((key) => key in rest)) {
    const profile = keysWhere(
      rest,
      (key) => !NOT_TRAITS.includes(key) && (key !== 'tools' || format === 'hanzo'),
    );
    fields.traits = { ...(fields.traits && { traits: fields.traits }), ...profile };
    extra = keysWhere(extra, (key) => !Object.hasOwn(profile, key));
  }
  // A valid `access` overrides other products' keys, but not a second access key.
  const restrictions = fields.access
    ? malformedKeys.filter(({ key }) => isAccessKey(key))
    : malformedKeys.length > 0
      ? malformedKeys
      : findMisplacedRestrictions(parts);
  const access = getStrictestAccess(
    fields.access ?? accessOf(extra),
    ...restrictions.map((each) => each.access),
  );
  if (access !== 'full') fields.access = access;
  const accessWarnings = restrictions.map(({ warning }) => warning);
  const isSuperseded = (warning: string): boolean =>
    restrictions.length > 0 && warning.startsWith('Its “access”');

  const fallback = nameByPlace(place);
  const role = fields.role || named || fallback;
  if (parts.body) fields.systemPrompt = parts.body;
  else warnings.push('It has no prompt: the body is empty.');
  if (keys && !named && !fields.role && format !== 'opencode' && format !== 'copilot')
    warnings.push(`It has no “name”, so it is called “${role}”.`);
  if (keys && !fields.description) warnings.push('It has no “description”.');

  const slug = slugFor(named) || slugFor(fallback) || 'persona';
  return {
    draft: { ...fields, slug, role, extra },
    format,
    warnings: [...parts.warnings, ...warnings.filter((warning) => !isSuperseded(warning)), ...accessWarnings],
    accessWarnings,
    isProse: !keys,
  };
}

/** Rolecall's own form, which holds every field. Jazz reads it too, so `name` is the slug. */
export function writeMarkdownPersona(persona: PersonaDraft): string {
  const { role, description, access, ...fields } = filledFields(persona, HEAD_FIELDS);
  const extra = persona.extra ?? {};
  // Under `extra`, a key is taken for a field neither by Rolecall nor by a tool that is handed this file.
  const goesAside = (key: string): boolean =>
    ACTIVE_KEYS.includes(key) || isAccessKey(key) || (key !== 'tools' && SPELLINGS.has(looseName(key)));
  const setAside = keysWhere(extra, goesAside);
  const formatFile = (level?: Access): string =>
    joinFrontmatter(
      {
        name: persona.slug,
        role: role === persona.slug ? undefined : role,
        description,
        ...fields,
        access: level,
        ...keysWhere(extra, (key) => !goesAside(key)),
        extra: Object.keys(setAside).length > 0 ? setAside : undefined,
        rolecall: 1,
      },
      persona.systemPrompt ?? '',
    );
  const text = formatFile(access);
  // Full access is written only where the other keys or the prompt would imply a restriction.
  const impliesRestriction =
    accessOf(extra) !== 'full' ||
    findMalformedKeys(
      keysWhere(extra, (key) => !goesAside(key)),
      true,
    ).length > 0 ||
    findMisplacedLines(text.split('\n')).length > 0;
  return !access && impliesRestriction ? formatFile('full') : text;
}

/** Splits a persona file into its frontmatter and its body. */
export function splitPersona(text: string, file: string): Parts {
  return splitFrontmatter(
    text,
    file,
    (key) =>
      KNOWN_KEYS.has(key) ||
      /^(name|keywords|read.?only)$/i.test(key) ||
      isAccessKey(key) ||
      (isToolKey(key) && !/^tool$/i.test(key)),
  );
}

/** The restrictions in nested keys, directly below the frontmatter, or in a header that was not recognised. */
function findMisplacedRestrictions({ head, body }: Parts): MalformedRestriction[] {
  const bodyLines = (head === undefined ? body : body.split('\n\n', 1)[0]!).split('\n', MAX_HEADER_LINES);
  const restrictions = findMisplacedLines([...(head?.split('\n') ?? []), ...bodyLines]);
  if (head !== undefined || !bodyLines.some((line) => /^(---|\+\+\+)/.test(line))) return restrictions;
  // A header with one fence missing may restrict the agent with another product's keys.
  for (const line of bodyLines) {
    const [, key, value] = /^(tools|disallowedTools):[ \t]*(\S.*)$/.exec(line) ?? [];
    const access = key ? accessOf({ [key]: value }) : 'full';
    if (key && access !== 'full')
      restrictions.push({
        key,
        access,
        warning: `Its “${key}” is not between two “---” lines; its access is ${access}.`,
      });
  }
  return restrictions;
}

function nameByPlace(file: string): string {
  const [base = '', folder] = file.split('/').reverse();
  const stem = base.replace(/(\.(agent|chatmode))?\.(md|markdown)$/i, '');
  return (/^persona$/i.test(stem) && folder) || stem;
}

import { type Exported, type Format, FORMAT_LABELS } from '../../../shared/persona-formats.ts';
import {
  defaultDirectives,
  FIELD_LABELS,
  PERSONA_FIELDS,
  type PersonaDraft,
  type PersonaField,
} from '../../../shared/persona.ts';
import { accessOf } from './access.ts';
import { ACTIVE_KEYS, formatByKeys, OWN_KEYS, SHARED_KEYS } from './dialects.ts';
import { filledFields, keysWhere } from './fields.ts';
import { isKeys, joinFrontmatter, type Keys } from './frontmatter.ts';
import { writeMarkdownPersona } from './markdown.ts';
import { writeRobos } from './robos.ts';
import { type Target, TARGETS } from './targets.ts';

const TOOL_KEYS = new Set([
  ...SHARED_KEYS,
  ...ACTIVE_KEYS,
  ...Object.values(OWN_KEYS).flat(),
  ...PERSONA_FIELDS,
]);
const ACCESS_KEYS = ['tools', 'toolProfile', 'disallowedTools', 'permission'];
const IN_BODY: PersonaField[] = ['role', 'systemPrompt', 'developmentGuidance', 'implementationPrompt'];
const listed = (names: string[]): string => new Intl.ListFormat('en').format(names);

/** Writes a persona for a tool, with a warning for each limit it passes and all that is left out. Nothing is cut short. */
export function exportPersona(persona: PersonaDraft, format: Format): Exported {
  if (format === 'rolecall')
    return { text: writeMarkdownPersona(persona), fileName: `${persona.slug}.md`, warnings: [] };

  // A tool's keys mean something else in another, so they go back only to the one they came from.
  const { importedFrom, ...all } = persona.extra ?? {};
  const goesHome = (importedFrom ?? formatByKeys(all)) === format;
  const takesUnknown = format === 'robos' || TARGETS[format].takesUnknownKeys === true;
  const extra = keysWhere(
    all,
    (key) => format !== 'flowly' && (goesHome || (takesUnknown && !TOOL_KEYS.has(key))),
  );

  const label = FORMAT_LABELS[format];
  const exported: Exported =
    format === 'robos'
      ? { text: writeRobos(persona, extra), fileName: 'agent-personas.json', warnings: [] }
      : writeFor(format, persona, extra, goesHome);
  const { access = 'full' } = persona;
  if (access !== 'full' && (format === 'robos' || !TARGETS[format].access?.[access]))
    exported.warnings.push(
      `${label} cannot enforce the access “${access}”: the agent keeps all its tools there.`,
    );
  const dropped = Object.keys(all).filter((key) => !Object.hasOwn(extra, key));
  if (dropped.length > 0)
    exported.warnings.push(`Keys that are not for ${label} are left out: ${listed(dropped)}.`);
  const active = ACTIVE_KEYS.filter((key) => key in extra);
  if (active.length > 0)
    exported.warnings.push(`It keeps the ${listed(active)} that it came with, which ${label} may act on.`);
  return exported;
}

function writeFor(
  format: keyof typeof TARGETS,
  persona: PersonaDraft,
  extra: Keys,
  goesHome: boolean,
): Exported {
  const target = TARGETS[format];
  const label = FORMAT_LABELS[format];
  const { slug, role, systemPrompt = '', developmentGuidance = '', implementationPrompt = '' } = persona;
  const warnings: string[] = [];

  const directives = defaultDirectives({ developmentGuidance, implementationPrompt });
  const body = [systemPrompt.trim(), directives.trim()].filter(Boolean).join('\n\n');
  if (directives)
    warnings.push(`${label} has one prompt, so the guidance and directive follow it in the body.`);
  if (!body) warnings.push('The prompt is empty.');

  const name = format === 'flowly' ? slug : nameFor(target, persona, goesHome);
  if (name !== role) warnings.push(`${label} cannot hold the name “${role}”, so it is “${name}” there.`);

  const held: PersonaField[] =
    goesHome && format !== 'flowly'
      ? [...target.fields, 'title', 'tone', 'style', 'author', 'tags', 'keywords']
      : target.fields;
  const { traits, ...fields } = filledFields(persona, held);
  const lost = Object.keys(
    filledFields(
      persona,
      PERSONA_FIELDS.filter((field) => ![...held, ...IN_BODY, 'access'].includes(field)),
    ),
  );
  if (lost.length > 0)
    warnings.push(
      `${label} has no place for ${listed(lost.map((field) => FIELD_LABELS[field as PersonaField]))}.`,
    );
  if (target.needsDescription && !fields.description) {
    fields.description = persona.title || role;
    warnings.push(`${label} requires a description, so “${fields.description}” stands in for one.`);
  }
  for (const [part, text = ''] of [
    ['prompt', body],
    ['description', fields.description],
  ] as const) {
    const limit = target.limits?.[part] ?? Infinity;
    if (text.length > limit)
      warnings.push(
        `The ${part} has ${text.length.toLocaleString('en')} characters, and ${label} allows ${limit.toLocaleString('en')}. It is exported whole.`,
      );
  }

  const own = { name, ...fields, ...(traits && asProfile(traits)) };
  const keys = { ...own, ...withAccess(target, persona, extra), ...own };
  const text = format === 'flowly' ? `${body}\n` : joinFrontmatter(keys, body);
  return { text, fileName: target.fileName(slug), warnings };
}

function nameFor({ name }: Target, { slug, role }: PersonaDraft, goesHome: boolean): string {
  if (!name || name.test(role) || (goesHome && /^\w[\w-]*$/.test(role))) return role;
  if (name.test(slug)) return slug;
  const ascii =
    slug
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z0-9]+/g) ?? [];
  return (name.test(ascii.join('-')) ? ascii : ['persona', ...ascii]).join('-');
}

// Traits that came from a Hanzo profile were its top-level keys.
function asProfile(traits: Keys): Keys {
  const isProfile = OWN_KEYS.hanzo.some((key) => key in traits);
  return isProfile && !ACTIVE_KEYS.some((key) => key in traits) ? traits : { traits };
}

// The tool's own list is finer than our three levels, so it stays for as long as it says the same.
function withAccess(target: Target, { access = 'full' }: PersonaDraft, extra: Keys): Keys {
  if (accessOf(extra) === access) return extra;
  const keys = { ...keysWhere(extra, (key) => !ACCESS_KEYS.includes(key)), ...target.access?.[access] };
  if (
    access === 'read-only' &&
    isKeys(keys.permission) &&
    isKeys(extra.permission) &&
    accessOf(extra) === 'full'
  )
    keys.permission = {
      ...keysWhere(extra.permission, (tool) => tool !== 'edit' && tool !== 'bash'),
      ...keys.permission,
    };
  return keys;
}

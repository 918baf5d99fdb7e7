import type { ProblemReport } from './problem.ts';
import type { Route } from './routing.ts';

export const EXECUTION_MODES = ['headless', 'ephemeral-gui', 'desktop-session'] as const;
export type ExecutionMode = (typeof EXECUTION_MODES)[number];

/** How far a persona narrows its agent. `full` only means that it does not. */
export const ACCESS_LEVELS = ['full', 'read-only', 'none'] as const;
export type Access = (typeof ACCESS_LEVELS)[number];

/** The part of a persona that people edit. */
export interface PersonaFields {
  role: string;
  title: string;
  description: string;
  systemPrompt: string;
  developmentGuidance: string;
  planningPrompt: string;
  implementationPrompt: string;
  executionMode: ExecutionMode;
  keywords: string[];
  tone: string;
  style: string;
  author: string;
  tags: string[];
  /** Nested, as the file has them. */
  traits: Record<string, unknown>;
  access: Access;
  /** The MCP servers that the user must have configured. */
  expects: string[];
  /** The capabilities that its agent must have. */
  requires: string[];
}
export type PersonaField = keyof PersonaFields;

/** The last of the places that define a persona, which is where an edit is saved. */
export interface PersonaSource {
  kind: 'built-in' | 'markdown' | 'json' | 'repository';
  file: string | null;
  /** The place below it, which gives the fields that this one does not set. */
  over?: PersonaSource;
}

/** Words that point to a persona besides its keywords, by how surely. Each line holds several, between commas. */
export interface Vocabulary {
  strong?: string[];
  medium?: string[];
  weak?: string[];
  /** Words that count when they open the title. */
  opening?: string[];
  /** The persona owns a kind of product, not a layer, so its words count for more once two agree. */
  domain?: boolean;
}

/** What each kind of source is called on screen. */
export const SOURCE_NAMES: Record<PersonaSource['kind'], string> = {
  'built-in': 'the built-in',
  markdown: 'your personas folder',
  json: 'agent-personas.json',
  repository: 'the repository',
};

/** A source and those below it, the winning one first. */
export function sourcesOf(source: PersonaSource): PersonaSource[] {
  return [source, ...(source.over ? sourcesOf(source.over) : [])];
}

/** Whether one of the user's own files is among the sources. */
export function hasOwnSource(source: PersonaSource): boolean {
  return sourcesOf(source).some(({ kind }) => kind === 'markdown' || kind === 'json');
}

/** The slug of the built-in that adds no role text. */
export const PLAIN_PERSONA = 'default';

/** A role prompt, with every field filled in. */
export interface Persona extends PersonaFields {
  id: string;
  slug: string;
  vocabulary?: Vocabulary;
  builtIn: boolean;
  /** A built-in that the user has changed. */
  modified: boolean;
  source: PersonaSource;
  /** What its file lacks or gets wrong, though it loads. */
  warnings: string[];
  /** Unknown keys. They are kept and exported, and never acted on. */
  extra: Record<string, unknown>;
}

/** A persona as one file gives it, with only the fields that the file sets. */
export type PersonaDraft = Partial<PersonaFields> & {
  slug: string;
  role: string;
  extra?: Record<string, unknown>;
};

/** The `blockedSlug` of an error that may affect any persona, such as a syntax error in agent-personas.json. */
export const ANY_SLUG = '*';

/** An error in a persona file. */
export interface PersonaProblem extends ProblemReport {
  file: string;
  /** The persona whose definition failed to load, or `ANY_SLUG`. Absent if the definition loaded. */
  blockedSlug?: string;
}

/** The first load error that may affect the persona `slug`, or any persona if `slug` is omitted. */
export function findLoadError(problems: PersonaProblem[], slug?: string): PersonaProblem | undefined {
  return problems.find(
    ({ blockedSlug }) => blockedSlug && (slug === undefined || [ANY_SLUG, slug].includes(blockedSlug)),
  );
}

/** The first load error without which `route` might differ: the missing persona's keywords or label could match. */
export function findRouteError(problems: PersonaProblem[], route: Route): PersonaProblem | undefined {
  const isExplicit = route.source === 'choice' || (route.source === 'label' && !route.warning);
  return findLoadError(problems, route.persona) ?? (isExplicit ? undefined : findLoadError(problems));
}

/** The personas that loaded, and what kept any others from loading. */
export interface PersonaList {
  personas: Persona[];
  problems: PersonaProblem[];
  /** The repository's personas folder, if it is left out for want of trust. */
  untrusted?: string;
}

const SUMMARY = [
  'id',
  'slug',
  'role',
  'title',
  'description',
  'keywords',
  'tags',
  'author',
  'executionMode',
  'access',
  'builtIn',
  'modified',
  'source',
  'warnings',
] as const;

/** A persona without its prompts, as lists and dropdowns need it. */
export type PersonaSummary = Pick<Persona, (typeof SUMMARY)[number]>;

/** Leaves out the long texts, so that thousands of personas are quick to send. */
export function summaryOf(persona: Persona): PersonaSummary {
  return Object.fromEntries(SUMMARY.map((field) => [field, persona[field]])) as PersonaSummary;
}

/** The list as the window gets it. */
export interface PersonaIndex extends Omit<PersonaList, 'personas'> {
  personas: PersonaSummary[];
  defaultPersona: string;
  /** Whether the default comes from `--persona`. */
  forThisLaunch: boolean;
}

/** The outcome of a delete, a reset or Restore Defaults. */
export interface Removal {
  undoId: number;
  /** How many entries and files were removed. */
  count: number;
  /** Where `agent-personas.json` was copied first. */
  backup: string | null;
  /** The folder that Markdown files were moved to. */
  kept: string | null;
}

/** What each field is called on screen and in messages. */
export const FIELD_LABELS: Record<PersonaField, string> = {
  role: 'Role',
  title: 'Title',
  description: 'Description',
  systemPrompt: 'Core System Prompt',
  developmentGuidance: 'Development Guidance',
  planningPrompt: 'Planning Directive',
  implementationPrompt: 'Implementation Directive',
  executionMode: 'Execution Mode',
  keywords: 'Keywords',
  tone: 'Tone',
  style: 'Style',
  author: 'Author',
  tags: 'Tags',
  traits: 'Traits',
  access: 'Access',
  expects: 'Expected MCP Servers',
  requires: 'Required Capabilities',
};
export const PERSONA_FIELDS = Object.keys(FIELD_LABELS) as PersonaField[];

/** What a custom persona has in the fields that it leaves out. */
export const BLANK_FIELDS: PersonaFields = {
  role: '',
  title: '',
  description: '',
  systemPrompt: '',
  developmentGuidance: '',
  planningPrompt: '',
  implementationPrompt: '',
  executionMode: 'headless',
  keywords: [],
  tone: '',
  style: '',
  author: '',
  tags: [],
  traits: {},
  access: 'full',
  expects: [],
  requires: [],
};

/** The persona with this id or slug, or else with this role. */
export function personaCalled<Found extends Pick<Persona, 'id' | 'slug' | 'role'>>(
  personas: Found[],
  name: string,
): Found | undefined {
  return (
    personas.find(({ id, slug }) => id === name || slug === toSlug(name)) ??
    personas.find(({ role }) => toSlug(role) === toSlug(name))
  );
}

/** Turns a name into a slug: `QA Lead` gives `qa-lead`. */
export function toSlug(name: string): string {
  return (
    name
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []
  ).join('-');
}

/** Whether two values of one field are equal. */
export function sameValue(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The fields where saving `changes`, made when the values were `base`, would undo someone else's edit. */
export function clashingFields<Fields extends Record<PersonaField, unknown>>(
  current: Fields,
  base: Partial<Fields>,
  changes: Partial<Fields>,
): PersonaField[] {
  return PERSONA_FIELDS.filter(
    (field) =>
      base[field] !== undefined &&
      changes[field] !== undefined &&
      !sameValue(current[field], base[field]) &&
      !sameValue(current[field], changes[field]),
  );
}

/** What fills the Directives box before the user edits it. */
export function defaultDirectives(
  persona: Pick<Persona, 'developmentGuidance' | 'implementationPrompt'>,
): string {
  return [persona.developmentGuidance, persona.implementationPrompt]
    .filter((text) => text.trim())
    .join('\n\n');
}

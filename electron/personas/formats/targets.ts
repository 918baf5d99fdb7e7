// What each tool's Markdown can hold, and how it says so.
import type { Format } from '../../../shared/persona-formats.ts';
import type { Access, PersonaField } from '../../../shared/persona.ts';
import type { Keys } from './frontmatter.ts';

/** One tool's Markdown, as an export sees it. */
export interface Target {
  fileName: (slug: string) => string;
  /** The fields that it has keys for, besides the name and the prompt. */
  fields: PersonaField[];
  /** What a name must look like, if it is not free text. */
  name?: RegExp;
  needsDescription?: boolean;
  /** The keys that narrow an agent. */
  access?: Partial<Record<Access, Keys>>;
  /** In UTF-16 units. */
  limits?: { prompt: number; description?: number };
  /** Whether it can be given keys that it does not define. */
  takesUnknownKeys?: boolean;
}

export const TARGETS: Record<Exclude<Format, 'rolecall' | 'robos'>, Target> = {
  claude: {
    fileName: (slug) => `${slug}.md`,
    fields: ['description'],
    name: /^[a-z][a-z0-9-]*$/,
    needsDescription: true,
    access: { 'read-only': { tools: 'Read, Grep, Glob' }, none: { tools: [] } },
    takesUnknownKeys: true,
  },
  copilot: {
    fileName: (slug) => `${slug}.agent.md`,
    fields: ['description'],
    needsDescription: true,
    access: { 'read-only': { tools: ['read', 'search'] }, none: { tools: [] } },
    limits: { prompt: 30_000 },
    takesUnknownKeys: true,
  },
  // OpenCode passes keys that it does not know to the model's provider.
  opencode: {
    fileName: (slug) => `${slug}.md`,
    fields: ['description'],
    needsDescription: true,
    access: {
      'read-only': { permission: { edit: 'deny', bash: 'deny' } },
      none: { permission: { '*': 'deny' } },
    },
  },
  jazz: {
    fileName: (slug) => `${slug}/persona.md`,
    fields: ['description', 'tone', 'style', 'author', 'tags'],
    name: /^[\w-]{1,100}$/,
    needsDescription: true,
    access: { none: { tools: { categories: [] } } },
    limits: { prompt: 10_000, description: 500 },
    takesUnknownKeys: true,
  },
  hanzo: {
    fileName: (slug) => `${slug}/PERSONA.md`,
    fields: ['description', 'tone', 'style', 'author', 'tags', 'traits'],
    takesUnknownKeys: true,
  },
  flowly: { fileName: (slug) => `${slug}.md`, fields: [] },
};

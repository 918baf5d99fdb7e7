import { z } from 'zod';
import { ROUTING_DEFAULTS, ROUTING_MODES } from './routing.ts';

const limit = z.number().positive().nullable().default(null);
const line = z.string().trim().max(10_000);
/** People write one item without the brackets. */
const lines = z
  .preprocess(
    (value): unknown => (typeof value === 'string' ? [value] : value),
    z.array(line, 'a list of strings is expected').max(100, 'it may hold at most 100 items'),
  )
  .transform((all) => all.filter(Boolean))
  .default([]);

/** The user's own settings, for every project. */
export const userSettings = z.object({
  /** How many runs may be live at once. The others queue. */
  maxRuns: z.int().min(1).max(64).default(3),
  maxCostUsd: limit,
  maxSilentMinutes: limit,
  /** How long a run waits for background commands after the agent's turn has ended. */
  maxBackgroundMinutes: z.number().positive().max(1440).default(10),
  /** How often a failed check goes back to the agent. */
  checkRetries: z.int().min(0).max(10).default(2),
  /** A named agent or a harness. Empty means whichever is installed. */
  defaultAgent: line.default(''),
  notifications: z.boolean().default(true),
  /** Commands. Empty means the first known one that is installed. */
  editor: line.default(''),
  terminal: line.default(''),
  /** Empty means only the bundled catalog. */
  catalogUrl: line.default(''),
  routing: line.toLowerCase().pipe(z.enum(ROUTING_MODES)).default(ROUTING_DEFAULTS.routing),
  defaultPersona: line.default(ROUTING_DEFAULTS.defaultPersona),
});
export type UserSettings = z.output<typeof userSettings>;

/** What a team shares in `.rolecall/settings.json`. */
export const projectSettings = z.object({
  /** Empty means the repository's default branch. */
  baseBranch: line.default(''),
  /** Patterns of untracked files to copy from the checkout into each worktree. */
  copy: lines,
  setup: line.default(''),
  checks: lines,
});
export type ProjectSettings = z.output<typeof projectSettings>;

/** Values that would suit a repository, for the user to take or leave. */
export type Suggestions = Record<'copy' | 'setup' | 'checks', string[]>;

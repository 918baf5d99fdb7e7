export const ROUTING_MODES = ['scored', 'first-match'] as const;

/** The user's settings that routing reads. */
export interface RoutingSettings {
  routing: (typeof ROUTING_MODES)[number];
  /** The slug for an issue that gives no evidence. */
  defaultPersona: string;
}
export const ROUTING_DEFAULTS: RoutingSettings = { routing: 'scored', defaultPersona: 'backend-dev' };

/** The persona for an issue, and why. */
export interface Route {
  /** A persona's slug. */
  persona: string;
  source: 'choice' | 'label' | 'keyword' | 'default';
  /** One short sentence for the user. */
  reason: string;
  /** The personas that its words point to, strongest first. First-match routing gives none. */
  ranking: Score[];
  /** The words were too few or too evenly split to be sure of. */
  close: boolean;
  /** Something to correct, such as a `role:` label that names no persona. */
  warning?: string;
}

/** How strongly an issue points to one persona, and the words that count most. */
export interface Score {
  persona: string;
  points: number;
  words: { word: string; place: string }[];
}

/** What routing knows of one project. */
export interface Learning {
  /** How many issues with a `role:` label or a chosen persona it learned from. */
  examples: number;
  /** A persona's slug, a word that the examples tie to it, and the word's weight. */
  learned: [string, string, number][];
  /** What each persona's score is multiplied by, for its share of the examples. */
  leanings: Record<string, number>;
  /** The personas that the repository's files suggest, each with the commonest kind of them. */
  hints: Record<string, string>;
  /** Whether the user has had earlier examples set aside. */
  wasReset: boolean;
}

/** A persona's keywords as they stand in the editor. */
export interface KeywordDraft {
  slug: string;
  keywords: string[];
}

/** The open issues that saving a draft would give another persona: how many, and the newest of them. */
export interface Moves {
  count: number;
  issues: { key: string; title: string; from: string; to: string }[];
}

/** The agent's view of who should take an issue. */
export interface Opinion {
  persona: string;
  reason: string;
}

import { Problem, type ProblemReport } from './problem.ts';

export const HARNESSES = ['claude', 'codex', 'gemini', 'opencode', 'acp'] as const;
export type Harness = (typeof HARNESSES)[number];

/** The harnesses that need no configuration, in the order in which they are tried. */
export const KNOWN_HARNESSES = HARNESSES.filter((harness) => harness !== 'acp');

export const HARNESS_LABELS: Record<Harness, string> = {
  claude: 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
  opencode: 'OpenCode',
  acp: 'ACP agent',
};

/** What the user sets in a launch config. An empty value means the usual one. */
export interface LaunchFields {
  harness: Harness;
  command: string;
  args: string[];
  env: Record<string, string>;
  /** The working folder, inside the worktree. */
  folder: string;
  model: string;
  allowedModels: string[];
  capabilities: string[];
  /** `NAME`, `NAME=env:OTHER` or `NAME=cmd:COMMAND`: where a variable's secret comes from, never the secret. */
  credentialRefs: string[];
  /** The id, slug or role of a persona in the library. */
  libraryPersona: string;
  /** A line for the task's brief. */
  persona: string;
  /** Standing rules, ahead of the persona in the system prompt. */
  systemPrompt: string;
  /** With none, it serves every stage. */
  stages: string[];
  enabled: boolean;
}

/** One way to start an agent. */
export interface LaunchConfig extends LaunchFields {
  id: string;
  /** Rises with each change. */
  version: number;
}

export const BLANK_CONFIG: LaunchFields = {
  harness: 'claude',
  command: '',
  args: [],
  env: {},
  folder: '',
  model: '',
  allowedModels: [],
  capabilities: [],
  credentialRefs: [],
  libraryPersona: '',
  persona: '',
  systemPrompt: '',
  stages: [],
  enabled: true,
};

/** An agent that the user has named. The first of its configs that fits and can start does the work. */
export interface NamedAgent {
  name: string;
  configs: LaunchConfig[];
}

/** The config that did a piece of work, as it was then. */
export interface AgentUsed {
  /** A named agent, or a harness. */
  name: string;
  harness: Harness;
  configId: string;
  version: number;
  model: string | null;
}

/** Like `Codex`, or `team (Codex, gpt-5)`. */
export function agentLabel({ name, harness, model }: Pick<AgentUsed, 'name' | 'harness' | 'model'>): string {
  const label = [HARNESS_LABELS[harness], model].filter(Boolean).join(', ');
  return name === harness ? label : `${name} (${label})`;
}

/** What was found of one harness on this machine. */
export interface Detected {
  harness: Harness;
  /** Its name and version; null if it cannot be used. */
  version: string | null;
  /** How it is logged in; null if it is not. */
  login: string | null;
  problem: ProblemReport | null;
}

/** Reads `NAME=value` lines. Blank ones are passed over. */
export function toVariables(lines: string[]): Record<string, string> {
  const pair = (line: string): [string, string] => {
    const [, name, value = ''] = /^\s*([a-z_]\w*)\s*=(.*)$/is.exec(line) ?? [];
    if (!name) throw new Problem('A variable is written NAME=value.', undefined, 'env');
    return [name, value];
  };
  return Object.fromEntries(lines.filter((line) => line.trim()).map(pair));
}

/** A slash command that an agent accepts: a built-in one, a custom command or a skill. */
export interface SlashCommand {
  /** Without the leading slash. */
  name: string;
  description: string;
  argumentHint?: string;
}

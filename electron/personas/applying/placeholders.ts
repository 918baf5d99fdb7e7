import os from 'node:os';
import type { PersonaFields } from '../../../shared/persona.ts';

/** The fields in which placeholders are filled. */
export const PROMPT_FIELDS = [
  'systemPrompt',
  'developmentGuidance',
  'planningPrompt',
  'implementationPrompt',
] as const;

type Named = Pick<PersonaFields, 'role' | 'description'>;
type Env = NodeJS.ProcessEnv;

function username(env: Env): string {
  try {
    return os.userInfo().username;
  } catch {
    // A container may run under an id that has no account.
    return env.USER ?? 'unknown';
  }
}

const FACTS: Record<string, [label: string, read: (env: Env) => string]> = {
  // Swedish writes the local date as ISO 8601 does.
  currentDate: ['Date', () => new Date().toLocaleDateString('sv')],
  osInfo: ['OS', () => `${os.type()} ${os.release()} (${os.arch()})`],
  hardware: [
    'Hardware',
    () =>
      `${os.cpus()[0]?.model.trim() ?? os.arch()}, ${os.availableParallelism()} cores, ${Math.round(os.totalmem() / 2 ** 30)} GB of memory`,
  ],
  shell: ['Shell', (env) => env.SHELL ?? env.ComSpec ?? 'unknown'],
  hostname: ['Hostname', () => os.hostname()],
  username: ['User', username],
  homeDirectory: ['Home directory', (env) => env.HOME ?? os.homedir()],
  tty: ['Terminal', () => (process.stdout.isTTY ? 'yes' : 'no')],
};

const PLACEHOLDER = new RegExp(
  `\\{(agentName|agentDescription|environment|${Object.keys(FACTS).join('|')})\\}`,
  'g',
);
const HARMLESS = ['{agentName}', '{agentDescription}', '{currentDate}'];

function valueOf(name: string, persona: Named, env: Env): string {
  if (name === 'agentName') return persona.role;
  if (name === 'agentDescription') return persona.description;
  if (name !== 'environment') return FACTS[name]![1](env);
  return Object.values(FACTS)
    .map(([label, read]) => `- ${label}: ${read(env)}`)
    .join('\n');
}

/** Fills every placeholder in one pass, so that a value is never expanded in turn. */
export function fillPlaceholders(text: string, persona: Named, env: Env): string {
  const values: Record<string, string> = {};
  return text.replace(PLACEHOLDER, (_whole, name: string) => (values[name] ??= valueOf(name, persona, env)));
}

/** The placeholders, with their braces, by which a persona would send machine details to the model. */
export function machineFacts(fields: Partial<PersonaFields>): string[] {
  const used = PROMPT_FIELDS.flatMap((field) => fields[field]?.match(PLACEHOLDER) ?? []);
  return [...new Set(used)].filter((placeholder) => !HARMLESS.includes(placeholder));
}

import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { Problem } from '../../../shared/problem.ts';
import { parseJson } from '../../storage/json.ts';
import { readText } from '../../storage/text-file.ts';

export type JsonObject = Record<string, unknown>;

const stringList = z.array(z.string()).optional();

/** The keys that Rolecall rewrites or enforces. Claude Code validates the others. */
const settingsSchema = z.looseObject({
  permissions: z
    .looseObject({ allow: stringList, ask: stringList, deny: stringList, additionalDirectories: stringList })
    .optional(),
  sandbox: z
    .looseObject({
      filesystem: z
        .looseObject({
          allowRead: stringList,
          allowWrite: stringList,
          denyRead: stringList,
          denyWrite: stringList,
        })
        .optional(),
      credentials: z
        .looseObject({ files: z.array(z.looseObject({ path: z.string() })).optional() })
        .optional(),
    })
    .optional(),
  claudeMdExcludes: stringList,
  disabledMcpjsonServers: stringList,
});

export type Settings = z.infer<typeof settingsSchema>;

export const asObject = (value: unknown): JsonObject =>
  typeof value === 'object' && value !== null ? (value as JsonObject) : {};

export const asStringList = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];

/** A copy of the object `value` with `transform` applied to each property. */
export const mapValues = (value: unknown, transform: (property: unknown) => unknown): JsonObject =>
  Object.fromEntries(Object.entries(asObject(value)).map(([key, property]) => [key, transform(property)]));

export const getHomeDirectory = (env: NodeJS.ProcessEnv): string => env.HOME || homedir();

export const getUserConfigDirectory = (env: NodeJS.ProcessEnv): string =>
  env.CLAUDE_CONFIG_DIR || path.join(getHomeDirectory(env), '.claude');

/** Reads a settings file. One that is invalid throws, because `claude -p` would ignore its deny rules. */
export function readSettingsFile(file: string): Settings {
  const fix = 'Correct that file. Claude Code is not started without its permission rules.';
  const result = settingsSchema.safeParse(parseJson(file, readText(file), fix) ?? {});
  if (result.success) return result.data;
  const { path: keys, message } = result.error.issues[0]!;
  throw new Problem(`${file} has an invalid value at ${keys.join('.') || 'the top level'}. ${message}.`, fix);
}

/** The object in a JSON file, which is empty if the file does not exist. */
export async function readJsonObject(...segments: string[]): Promise<JsonObject> {
  const file = path.join(...segments);
  const text = await readFile(file, 'utf8').catch(() => '{}');
  try {
    // `.claude.json` can be many megabytes, which the lenient parser would block on.
    return asObject(JSON.parse(text));
  } catch {
    return asObject(parseJson(file, text, 'Correct that file.'));
  }
}

/** Reads `.claude.json`, which holds Claude Code's user and local MCP servers and the answers to its dialogs. */
export const readGlobalState = (env: NodeJS.ProcessEnv): Promise<JsonObject> =>
  readJsonObject(env.CLAUDE_CONFIG_DIR || getHomeDirectory(env), '.claude.json');

// Reads OpenCode's configuration, in OpenCode's order of precedence.
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { readText } from '../../storage/text-file.ts';
import {
  type Config,
  getHomeDirectory,
  isConfig,
  readConfig,
  toConfig,
  toStrings,
} from '../acp/config-files.ts';
import { readMarkdownConfig } from '../acp/markdown-config.ts';
import { globFiles, listConfigDirectories } from '../acp/repository-files.ts';
import type { AgentLaunch } from '../agent.ts';

export interface ConfigLayer {
  /** A file or an environment variable. */
  source: string;
  config: Config;
}

const CONFIG_NAMES = ['opencode.json', 'opencode.jsonc'];

/** Applies `transform` to every string value in `value`. */
function mapStrings(value: unknown, transform: (text: string) => unknown): unknown {
  if (typeof value === 'string') return transform(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, transform));
  if (!isConfig(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, transform)]));
}

/** Marks the `{` of a `{file:…}` or `{env:…}` that OpenCode must not substitute. It is a Unicode noncharacter. */
const LITERAL_BRACE = '\uFDD0';
export const escapeSubstitutions = (text: string): string => text.replace(/\{(?=file:|env:)/g, LITERAL_BRACE);

/** OpenCode substitutes in the JSON text, where it does not recognize an escaped brace. */
export const serializeConfig = (config: Config): string =>
  JSON.stringify(config).replaceAll(LITERAL_BRACE, '\\u007b');

/** Reads a JSON config, with its `{file:…}` references and local plugins made absolute. */
function readJsonLayer(file: string): ConfigLayer {
  const resolvePath = (target: string): string =>
    path.resolve(path.dirname(file), target).replaceAll(path.sep, '/');
  const config = mapStrings(readConfig(file), (text) =>
    text.replace(/\{file:([^}~][^}]*)\}/g, (_reference, target: string) => `{file:${resolvePath(target)}}`),
  ) as Config;
  config.plugin &&= mapStrings(config.plugin, (text) => (/^\.\.?\//.test(text) ? resolvePath(text) : text));
  return { source: file, config };
}

const readJsonLayers = (directory: string, names = CONFIG_NAMES): ConfigLayer[] =>
  names.map((name) => readJsonLayer(path.join(directory, name)));

/** Returns undefined for an invalid file, which OpenCode skips too. Throws if that file may contain restrictions. */
function readDefinition(file: string): ReturnType<typeof readMarkdownConfig> | undefined {
  try {
    return readMarkdownConfig(file);
  } catch (error) {
    if (/^\s*["']?(permission|tools)["']?\s*:/m.test(readText(file))) throw error;
    return undefined;
  }
}

/** The Markdown agents and commands of a config directory, as config layers. */
async function readMarkdownLayers(directory: string, patterns: string[]): Promise<ConfigLayer[]> {
  return (await globFiles(directory, '', patterns)).flatMap((fileName) => {
    const source = path.join(directory, fileName);
    const markdown = readDefinition(source);
    if (!markdown) return [];
    const { frontmatter, body } = markdown;
    const [, key = '', defaultName = ''] = /^(\w+?)s?\/(.*)\.md$/s.exec(fileName) ?? [];
    const [name = defaultName] = toStrings(frontmatter.name);
    const definition = { ...frontmatter, [key === 'command' ? 'template' : 'prompt']: body };
    return { source, config: { [key]: { [name]: mapStrings(definition, escapeSubstitutions) } } };
  });
}

const AGENT_PATTERNS = ['{agent,agents}/**/*.md', '{mode,modes}/*.md'];

export function getUserConfigDirectory(env: NodeJS.ProcessEnv): string {
  return path.join(env.XDG_CONFIG_HOME || path.join(getHomeDirectory(env), '.config'), 'opencode');
}

function getManagedDirectory(env: NodeJS.ProcessEnv): string {
  if (process.platform === 'win32') return path.join(env.ProgramData ?? 'C:\\ProgramData', 'opencode');
  return process.platform === 'darwin' ? '/Library/Application Support/opencode' : '/etc/opencode';
}

/** The user's and the administrator's config files and agents. OpenCode loads them itself; Rolecall needs their rules and instructions. */
export async function readUserLayers(env: NodeJS.ProcessEnv): Promise<ConfigLayer[]> {
  const directories = [
    getUserConfigDirectory(env),
    path.join(getHomeDirectory(env), '.opencode'),
    ...(env.OPENCODE_CONFIG_DIR ? [env.OPENCODE_CONFIG_DIR] : []),
  ];
  const layers = readJsonLayers(directories[0]!, ['config.json']);
  for (const directory of directories)
    layers.push(...readJsonLayers(directory), ...(await readMarkdownLayers(directory, AGENT_PATTERNS)));
  return [...layers, ...readJsonLayers(getManagedDirectory(env))];
}

/** The config that the user's environment variables name: `file` ranks below the project's, `inline` above it. */
export function readEnvLayers(env: NodeJS.ProcessEnv): { file: ConfigLayer[]; inline: ConfigLayer[] } {
  const { OPENCODE_CONFIG: file, OPENCODE_CONFIG_CONTENT: content, OPENCODE_PERMISSION: permission } = env;
  return {
    file: file ? [readJsonLayer(file)] : [],
    inline: [
      { source: 'OPENCODE_CONFIG_CONTENT', config: toConfig(parse(content ?? '')) },
      { source: 'OPENCODE_PERMISSION', config: { permission: toConfig(parse(permission ?? '')) } },
    ],
  };
}

/** The checkout's config files and agents from its root to the working directory, and its commands if `isTrusted`. */
export async function readProjectLayers(launch: AgentLaunch, isTrusted: boolean): Promise<ConfigLayer[]> {
  const directories = listConfigDirectories(launch).map((entry) => path.join(launch.repository.path, entry));
  const patterns = [...AGENT_PATTERNS, ...(isTrusted ? ['{command,commands}/**/*.md'] : [])];
  const layers = directories.flatMap((directory) => readJsonLayers(directory));
  for (const directory of directories.toReversed().map((entry) => path.join(entry, '.opencode')))
    layers.push(...readJsonLayers(directory), ...(await readMarkdownLayers(directory, patterns)));
  return layers;
}

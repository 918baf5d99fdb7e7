// Parses, filters and merges the JSON and TOML configuration files of agent CLIs.
import { homedir } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml } from 'smol-toml';
import { Problem, report } from '../../../shared/problem.ts';
import { parseJson } from '../../storage/json.ts';
import { readText } from '../../storage/text-file.ts';

export type Config = Record<string, unknown>;

/** Selects settings: a predicate for a value, or a filter for each key of an object. `*` matches any key. */
export type ConfigFilter = ((value: unknown) => boolean) | { [key: string]: ConfigFilter };

const PARSE_FIX = 'Correct the file. The agent does not start without the restrictions that it may contain.';

export const isConfig = (value: unknown): value is Config =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const toConfig = (value: unknown): Config => (isConfig(value) ? value : {});

/** The strings in `value`, which is a string, an array or undefined. */
export const toStrings = (value: unknown): string[] =>
  [value].flat().filter((item) => typeof item === 'string');

export const isStringList = (value: unknown): boolean =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

export const isFalse = (value: unknown): boolean => value === false;

/** Whether `value` only names documentation files, without a directory. */
export const isInstructionFileList = (value: unknown): boolean =>
  [value].flat().every((name) => typeof name === 'string' && /^[\w.-]+(\.md|\.txt|rules)$/i.test(name));

/** The value at the nested `keys` of `config`. */
export function getSetting(config: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => toConfig(value)[key], config);
}

/** The home directory of a process with `env`. `HOME` may be unset or empty, and Windows ignores it. */
export function getHomeDirectory(env: NodeJS.ProcessEnv): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}

/** Parses a `.toml` or JSONC file. A missing file is empty. Throws a Problem if it is unreadable or invalid. */
export function readConfig(file: string): Config {
  const text = readText(file);
  if (file.endsWith('.toml'))
    try {
      // structuredClone gives the parser's tables a prototype, which isDeepStrictEqual compares.
      return structuredClone(parseToml(text));
    } catch (error) {
      const cause = report(error).message.split('\n')[0];
      const { line } = error as { line?: number };
      throw new Problem(`${file} could not be parsed: ${cause} on line ${line}.`, PARSE_FIX);
    }
  const config = parseJson(file, text, PARSE_FIX) ?? {};
  if (!isConfig(config)) throw new Problem(`${file} does not contain a JSON object.`, PARSE_FIX);
  return config;
}

const getKeyFilter = (filter: ConfigFilter | undefined, key: string): ConfigFilter | undefined =>
  typeof filter === 'object' ? filter[Object.hasOwn(filter, key) ? key : '*'] : undefined;

/** The settings of `config` that `filter` selects. */
export function filterConfig(config: unknown, filter: ConfigFilter): Config {
  const entries = Object.entries(toConfig(config)).flatMap(([key, value]): [string, unknown][] => {
    const keyFilter = getKeyFilter(filter, key);
    if (typeof keyFilter !== 'object') return keyFilter?.(value) ? [[key, value]] : [];
    const selected = filterConfig(value, keyFilter);
    return Object.keys(selected).length > 0 ? [[key, selected]] : [];
  });
  return Object.fromEntries(entries);
}

/** Whether every setting in `value` equals the one in `approved`, or is absent there and selected by `filter`. */
export function isApprovedConfig(value: unknown, approved: unknown, filter?: ConfigFilter): boolean {
  if (isDeepStrictEqual(value, approved)) return true;
  if (typeof filter === 'function') return approved === undefined && filter(value);
  return (
    isConfig(value) &&
    Object.entries(value).every(([key, setting]) =>
      isApprovedConfig(setting, getSetting(approved, key), getKeyFilter(filter, key)),
    )
  );
}

/** Merges `configs` recursively, later ones taking precedence. Arrays are replaced, or joined if `isUnion(keys)`. */
export function mergeConfigs(configs: Config[], isUnion: (keys: string[]) => boolean = () => false): Config {
  const mergeValues = (base: unknown, override: unknown, keys: string[]): unknown => {
    if (Array.isArray(base) && Array.isArray(override) && isUnion(keys))
      return [...new Set<unknown>(base.concat(override))];
    if (!isConfig(base) || !isConfig(override)) return override;
    const merged = Object.entries(override).map(([key, value]) => [
      key,
      mergeValues(base[key], value, [...keys, key]),
    ]);
    return { ...base, ...Object.fromEntries(merged) };
  };
  return configs.reduce((base, override) => mergeValues(base, override, []) as Config, {});
}

// Gemini CLI's settings and environment files: the user's, the checkout's and the worktree's.
import path from 'node:path';
import { parseEnv } from 'node:util';
import { readText } from '../../storage/text-file.ts';
import {
  type Config,
  type ConfigFilter,
  filterConfig,
  getSetting,
  isApprovedConfig,
  isFalse,
  isInstructionFileList,
  isStringList,
  mergeConfigs,
  readConfig,
  toConfig,
  toStrings,
} from '../acp/config-files.ts';
import { globFiles, listConfigDirectories, listDifferingFiles } from '../acp/repository-files.ts';
import type { AgentLaunch } from '../agent.ts';

const isTrue = (value: unknown): boolean => value === true;

/** Settings that run nothing and grant nothing, so they apply in an untrusted repository. */
const SAFE_SETTINGS: ConfigFilter = {
  $schema: () => true,
  ui: { '*': (value) => typeof value === 'boolean' },
  context: {
    fileName: isInstructionFileList,
    importFormat: (value) => typeof value === 'string',
    fileFiltering: {
      respectGitIgnore: isTrue,
      respectGeminiIgnore: isTrue,
      customIgnoreFilePaths: isStringList,
    },
  },
  tools: { core: isStringList, exclude: isStringList, confirmationRequired: isStringList },
  mcp: { allowed: isStringList, excluded: isStringList },
  skills: { enabled: isFalse, disabled: isStringList },
  agents: { overrides: { '*': { enabled: isFalse } } },
  security: {
    disableYoloMode: isTrue,
    environmentVariableRedaction: { enabled: isTrue, blocked: isStringList },
  },
};

/** Otherwise Gemini CLI loads the worktree's `.env`, which can set its base URL and its commands' environment. */
const IGNORE_LOCAL_ENV = { advanced: { ignoreLocalEnv: true } };
const UNION_SETTING =
  /^hooks\.|(^|\.)(exclude|excluded|disabled|blocked|confirmationRequired|includeDirectories|customIgnoreFilePaths|policyPaths)$/;
const ALLOWLISTS = [
  ['tools', 'core'],
  ['mcp', 'allowed'],
] as const;
const GEMINI_VARIABLE = /^(GEMINI|GOOGLE)_/;

/** The settings that apply from the checkout. Gemini CLI reads them only in its working directory. */
export function readProjectSettings(launch: AgentLaunch, isTrusted: boolean): Config {
  const directory = listConfigDirectories(launch).at(-1)!;
  const settings = readConfig(path.join(launch.repository.path, directory, '.gemini/settings.json'));
  return mergeConfigs([isTrusted ? settings : filterConfig(settings, SAFE_SETTINGS), IGNORE_LOCAL_ENV]);
}

/** Merges as Gemini CLI does, except that a project's allowlist can only narrow the user's. */
export function mergeSettings(userSettings: Config, projectSettings: Config, homeDirectory: string): Config {
  const merged = structuredClone(
    mergeConfigs([userSettings, projectSettings], (keys) => UNION_SETTING.test(keys.join('.'))),
  );
  for (const [section, key] of ALLOWLISTS) {
    const userList = getSetting(userSettings, section, key);
    const table = toConfig(merged[section]);
    if (userList) table[key] = toStrings(table[key]).filter((name) => toStrings(userList).includes(name));
  }
  // Gemini CLI would expand `~` to the launch's home directory.
  for (const table of [merged, toConfig(merged.context)])
    for (const key of ['policyPaths', 'adminPolicyPaths', 'includeDirectories'])
      table[key] &&= toStrings(table[key]).map((entry) =>
        entry.replace(/^~(?=$|[\\/])/, () => homeDirectory),
      );
  return merged;
}

/** The first file that Gemini CLI would load from the worktree if it trusted it, and that the user has not approved. */
export async function findUnapprovedFile(
  launch: AgentLaunch,
  projectSettings: Config,
  isTrusted: boolean,
): Promise<string | undefined> {
  const { worktree } = launch;
  const directories = listConfigDirectories(launch);
  const settingsFile = path.posix.join(directories.at(-1)!, '.gemini/settings.json');
  const settings = readConfig(path.join(worktree, settingsFile));
  if (!isApprovedConfig(settings, projectSettings, SAFE_SETTINGS)) return settingsFile;
  const patterns = ['.gemini/.env', ...(projectSettings.hooks ? ['.gemini/hooks/**'] : [])];
  const names = (await Promise.all(directories.map((entry) => globFiles(worktree, entry, patterns)))).flat();
  return (isTrusted ? await listDifferingFiles(launch, names) : names)[0];
}

/**
 * The variables in the `.gemini/.env` and `.env` files of `directories`, earlier ones taking precedence.
 * A plain `.env` configures the application too, so only Gemini CLI's own variables are taken from it.
 */
export function readEnvFiles(directories: string[]): NodeJS.ProcessEnv {
  const readVariables = (file: string): [string, string | undefined][] => {
    try {
      return Object.entries(parseEnv(readText(file)));
    } catch {
      // Gemini CLI skips an unreadable file too. `.env` is often a Python virtual environment.
      return [];
    }
  };
  return Object.fromEntries(
    directories
      .toReversed()
      .flatMap((directory) => [
        ...readVariables(path.join(directory, '.env')).filter(([name]) => GEMINI_VARIABLE.test(name)),
        ...readVariables(path.join(directory, '.gemini/.env')),
      ]),
  );
}

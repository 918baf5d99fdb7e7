// The repository's `.codex` directories: what Rolecall passes on, and whether Codex may load them itself.
import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { leadsOut } from '../../storage/leads-out.ts';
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
import { type AgentLaunch, Unavailable } from '../agent.ts';
import { hasOnlyRestrictiveRules, hasRestrictiveRule } from './rules.ts';

const isString = (value: unknown): boolean => typeof value === 'string';

/** Settings that run nothing and grant nothing, so they apply in an untrusted repository. */
const SAFE_SETTINGS: ConfigFilter = {
  developer_instructions: isString,
  model_reasoning_effort: isString,
  model_reasoning_summary: isString,
  model_verbosity: isString,
  personality: isString,
  project_doc_fallback_filenames: isInstructionFileList,
  project_doc_max_bytes: (value) => typeof value === 'number',
  web_search: (value) => value === 'disabled',
  agents: { enabled: isFalse },
  features: { apps: isFalse, multi_agent: isFalse, plugins: isFalse, view_image: isFalse },
  mcp_servers: { '*': { enabled: isFalse, disabled_tools: isStringList } },
  sandbox_workspace_write: { network_access: isFalse },
  shell_environment_policy: { exclude: isStringList },
  skills: {
    config: (value) => Array.isArray(value) && value.every((rule) => isFalse(getSetting(rule, 'enabled'))),
  },
};

/** Keys that are not passed on: Codex ignores them in a project, or the run's permissions replace them. */
const IGNORED_KEYS =
  /^(\w+_base_url|model_providers?|notify|profiles?|otel|projects|hooks|sandbox_mode|approval_policy|approvals_reviewer|default_permissions)$/;
/** Entries of `.codex` that Codex does not execute. */
const INERT_ENTRY = /(^|\/)\.codex\/(skills|environments|[^/]*\.md)$/;

const isDenyList = (keys: string[]): boolean =>
  ['disabled_tools', 'exclude', 'config'].includes(keys.at(-1)!);

export interface ProjectConfig {
  /** The checkout's config files, merged and unfiltered. */
  checkoutConfig: Config;
  /** The settings to start Codex with. */
  overrides: Config;
  /** Whether Codex may load the worktree's `.codex` itself, the only way in which it loads rules and hooks. */
  isWorktreeTrusted: boolean;
  note?: string;
}

/** Reads `config.toml` and the subagents of `directory`, with relative paths resolved as Codex resolves them. */
async function readLayer(root: string, directory: string, withSubagents: boolean): Promise<Config> {
  const codexDirectory = path.join(root, directory, '.codex');
  const config = readConfig(path.join(codexDirectory, 'config.toml'));
  for (const table of [config, ...Object.values(toConfig(config.agents)).map(toConfig)])
    for (const [key, value] of Object.entries(table))
      if (/_file$|^model_catalog_json$/.test(key) && typeof value === 'string' && !value.startsWith('~'))
        table[key] = path.resolve(codexDirectory, value);
  const subagents = withSubagents ? await globFiles(codexDirectory, '', ['agents/**/*.toml']) : [];
  const roles = subagents.map((name): Config => {
    const file = path.join(codexDirectory, name);
    const role = readConfig(file);
    const [roleName = path.basename(name, '.toml')] = toStrings(role.name);
    return { agents: { [roleName]: { description: role.description, config_file: file } } };
  });
  return mergeConfigs([...roles, config]);
}

/**
 * The files at or below `name` in `root`. Unlike a glob, this includes dotfiles and follows symlinks, as Codex does.
 * A symlink that loops or leaves `root` is listed itself.
 */
async function listConfigFiles(root: string, name: string, visited = new Set<string>()): Promise<string[]> {
  const file = await realpath(path.join(root, name)).catch(() => null);
  if (!file || INERT_ENTRY.test(name)) return [];
  if (visited.has(file) || leadsOut(root, file) || !(await stat(file)).isDirectory()) return [name];
  visited.add(file);
  const entries = (await readdir(file)).map((entry) => listConfigFiles(root, `${name}/${entry}`, visited));
  return (await Promise.all(entries)).flat().sort();
}

/** The first file that keeps Codex from loading the worktree's `.codex`. `names` lists the files in either copy of it. */
async function findUnapprovedFile(
  launch: AgentLaunch,
  names: string[],
  isTrusted: boolean,
): Promise<string | undefined> {
  const { worktree, repository } = launch;
  const activeNames = names.filter((name) => !name.endsWith('.codex/config.toml'));
  const [differingName] = await listDifferingFiles(launch, activeNames);
  const isRestriction = (name: string): boolean =>
    name.endsWith('.rules') && hasOnlyRestrictiveRules(readText(path.join(worktree, name)));
  const isUnapprovedConfig = (name: string): boolean => {
    const checkoutConfig = readConfig(path.join(repository.path, name));
    // In a linked worktree, Codex takes the hooks from the checkout's file.
    if (!isTrusted && checkoutConfig.hooks) return true;
    const approved = isTrusted ? checkoutConfig : filterConfig(checkoutConfig, SAFE_SETTINGS);
    return !isApprovedConfig(readConfig(path.join(worktree, name)), approved, SAFE_SETTINGS);
  };
  return (
    differingName ??
    activeNames.find((name) => !isTrusted && !isRestriction(name)) ??
    names.find((name) => name.endsWith('.codex/config.toml') && isUnapprovedConfig(name))
  );
}

/** Throws `Unavailable` if the checkout has command rules that Codex cannot be made to apply to a coding run. */
export async function loadProjectConfig(launch: AgentLaunch, userConfig: Config): Promise<ProjectConfig> {
  const { worktree, repository, access } = launch;
  const isTrusted = repository.trusted && !access;
  const directories = listConfigDirectories(launch);
  const layers = directories.map((directory) => readLayer(repository.path, directory, isTrusted));
  const checkoutConfig = mergeConfigs(await Promise.all(layers), isDenyList);
  const fileLists = [repository.path, worktree].flatMap((root) =>
    directories.map((directory) => listConfigFiles(root, path.posix.join(directory, '.codex'))),
  );
  const names = [...new Set((await Promise.all(fileLists)).flat())];

  const ruleFiles = names.filter((name) => name.endsWith('.rules'));
  const hasHooks = Boolean(checkoutConfig.hooks) || names.some((name) => name.endsWith('.codex/hooks.json'));
  const needsTrust = ruleFiles.length > 0 || (isTrusted && hasHooks);
  const unapprovedFile = needsTrust ? await findUnapprovedFile(launch, names, isTrusted) : undefined;
  const restrictionFile = ruleFiles.find((name) =>
    hasRestrictiveRule(readText(path.join(repository.path, name))),
  );
  // Without write access, the read-only sandbox already refuses every command that changes something.
  if (unapprovedFile && restrictionFile && !access)
    throw new Unavailable(
      `Codex can apply the rules in ${restrictionFile} only if it also loads ${unapprovedFile}, which ${isTrusted ? 'differs between the worktree and your checkout' : 'requires a trusted repository'}.`,
      isTrusted
        ? `Make ${unapprovedFile} the same in both, or use another agent.`
        : 'Trust the repository, or use another agent.',
      'agent',
    );

  const overrides = isTrusted
    ? Object.fromEntries(Object.entries(checkoutConfig).filter(([key]) => !IGNORED_KEYS.test(key)))
    : filterConfig(checkoutConfig, SAFE_SETTINGS);
  // Codex rejects settings for an MCP server that no config defines.
  const servers = Object.entries(toConfig(overrides.mcp_servers)).filter(
    ([name, server]) =>
      getSetting(userConfig, 'mcp_servers', name) ??
      getSetting(server, 'command') ??
      getSetting(server, 'url'),
  );
  overrides.mcp_servers = Object.fromEntries(servers);
  // An override replaces an array, so the user's deny lists are included.
  const userDenyLists = filterConfig(userConfig, {
    mcp_servers: { '*': { disabled_tools: isStringList } },
    shell_environment_policy: { exclude: isStringList },
  });
  return {
    checkoutConfig,
    overrides: mergeConfigs([userDenyLists, overrides], isDenyList),
    isWorktreeTrusted: needsTrust && !unapprovedFile,
    note:
      unapprovedFile && isTrusted
        ? `${unapprovedFile} differs between the worktree and your checkout, so Codex loads none of the repository’s hooks and rules.`
        : undefined,
  };
}

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { AgentLaunch, McpServer } from '../agent.ts';
import { resolveProgramScript } from './scripts.ts';
import {
  asObject,
  asStringList,
  getUserConfigDirectory,
  type JsonObject,
  readGlobalState,
  readJsonObject,
  readSettingsFile,
  type Settings,
} from './settings-files.ts';
import { resolveSettings } from './settings.ts';

type Place = Pick<AgentLaunch, 'env' | 'repository' | 'access'>;

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};
/** Where an administrator has put this file, Claude Code takes no other servers, and refuses to start if given any. */
const MANAGED = path.join(MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code', 'managed-mcp.json');

const namesIn = ({ mcpServers }: JsonObject): string[] => Object.keys(asObject(mcpServers));

/** A plugin's servers are in its `.mcp.json`, with or without the wrapping key, or in its manifest or files that it names. */
async function serversOfPlugin(folder: string): Promise<string[]> {
  const { mcpServers = [] } = await readJsonObject(folder, '.claude-plugin', 'plugin.json');
  const lists = await Promise.all(
    ['.mcp.json', mcpServers]
      .flat()
      .map(async (part) =>
        typeof part === 'string' && part.endsWith('.json') ? readJsonObject(folder, part) : asObject(part),
      ),
  );
  return lists.flatMap((list) => (list.mcpServers ? namesIn(list) : Object.keys(list)));
}

async function pluginServers(folder: string, { enabledPlugins }: Settings): Promise<string[]> {
  const userSettings = readSettingsFile(path.join(folder, 'settings.json'));
  const enabled = { ...asObject(userSettings.enabledPlugins), ...asObject(enabledPlugins) };
  const installed = asObject((await readJsonObject(folder, 'plugins', 'installed_plugins.json')).plugins);
  const folders = Object.entries(installed)
    .flatMap(([name, installs]) => (enabled[name] ? installs : []))
    .map((install) => asObject(install).installPath)
    .filter((installPath) => typeof installPath === 'string');
  return (await Promise.all(folders.map(serversOfPlugin))).flat();
}

/** The entry for `checkout` in `.claude.json`, with its local-scope servers and those that the user disabled. */
const getProjectState = ({ projects }: JsonObject, checkout: string): JsonObject =>
  asObject(asObject(projects)[checkout.replaceAll(path.sep, '/')]);

/**
 * The enabled servers in a trusted checkout's `.mcp.json` files, from its root down to `subdirectory`.
 * Claude Code does not apply `disabledMcpjsonServers` or scope precedence to servers from `--mcp-config`.
 */
export async function readProjectServers(
  { env, repository }: Place,
  settings: Settings,
  subdirectory = '',
): Promise<JsonObject> {
  if (!repository.trusted || existsSync(MANAGED)) return {};
  const servers = new Map<string, JsonObject>();
  let directory = repository.path;
  for (const segment of ['', ...subdirectory.split(path.sep).filter(Boolean)]) {
    directory = path.join(directory, segment);
    const { mcpServers } = await readJsonObject(directory, '.mcp.json');
    for (const [name, server] of Object.entries(asObject(mcpServers)))
      servers.set(name, resolveProgramScript(asObject(server), directory));
  }
  if (servers.size === 0) return {};
  const project = getProjectState(await readGlobalState(env), repository.path);
  const omitted = [
    settings.disabledMcpjsonServers,
    project.disabledMcpjsonServers,
    project.disabledMcpServers,
  ];
  for (const name of [...omitted.flatMap(asStringList), ...namesIn(project)]) servers.delete(name);
  return Object.fromEntries(servers);
}

/** The names of the user's servers that a launch gets. */
export async function configuredServers(launch: Place): Promise<string[]> {
  const { env, repository, access } = launch;
  if (access) return [];
  if (existsSync(MANAGED)) return namesIn(await readJsonObject(MANAGED));
  const settings = resolveSettings({ env, repository, worktree: repository.path, cwd: repository.path });
  const state = await readGlobalState(env);
  const project = getProjectState(state, repository.path);
  return [
    ...namesIn(state),
    ...namesIn(project),
    ...(await pluginServers(getUserConfigDirectory(env), settings)),
    ...Object.keys(await readProjectServers(launch, settings)),
  ].filter((name) => !asStringList(project.disabledMcpServers).includes(name));
}

/** Those of Rolecall's own servers that Claude Code may be given on this machine. */
export function ownServers({ mcpServers = [] }: AgentLaunch): McpServer[] {
  return existsSync(MANAGED) ? [] : mcpServers;
}

/**
 * What `--mcp-config` takes for them. Claude Code holds back its first request until a server that it
 * starts has connected, so it is told to reach one over its own standard streams (`sdk`) where it can.
 */
export function serverConfig(servers: McpServer[]): string {
  const entries = servers.map(({ name, connect, ...command }) => [
    name,
    connect ? { type: 'sdk', name } : command,
  ]);
  return JSON.stringify({ mcpServers: Object.fromEntries(entries) as JsonObject });
}

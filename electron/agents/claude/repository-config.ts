import { realpath, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { defu } from 'defu';
import type { ConfigLaunch } from '../agent.ts';
import { createConfigCopy } from './config-copy.ts';
import { buildPathRules, toRulePattern } from './path-rules.ts';
import { readProjectServers } from './servers.ts';
import type { JsonObject, Settings } from './settings-files.ts';
import { resolveSettings } from './settings.ts';

/** What makes Claude Code work in the worktree with the configuration of the user's checkout. */
export interface RepositoryConfig {
  args: string[];
  /** The value for `--agents`, if any subagent needs that option. */
  agents?: JsonObject;
  /** Tells the agent where the paths of its instruction files point. */
  systemPromptNote: string;
  copyNestedFiles(): Promise<void>;
}

/** Writes a file that only the user can read into `launch.folder`, and returns its path. */
export async function writeLaunchFile({ folder }: ConfigLaunch, name: string, text: string): Promise<string> {
  await writeFile(path.join(folder, name), text, { mode: 0o600 });
  return path.join(folder, name);
}

/** Claude Code matches rules against real paths. */
async function resolveSymlinks(launch: ConfigLaunch): Promise<ConfigLaunch> {
  const [worktree, cwd, folder, checkout] = await Promise.all([
    realpath(launch.worktree),
    realpath(launch.cwd),
    realpath(launch.folder),
    realpath(launch.repository.path),
  ]);
  return { ...launch, worktree, cwd, folder, repository: { ...launch.repository, path: checkout } };
}

/** Writes the configuration into `launch.folder`. `overrides` take precedence over the repository's settings. */
export async function prepareRepositoryConfig(
  originalLaunch: ConfigLaunch,
  overrides: Settings = {},
): Promise<RepositoryConfig> {
  const launch = await resolveSymlinks(originalLaunch);
  const { worktree, cwd, repository, access } = launch;
  const settings = resolveSettings(launch);
  const [copy, mcpServers] = await Promise.all([
    createConfigCopy(launch),
    access ? {} : readProjectServers(launch, settings, path.relative(worktree, cwd)),
  ]);
  const toPosixPath = (directory: string): string => directory.replaceAll(path.sep, '/');
  const copySettings: Settings = {
    permissions: {
      allow: [
        ...[copy.directory, ...copy.skillDirectories].map(
          (directory) => `Read(${toRulePattern(directory)}/**)`,
        ),
        ...(repository.trusted ? [`Read(${toRulePattern(repository.path)}/**/.claude/skills/**)`] : []),
      ],
      deny: buildPathRules('Edit', copy.directory),
      // Unlike `--add-dir`, this loads no subagents or skills from the directory.
      additionalDirectories: cwd === worktree ? [] : [...new Set([worktree, originalLaunch.worktree])],
    },
    claudeMdExcludes: settings.claudeMdExcludes?.map((pattern) =>
      pattern.replace(`${toPosixPath(repository.path)}/`, () => `${toPosixPath(copy.directory)}/`),
    ),
  };
  const settingsText = JSON.stringify(defu(overrides, copySettings, settings));
  return {
    args: [
      // Nothing is loaded from the worktree, where the agent could write a hook. With `--project-config-root`
      // alone, instructions would still be, and hooks and MCP servers would run in the copy.
      ...['--checkout-stand-in', worktree, copy.directory],
      ...['--project-config-root', path.join(copy.directory, path.relative(worktree, cwd))],
      ...(Object.keys(mcpServers).length > 0
        ? ['--mcp-config', await writeLaunchFile(launch, 'project-mcp.json', JSON.stringify({ mcpServers }))]
        : []),
      ...['--settings', await writeLaunchFile(launch, 'settings.json', settingsText)],
    ],
    agents: Object.keys(copy.agents).length > 0 ? copy.agents : undefined,
    systemPromptNote: `Instruction files and skills under ${copy.directory} are read-only copies. They apply to the same relative paths under ${worktree}, where you read and edit the repository. If a skill's script derives the repository root from its own path, run it from the same relative path under ${worktree}.`,
    copyNestedFiles: () => copy.copyNestedFiles(),
  };
}

/** The arguments that give an interactive Claude Code the same configuration as a run. */
export async function prepareResume(launch: ConfigLaunch): Promise<string[]> {
  const config = await prepareRepositoryConfig(launch);
  await config.copyNestedFiles();
  // `--agents` accepts a file only with `--print`.
  return [...config.args, ...(config.agents ? ['--agents', JSON.stringify(config.agents)] : [])];
}

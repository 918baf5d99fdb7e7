import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import {
  type Config,
  type ConfigFilter,
  filterConfig,
  getHomeDirectory,
  getSetting,
  isFalse,
  isStringList,
  mergeConfigs,
  readConfig,
  toConfig,
  toStrings,
} from '../acp/config-files.ts';
import type { Start } from '../acp/dialect.ts';
import { findRepositoryFiles, listConfigDirectories } from '../acp/repository-files.ts';
import { createSkillCommand, readSkills } from '../acp/skills.ts';
import type { AgentLaunch } from '../agent.ts';
import { buildAgentPermissions, buildPrimaryAgent, listAgents, PRIMARY_AGENT } from './agents.ts';
import {
  type ConfigLayer,
  escapeSubstitutions,
  getUserConfigDirectory,
  readEnvLayers,
  readProjectLayers,
  readUserLayers,
  serializeConfig,
} from './config.ts';
import { listInstructions } from './instructions.ts';

import { refusePlugins } from './plugins.ts';
import { createToolDirectory } from './tools.ts';

const SKILL_PATTERNS = ['.opencode/{skill,skills}/**/SKILL.md', '.{claude,agents}/skills/**/SKILL.md'];

/** Settings that run nothing and grant nothing, so they apply in an untrusted repository. Permissions are handled separately. */
const SAFE_SETTINGS: ConfigFilter = {
  mcp: { '*': { enabled: isFalse } },
  agent: { '*': { disable: (value) => value === true } },
  disabled_providers: isStringList,
  share: (value) => value === 'disabled',
};

const mergeLayers = (layers: ConfigLayer[]): Config =>
  mergeConfigs(
    layers.map(({ config }) => config),
    ([key]) => ['instructions', 'plugin', 'disabled_providers'].includes(key!),
  );

function describeLogin(model: string, env: NodeJS.ProcessEnv): string {
  const [provider = ''] = model.split('/');
  const dataHome = env.XDG_DATA_HOME || path.join(getHomeDirectory(env), '.local/share');
  try {
    const type = getSetting(readConfig(path.join(dataHome, 'opencode/auth.json')), provider, 'type');
    if (type) return type === 'oauth' ? `${provider} subscription` : `${provider} API key`;
  } catch {
    // OpenCode ignores an unreadable auth.json too.
  }
  return `Model provider ${provider}`;
}

/** The arguments, environment and files with which OpenCode starts. */
export async function prepareLaunch(launch: AgentLaunch): Promise<Start> {
  const { env, model, repository, access, folder } = launch;
  const isTrusted = repository.trusted && !access;
  const directories = listConfigDirectories(launch);
  await refusePlugins(launch);
  const envLayers = readEnvLayers(env);
  const userLayers = [...(await readUserLayers(env)), ...envLayers.file, ...envLayers.inline];
  const projectLayers = await readProjectLayers(launch, isTrusted);
  const [userConfig, projectConfig] = [mergeLayers(userLayers), mergeLayers(projectLayers)];
  const appliedConfig = isTrusted
    ? projectConfig
    : (JSON.parse(escapeSubstitutions(JSON.stringify(filterConfig(projectConfig, SAFE_SETTINGS)))) as Config);

  const effectiveConfig = mergeConfigs([userConfig, appliedConfig]);

  const systemPromptFile = path.join(folder, 'system-prompt.md');
  await writeFile(systemPromptFile, launch.systemPrompt, { mode: 0o600 });
  const toolDirectory = isTrusted && !env.OPENCODE_CONFIG_DIR ? await createToolDirectory(launch) : undefined;
  // With OPENCODE_CONFIG_DIR set, OpenCode searches there for the user's AGENTS.md.
  const userAgentsFile = path.join(getUserConfigDirectory(env), 'AGENTS.md');
  const instructions = await listInstructions(launch, {
    userEntries: toStrings(userConfig.instructions),
    projectEntries: toStrings(projectConfig.instructions),
  });
  const skillFiles = (await findRepositoryFiles(launch, directories, SKILL_PATTERNS)).map(({ file }) => file);

  // A file has no size limit, unlike an environment variable.
  const { permission, tools, mode, ...fileConfig } = mergeLayers([
    ...envLayers.file,
    { source: repository.path, config: appliedConfig },
  ]);
  const configFile = path.join(folder, 'opencode.json');
  await writeFile(
    configFile,
    serializeConfig({
      ...fileConfig,
      $schema: 'https://opencode.ai/config.json',
      agent: {
        ...listAgents({ ...fileConfig, mode }),
        [PRIMARY_AGENT]: buildPrimaryAgent(effectiveConfig, model),
      },
      instructions: [
        ...toStrings(mergeLayers(envLayers.file).instructions),
        ...(toolDirectory && existsSync(userAgentsFile) ? [userAgentsFile] : []),
        ...[systemPromptFile, ...instructions].map(escapeSubstitutions),
      ],
      ...(fileConfig.disabled_providers !== undefined && {
        disabled_providers: [userConfig, fileConfig].flatMap((config) =>
          toStrings(config.disabled_providers),
        ),
      }),
      skills: {
        ...toConfig(fileConfig.skills),
        paths: [
          ...[userConfig, appliedConfig].flatMap((config) =>
            toStrings(getSetting(config, 'skills', 'paths')),
          ),
          ...skillFiles.map((file) => escapeSubstitutions(path.dirname(file))),
        ],
      },
    }),
    { mode: 0o600 },
  );
  const inlineConfig = {
    ...(model && { model }),
    default_agent: PRIMARY_AGENT,
    agent: buildAgentPermissions(launch, effectiveConfig, { userLayers, projectLayers }),
    // These would run the worktree's own programs after each edit, unasked.
    formatter: false,
    lsp: false,
  };
  const commandNames = Object.keys(toConfig(effectiveConfig.command));
  return {
    args: ['acp', '--print-logs', '--log-level', 'ERROR'],
    hasSystemPrompt: true,
    hasModel: true,
    env: {
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
      OPENCODE_CONFIG: configFile,
      OPENCODE_CONFIG_CONTENT: serializeConfig(mergeConfigs([envLayers.inline[0]!.config, inlineConfig])),
      ...(toolDirectory && { OPENCODE_CONFIG_DIR: toolDirectory }),
    },
    commands: [
      { name: 'compact', description: 'Summarize the conversation to free context' },
      // As OpenCode's own command, a skill would run the !`command` placeholders in the worktree's file, unasked.
      ...readSkills(skillFiles).map((skill) => createSkillCommand(skill, 'skill')),
    ].filter((command) => !commandNames.includes(command.name)),
    describeLogin: (session) => session.model && describeLogin(session.model, env),
  };
}

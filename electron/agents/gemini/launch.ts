import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { quote } from 'shell-quote';
import { ownEnvironment } from '../../runs/workplace/environment.ts';
import { isInside } from '../../storage/is-inside.ts';
import {
  type Config,
  getHomeDirectory,
  getSetting,
  mergeConfigs,
  readConfig,
  toStrings,
} from '../acp/config-files.ts';
import type { Start } from '../acp/dialect.ts';
import { readMarkdownConfig } from '../acp/markdown-config.ts';
import {
  findRepositoryFiles,
  formatInstructionFiles,
  globFiles,
  listConfigDirectories,
  listTrackedFiles,
  listUnsafeFiles,
} from '../acp/repository-files.ts';
import { createSkillCommand, readSkills } from '../acp/skills.ts';
import type { AgentLaunch } from '../agent.ts';
import { buildBashEnvSource, escapeBashEnv } from '../../processes/shell-startup.ts';
import { shellPreamble } from '../shell-preamble.ts';
import { readCustomCommands } from './commands.ts';
import { createLaunchHome } from './home.ts';
import { buildRepositoryInstructions, formatContextFile, readLocalInstructions } from './instructions.ts';
import { listSettingsRules, readPolicyRules, writePolicy } from './policy.ts';
import { findUnapprovedFile, mergeSettings, readEnvFiles, readProjectSettings } from './settings.ts';

const SKILL_PATTERNS = ['.{gemini,agents}/skills/*/SKILL.md'];
const BUILT_IN_SUBAGENTS = ['generalist', 'codebase_investigator', 'cli_help'];
const LOGIN_DESCRIPTIONS: Record<string, string> = {
  'oauth-personal': 'Google account (Gemini Code Assist)',
  'gemini-api-key': 'Gemini API key',
  'vertex-ai': 'Vertex AI',
  'compute-default-credentials': 'Google Cloud default credentials',
  gateway: 'Gateway from GOOGLE_GEMINI_BASE_URL',
};

/** The login that Gemini CLI derives from `env` in a terminal when none is selected. In ACP mode it does not. */
function getDefaultAuthType(env: NodeJS.ProcessEnv): string {
  if (env.GOOGLE_GENAI_USE_GCA === 'true') return 'oauth-personal';
  if (env.GOOGLE_GENAI_USE_VERTEXAI === 'true') return 'vertex-ai';
  if (env.GOOGLE_GEMINI_BASE_URL) return 'gateway';
  const usesDefaultCredentials = [env.CLOUD_SHELL, env.GEMINI_CLI_USE_COMPUTE_ADC].includes('true');
  return usesDefaultCredentials && !env.GEMINI_API_KEY ? 'compute-default-credentials' : 'gemini-api-key';
}

/** The context file names and the tracked files that have one in any letter case. AGENTS.md is used if the root has no other. */
async function findContextFiles(
  { worktree, env }: AgentLaunch,
  configuredNames: string[],
): Promise<{ names: string[]; trackedFiles: string[] }> {
  const names = [...new Set([...configuredNames, 'GEMINI.md'])];
  if (configuredNames.length === 0 && (await globFiles(worktree, '', names)).length === 0)
    names.push('AGENTS.md');
  const pathspecs = names.filter((name) => !name.includes('..')).map((name) => `:(glob,icase)**/${name}`);
  return { names, trackedFiles: await listTrackedFiles(worktree, env, pathspecs) };
}

/** The names of the built-in subagents and of the local ones in `directory`. */
async function listSubagents(directory: string): Promise<string[]> {
  const names = (await globFiles(directory, '', ['*.md'])).flatMap((fileName) => {
    try {
      const { frontmatter } = readMarkdownConfig(path.join(directory, fileName));
      return frontmatter.kind === 'remote' ? [] : toStrings(frontmatter.name);
    } catch {
      // Gemini CLI skips an invalid definition too.
      return [];
    }
  });
  return [...BUILT_IN_SUBAGENTS, ...names];
}

/** A retry's `thought` names only the kind of error, and standard error is buffered until exit, so the log is read. */
async function readRetriedError(thought: string, logFile: string): Promise<string | undefined> {
  if (!thought.startsWith('[Retry ')) return undefined;
  const log = await readFile(logFile, 'utf8').catch(() => '');
  const logEntry = log.match(/Attempt \d+ failed.*/g)?.at(-1);
  return /"message": ?"(.*?)"[,}]/.exec(logEntry ?? '')?.[1] ?? logEntry;
}

/** Tells the user which of the `settings` do not take effect. */
function formatNote(
  settings: Config,
  unapprovedFile: string | undefined,
  isTrusted: boolean,
): string | undefined {
  const reason = isTrusted
    ? 'differs between the worktree and your checkout'
    : 'only a coding run in a trusted repository may load';
  if (unapprovedFile)
    return `Gemini CLI starts no MCP server or hook here, because it would then also load ${unapprovedFile}, which ${reason}.`;
  return (getSetting(settings, 'hooks', 'BeforeTool') ?? getSetting(settings, 'hooks', 'AfterTool'))
    ? 'Gemini CLI runs no BeforeTool or AfterTool hook in ACP mode. Use a policy rule to deny a tool call.'
    : undefined;
}

/** Writes the policy of a launch into its `home`, and returns the policy's directory. */
async function writeLaunchPolicy(
  launch: AgentLaunch,
  {
    home,
    userDirectory,
    checkoutDirectory,
    settings,
    projectSettings,
  }: Record<'home' | 'userDirectory' | 'checkoutDirectory', string> &
    Record<'settings' | 'projectSettings', Config>,
): Promise<string> {
  const policyDirectory = path.join(home, 'policy');
  const resolvePaths = (key: string): string[] =>
    toStrings(settings[key]).map((entry) => path.resolve(checkoutDirectory, entry));
  const userPolicyPaths = settings.policyPaths
    ? resolvePaths('policyPaths')
    : [path.join(userDirectory, 'policies')];
  await writePolicy(policyDirectory, launch, {
    ruleSets: [
      await readPolicyRules([path.join(checkoutDirectory, '.gemini/policies')]),
      listSettingsRules(settings),
      await readPolicyRules(userPolicyPaths),
      await readPolicyRules(resolvePaths('adminPolicyPaths')),
    ],
    subagents: await listSubagents(path.join(home, '.gemini/agents')),
    // `tools.core` and `mcp.allowed` also approve the tools that they list.
    asksForMcpTools:
      !launch.repository.trusted &&
      [projectSettings, readConfig(path.join(launch.cwd, '.gemini/settings.json'))].some(
        (source) => getSetting(source, 'tools', 'core') ?? getSetting(source, 'mcp', 'allowed'),
      ),
  });
  return policyDirectory;
}

/** Writes the script that bash runs before each command, and returns its path. It restores the user's variables. */
async function writePreamble(launch: AgentLaunch): Promise<string> {
  const { env, folder } = launch;
  const preamble = path.join(folder, 'preamble.sh');
  const restoreVariables = ['GEMINI_CLI_HOME', 'GEMINI_CLI_TRUST_WORKSPACE', 'GEMINI_DEBUG_LOG_FILE'].map(
    (name) => (env[name] ? `export ${name}=${quote([env[name]])}\n` : `unset ${name}\n`),
  );
  await writeFile(
    preamble,
    [...buildBashEnvSource(env.BASH_ENV), shellPreamble(launch) + restoreVariables.join('')].join('\n'),
  );
  return preamble;
}

/** The arguments, environment and files with which Gemini CLI starts. */
export async function prepareLaunch(launch: AgentLaunch): Promise<Start> {
  const { env, folder, model, access, repository, worktree, cwd } = launch;
  const isTrusted = repository.trusted && !access;
  const directories = listConfigDirectories(launch);
  const checkoutDirectory = path.join(repository.path, directories.at(-1)!);
  const userHome = env.GEMINI_CLI_HOME || getHomeDirectory(env);
  const userDirectory = path.join(userHome, '.gemini');
  const userSettings = readConfig(path.join(userDirectory, 'settings.json'));
  const projectSettings = readProjectSettings(launch, isTrusted);
  const settings = mergeSettings(userSettings, projectSettings, userHome);
  const envDirectories = repository.trusted
    ? directories.map((entry) => path.join(repository.path, entry))
    : [];
  const fileVariables = ownEnvironment(readEnvFiles([...envDirectories.toReversed(), userHome]), [
    ...launch.secretVariables,
    ...Object.keys(env),
  ]);
  const [authType = getDefaultAuthType({ ...fileVariables, ...env })] = toStrings(
    getSetting(settings, 'security', 'auth', 'selectedType'),
  );

  // One switch controls the worktree's settings, context files and skills, and all MCP servers and hooks.
  const { names, trackedFiles } = await findContextFiles(
    launch,
    [
      settings,
      readProjectSettings({ ...launch, repository: { ...repository, path: worktree } }, false),
    ].flatMap((source) => toStrings(getSetting(source, 'context', 'fileName'))),
  );
  const unsafeFiles = repository.trusted ? [] : await listUnsafeFiles(launch, trackedFiles);
  const unapprovedFile = unsafeFiles[0] ?? (await findUnapprovedFile(launch, projectSettings, isTrusted));
  const servers = (launch.mcpServers ?? []).map(({ name }) => name);
  const needsServers = !access || servers.length > 0;
  const isWorktreeTrusted = needsServers && !unapprovedFile;

  const repositoryInstructions = await buildRepositoryInstructions(launch, {
    names,
    trackedFiles: trackedFiles.filter(
      (name) => names.includes(path.posix.basename(name)) && !unsafeFiles.includes(name),
    ),
    isWorktreeTrusted,
  });
  const userInstructions = formatInstructionFiles(readLocalInstructions(userDirectory, names));
  const skillFiles = await findRepositoryFiles(launch, directories.slice(-1), SKILL_PATTERNS);
  const subagentFiles = isTrusted ? await globFiles(checkoutDirectory, '', ['.gemini/agents/*.md']) : [];
  // The checkout's file also applies if git does not track it or the agent changed the worktree's.
  const ignoreFiles = [
    ...toStrings(getSetting(settings, 'context', 'fileFiltering', 'customIgnoreFilePaths')),
    path.relative(cwd, path.join(checkoutDirectory, '.geminiignore')),
  ];
  const home = path.join(folder, 'gemini-home');
  await createLaunchHome(home, userHome, {
    files: {
      'settings.json': JSON.stringify(
        mergeConfigs([
          settings,
          {
            context: { fileName: names, fileFiltering: { customIgnoreFilePaths: ignoreFiles } },
            security: { auth: { selectedType: authType } },
          },
        ]),
      ),
      'GEMINI.md': formatContextFile(
        [userInstructions, launch.systemPrompt, repositoryInstructions].filter(Boolean).join('\n\n'),
      ),
    },
    links: Object.fromEntries([
      ...skillFiles
        .filter(({ file }) => !isWorktreeTrusted || !isInside(worktree, file))
        .map(({ name, file }) => [name.split('/').slice(-4, -1).join('/'), path.dirname(file)]),
      // As project subagents, they would need an acknowledgment that only the terminal UI can give.
      ...subagentFiles.map((name) => [name, path.join(checkoutDirectory, name)]),
    ]) as Record<string, string>,
    omittedNames: ['.env', 'projects.json', 'projects.json.lock', ...names],
  });

  const policyDirectory = await writeLaunchPolicy(launch, {
    home,
    userDirectory,
    checkoutDirectory,
    settings,
    projectSettings,
  });

  const userSkillFiles = (await globFiles(userHome, '', SKILL_PATTERNS)).map((name) =>
    path.join(userHome, name),
  );
  const logFile = env.GEMINI_DEBUG_LOG_FILE || path.join(home, 'debug.log');
  const disabledSkills = toStrings(getSetting(settings, 'skills', 'disabled'));
  return {
    args: [
      '--acp',
      '--approval-mode=default',
      `--admin-policy=${policyDirectory}`,
      ...(model ? [`--model=${model}`] : []),
      ...(access ? servers.map((name) => `--allowed-mcp-server-names=${name}`) : []),
    ],
    hasModel: true,
    hasSystemPrompt: true,
    env: {
      ...fileVariables,
      GEMINI_CLI_HOME: home,
      GEMINI_DEBUG_LOG_FILE: logFile,
      GEMINI_CLI_TRUST_WORKSPACE: String(isWorktreeTrusted),
      // It blanks DISPLAY for each command, which bash then restores.
      BASH_ENV: escapeBashEnv(await writePreamble(launch)),
      NO_BROWSER: 'true',
      // Otherwise it starts itself a second time, which doubles the wait.
      GEMINI_CLI_NO_RELAUNCH: 'true',
    },
    commands: [
      ...readSkills([...userSkillFiles, ...skillFiles.map(({ file }) => file)])
        .filter(({ name }) => !disabledSkills.includes(name))
        .map((skill) => createSkillCommand(skill, 'activate_skill')),
      ...(await readCustomCommands(path.join(userDirectory, 'commands'))),
      ...(isTrusted ? await readCustomCommands(path.join(checkoutDirectory, '.gemini/commands')) : []),
    ],
    readRetriedError: (thought) => readRetriedError(thought, logFile),
    describeLogin: () => LOGIN_DESCRIPTIONS[authType],
    note: formatNote(settings, needsServers ? unapprovedFile : undefined, isTrusted),
  };
}

import path from 'node:path';
import { defu } from 'defu';
import which from 'which';
import { Problem } from '../../../shared/problem.ts';
import { acpAgent, installedVersion } from '../acp/acp-agent.ts';
import { getHomeDirectory, readConfig, toStrings } from '../acp/config-files.ts';
import type { AuthStatus, Start } from '../acp/dialect.ts';
import { listConfigDirectories } from '../acp/repository-files.ts';
import type { AgentLaunch, OpenAgent } from '../agent.ts';
import { buildPermissionProfile } from './denied-paths.ts';
import { buildInstructions } from './instructions.ts';
import { loadProjectConfig } from './project-config.ts';

const ADAPTER = { name: 'Codex adapter', npm: '@agentclientprotocol/codex-acp', oldest: '2.14.0' };

const NO_TOOLS = { shell_tool: false, unified_exec: false, view_image: false, multi_agent: false };

/** How to use a key from the environment when Codex is logged out. The adapter's own way would store it in Codex's files. */
function keyLogin(env: NodeJS.ProcessEnv): string | undefined {
  const key = env.CODEX_API_KEY || env.OPENAI_API_KEY;
  const gateway = {
    baseUrl: env.OPENAI_BASE_URL || 'https://api.openai.com/v1',
    headers: { Authorization: `Bearer ${key}` },
  };
  return key && JSON.stringify({ methodId: 'gateway', _meta: { gateway } });
}

function describeLogin({ kind, label, detail }: AuthStatus, env: NodeJS.ProcessEnv): string | undefined {
  if (kind === 'none') return undefined;
  if (kind === 'account') return `${label} subscription`;
  if (kind !== 'gateway') return label;
  // The adapter reports the key from `keyLogin` as a gateway without a provider id.
  const keyVariable = ['CODEX_API_KEY', 'OPENAI_API_KEY'].find((name) => env[name]);
  if (!detail && keyVariable && !env.DEFAULT_AUTH_REQUEST) return `API key from ${keyVariable}`;
  return detail ? `Model provider ${detail}` : label;
}

async function prepare(launch: AgentLaunch): Promise<Start> {
  const { access, model, env, worktree, repository } = launch;
  const codexHome = env.CODEX_HOME || path.join(getHomeDirectory(env), '.codex');
  const userConfig = readConfig(path.join(codexHome, 'config.toml'));
  const project = await loadProjectConfig(launch, userConfig);
  const { project_doc_fallback_filenames: fallbackNames } = { ...userConfig, ...project.overrides };
  const [instructions, permissionProfile] = await Promise.all([
    buildInstructions(launch, toStrings(fallbackNames)),
    buildPermissionProfile(launch, userConfig, project.checkoutConfig),
  ]);
  const directories = listConfigDirectories(launch).map((directory) => path.join(worktree, directory));
  const config = {
    ...(model && { model }),
    // By default the adapter trusts the directory, and so runs the hooks and servers in its `.codex/`.
    projects: Object.fromEntries(
      [...directories, repository.path].map((directory) => [
        directory,
        { trust_level: project.isWorktreeTrusted ? 'trusted' : 'untrusted' },
      ]),
    ),
    // `instructions` has these files.
    project_doc_max_bytes: 0,
    // Both would read the user's profile, which may export a tracker's token.
    allow_login_shell: false,
    features: { shell_snapshot: false, ...(access === 'none' && NO_TOOLS) },
    ...(access && { web_search: 'disabled' }),
    ...permissionProfile,
  };
  // Codex asks only to leave its sandbox. In the read-only one, that is every edit and every command that changes something.
  const writes = !access && (launch.sandboxed || launch.allow.includes('Bash'));
  return {
    hasModel: true,
    instructions,
    note: project.note,
    describeLogin: ({ authStatus }) => authStatus && describeLogin(authStatus, env),
    env: {
      DEFAULT_AUTH_REQUEST: env.DEFAULT_AUTH_REQUEST ?? keyLogin(env),
      INITIAL_AGENT_MODE: writes ? 'workspace-write' : 'read-only',
      CODEX_CONFIG: JSON.stringify(
        defu(config, JSON.parse(env.CODEX_CONFIG || '{}') as object, project.overrides),
      ),
    },
  };
}

/** Codex, through the `codex-acp` adapter that the user installed. */
export const codex: OpenAgent = ({ command: named, args }, folders) => {
  const command = named || 'codex-acp';
  return acpAgent(
    {
      name: 'Codex',
      command,
      failsInText: true,
      loadsMentionedSkills: true,
      instructionFiles: [],
      billingFix:
        'Add credit or raise the spending limit at https://platform.openai.com/settings/organization/billing for an API key, or at https://chatgpt.com/settings/usage for a ChatGPT plan',
      loginFix:
        'Run “codex login” or “codex-acp login” in a terminal, or set a valid OPENAI_API_KEY, then resume the run.',
      async checkInstalled(env) {
        const has = (program: string): Promise<string | null> =>
          which(program, { path: env.PATH, nothrow: true });
        if (!named && !(await has(command)) && (await has('codex')))
          throw new Problem(
            'Codex is installed, but not the adapter through which Rolecall talks to it (codex-acp).',
            `Install it with “npm install -g ${ADAPTER.npm}”. It uses the login that Codex has.`,
          );
        return installedVersion({ ...ADAPTER, command }, env, folders);
      },
      checkNeeds: ({ sandboxed, display }) => [
        ...(sandboxed ? ['Codex’s sandbox keeps it out of .git, so it asks before it commits.'] : []),
        ...(display
          ? ['Codex’s sandbox hides the display, so it asks before a command that needs one.']
          : []),
      ],
      prepare,
      resumeCommand: (conversation) => [command, 'cli', 'resume', conversation],
    },
    args,
    folders,
  );
};

import { defu } from 'defu';
import type { AgentLaunch } from '../agent.ts';
import { shellPreamble } from '../shell-preamble.ts';
import { omitRejectedApiKey } from './login.ts';
import { buildPathRules } from './path-rules.ts';
import { prepareRepositoryConfig, writeLaunchFile } from './repository-config.ts';
import { ownServers, serverConfig } from './servers.ts';
import type { Settings } from './settings-files.ts';

interface PreparedLaunch {
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Must finish before the first message, but may run while Claude Code starts. */
  copyNestedFiles: () => Promise<void>;
}

const DISALLOWED_TOOLS = [
  // These would move the work out of the run's worktree.
  ...['EnterWorktree', 'ExitWorktree', 'Agent(isolation:remote)'],
  // These schedule work for a time at which the run has ended.
  ...['ScheduleWakeup', 'CronCreate', 'CronDelete', 'CronList', 'RemoteTrigger'],
];

const SANDBOX = {
  enabled: true,
  autoAllowBashIfSandboxed: true,
  allowUnsandboxedCommands: false,
  failIfUnavailable: true,
};

const NARROWED = {
  tools: { 'read-only': 'Read,Grep,Glob,AskUserQuestion', none: '' },
  settings: { disableAllHooks: true },
  // In the settings file, a repository's `Read(!.env)` rule could negate this one.
  disallowedTools: ['Read(**/.env*)'],
};

/** Writes the files that Claude Code is started with, and returns its arguments and environment. */
export async function prepareLaunch(launch: AgentLaunch): Promise<PreparedLaunch> {
  const write = (name: string, text: string): Promise<string> => writeLaunchFile(launch, name, text);
  const ours = ownServers(launch);
  const own: Settings = {
    permissions: {
      allow: [...launch.allow, ...ours.map(({ name }) => `mcp__${name}`)],
      deny: launch.protectedPaths.flatMap((file) => buildPathRules('Edit', file)),
    },
    ...(launch.sandboxed && { sandbox: SANDBOX }),
  };
  const [config, env, preamble] = await Promise.all([
    prepareRepositoryConfig(launch, defu(own, launch.access && NARROWED.settings)),
    omitRejectedApiKey(launch.env),
    write('preamble.sh', shellPreamble(launch, launch.env.CLAUDE_ENV_FILE)),
  ]);
  const systemPrompt = await write(
    'system-prompt.md',
    `${config.systemPromptNote}\n\n${launch.systemPrompt}`,
  );
  return {
    args: [
      ...[
        '-p',
        '--verbose',
        '--input-format',
        'stream-json',
        '--output-format',
        'stream-json',
        '--include-partial-messages',
        '--replay-user-messages',
      ],
      ...['--permission-mode', 'acceptEdits', '--permission-prompt-tool', 'stdio'],
      ...config.args,
      ...(config.agents ? ['--agents', await write('agents.json', JSON.stringify(config.agents))] : []),
      ...(ours.length > 0 ? ['--mcp-config', await write('mcp.json', serverConfig(ours))] : []),
      ...[
        '--disallowedTools',
        [...DISALLOWED_TOOLS, ...(launch.access ? NARROWED.disallowedTools : [])].join(),
      ],
      ...(launch.model ? [`--model=${launch.model}`] : []),
      ...(launch.access ? [`--tools=${NARROWED.tools[launch.access]}`, '--strict-mcp-config'] : []),
      ...(launch.answerSchema ? ['--json-schema', JSON.stringify(launch.answerSchema)] : []),
      ...['--append-system-prompt-file', systemPrompt],
      // Left to itself, a resumed conversation keeps the system prompt that it began with.
      ...(launch.resume ? ['--resume', launch.resume, '--system-prompt-snapshot', 'off'] : []),
      ...(launch.budgetUsd === null ? [] : ['--max-budget-usd', String(launch.budgetUsd)]),
    ],
    env: {
      ...env,
      ...(launch.sandboxed && (await (await import('./sandbox-stubs.ts')).hideSandboxStubs(launch, write))),
      CLAUDE_ENV_FILE: preamble,
      CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: '1',
    },
    copyNestedFiles: () => config.copyNestedFiles(),
  };
}

import { lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { AgentRequest, Answer } from '../../../shared/transcript.ts';
import { allows, exactRule } from '../../runs/conversation/rule-match.ts';
import { isInside } from '../../storage/is-inside.ts';
import type { AgentLaunch } from '../agent.ts';
import { commandOf, filesOf, toolName } from './tool-calls.ts';

export type Permission = Extract<AgentRequest, { kind: 'permission' }>;

// A change to one of these can make git or an agent run a program, or lift a restriction.
const RUNS_CODE =
  /(^|[\\/])(\.(git|claude|codex|gemini|geminiignore|opencode)|\.mcp\.json|opencode\.jsonc?)($|[\\/])/i;

/** Where a write to `file` would land, through any links. Null if that cannot be told. */
function destination(file: string): string | null {
  try {
    if (lstatSync(file, { throwIfNoEntry: false })) return realpathSync(file);
    const folder = path.dirname(file) === file ? null : destination(path.dirname(file));
    return folder && path.join(folder, path.basename(file));
  } catch {
    return null;
  }
}

function isIn(folder: string, file: string): boolean {
  return isInside(destination(folder) ?? folder, file);
}

/** The answer that the launch gives to a call, or else what the user is to be asked. */
export function decide(call: ToolCallUpdate, launch: AgentLaunch, rules: string[]): Answer | Permission {
  // Gemini CLI asks even about the tools of Rolecall's own servers.
  const asked = call._meta?.['gemini-cli'] as { mcp?: { server_name: string } } | undefined;
  if (launch.mcpServers?.some(({ name }) => name === asked?.mcp?.server_name)) return { decision: 'allow' };
  if (launch.access) return { decision: 'deny', message: 'You may change nothing and run nothing here.' };
  const tool = toolName(call);
  if (tool === 'Bash') {
    const command = commandOf(call);
    return rules.some((rule) => allows(rule, command))
      ? { decision: 'allow' }
      : { kind: 'permission', tool, detail: command, rules: [exactRule(command)] };
  }

  const files = filesOf(call, launch.cwd);
  if (tool === 'Edit' && files.length > 0) {
    const targets = files.map(destination);
    if (targets.some((file) => file && launch.protectedPaths.some((folder) => isIn(folder, file))))
      return { decision: 'deny', message: 'That is Rolecall’s own set-up, which an agent may not change.' };
    const top = realpathSync(launch.worktree);
    if (targets.every((file) => file && isIn(top, file) && !RUNS_CODE.test(path.relative(top, file))))
      return { decision: 'allow' };
    return {
      kind: 'permission',
      tool,
      detail: targets.map((file, at) => file ?? files[at]).join('\n'),
      rules: [],
    };
  }

  const offered = tool === 'WebFetch' ? [tool] : [];
  if (offered.some((rule) => rules.includes(rule))) return { decision: 'allow' };
  const detail = [call.title, ...files, JSON.stringify(call.rawInput)].filter(Boolean).join('\n');
  return { kind: 'permission', tool, detail, rules: offered };
}

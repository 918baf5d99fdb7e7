import type { ProblemReport } from '../../../shared/problem.ts';
import { type AgentEvent, type AgentLaunch, OVER_BUDGET } from '../agent.ts';
import { hunksText } from '../hunks.ts';
import { describeLogin } from './login.ts';
import type { Block, Command, EditResult, Message, ResultMessage, ToolInput } from './messages.ts';
import { allowedBy, toAgentRequest } from './requests.ts';

export const LOGGED_OUT: ProblemReport = {
  message: 'Claude Code is not logged in, or its key was refused.',
  fix: 'Run “claude auth login” in a terminal, or set a valid ANTHROPIC_API_KEY, then resume the run.',
};
const UNREACHABLE: ProblemReport = {
  message: 'Claude Code could not reach its model.',
  fix: 'Check the network and any proxy or ANTHROPIC_BASE_URL setting, then resume the run.',
};

// Claude Code would retry for three minutes. That suits a connection that drops in the middle of
// the work, but not one that never worked.
const TRIES_WITHOUT_CONTACT = 3;

// Claude Code would retry a 401 for three minutes. A login can be refreshed by another process between
// attempts, so it gets about 30 seconds. A key in the environment cannot change, and gets about 4.
const MAX_LOGIN_REJECTIONS = 7;
const MAX_API_KEY_REJECTIONS = 4;

const COST_TOLERANCE_USD = 1e-9;

/** Built-in commands that need a terminal, are internal, or schedule work for after the run. */
const UNAVAILABLE_COMMAND =
  /^(__.*|workflow-launch-exec|loop|schedule|color|focus|doctor|reload-plugins|heapdump)$/;

const SUBJECT_FIELDS = [
  'command',
  'file_path',
  'notebook_path',
  'pattern',
  'url',
  'query',
  'description',
  'skill',
];

function subjectOf(input: ToolInput, worktree: string): string {
  const field = SUBJECT_FIELDS.find((name) => typeof input[name] === 'string');
  const subject = field ? (input[field] as string) : '';
  return field?.endsWith('_path') && subject.startsWith(worktree)
    ? subject.slice(worktree.length + 1)
    : subject;
}

function textOf(content: string | Block[] = ''): string {
  return typeof content === 'string'
    ? content
    : content.map((block) => (block.type === 'text' ? block.text : '')).join('\n');
}

function diffOf(edit: EditResult | string | undefined): string | undefined {
  if (typeof edit !== 'object') return undefined;
  if (edit?.type === 'create') return edit.content?.replace(/\n$/, '').replace(/^/gm, '+');
  return edit?.structuredPatch && hunksText(edit.structuredPatch);
}

/** Waiting does not resolve a billing error. `loggedOut` lets the next launch config take over. */
function createBillingFailure(detail: string): AgentEvent {
  return {
    type: 'failed',
    loggedOut: true,
    problem: {
      message: `Claude Code stopped with a billing error: ${detail}`,
      fix: 'Add credit or raise the spending limit at https://platform.claude.com/settings/billing, or unset ANTHROPIC_API_KEY to use a Claude subscription, then resume the run.',
    },
  };
}

function createCommandsEvent(commands: Command[]): AgentEvent {
  return {
    type: 'commands',
    commands: commands
      .filter(({ name, builtin }) => !(builtin && UNAVAILABLE_COMMAND.test(name)))
      .map(({ name, description, argumentHint }) => ({
        name,
        description,
        ...(argumentHint && { argumentHint }),
      })),
  };
}

function failureOf(
  { result, errors, subtype, api_error_status: status }: ResultMessage,
  limitResets: number | null,
): AgentEvent {
  const cause = result || errors?.join(' ') || subtype;
  if (status === 402) return createBillingFailure(cause);
  if (status === 429) return { type: 'limited', until: limitResets, gaveUp: true };
  if (cause.startsWith('No conversation found')) return { type: 'lost' };
  if (subtype === 'error_max_budget_usd') return { type: 'failed', problem: OVER_BUDGET };
  // Its own advice is to change a setting that Rolecall overrides.
  const [, noSandbox] = /^Sandbox required but unavailable: ([^·]*)/.exec(cause) ?? [];
  return {
    type: 'failed',
    problem: noSandbox
      ? {
          message: `Claude Code’s sandbox cannot start: ${noSandbox.trim()}`,
          fix: 'On Linux, install bubblewrap and socat, then resume the run. Or start again with other permissions.',
        }
      : {
          message: `Claude Code stopped with an error: ${cause}`,
          fix: 'Deal with that cause, then resume the run.',
        },
  };
}

/** Makes the function that turns each message of one Claude Code process into events. Unknown messages give none. */
export function eventReader({
  worktree,
  allow,
  spentUsd = 0,
}: AgentLaunch): (message: Message) => AgentEvent[] {
  let contacted = false;
  let limitResets: number | null = null;
  let rejectionCount = 0;
  let maxRejections = MAX_LOGIN_REJECTIONS;
  // `/clear` resets the total that Claude Code reports, in this process and in those that resume it.
  let clearedCostUsd: number | undefined;
  let totalCostUsd = spentUsd;

  const createCostEvents = (reportedUsd: number | undefined): AgentEvent[] => {
    if (!reportedUsd) return [];
    clearedCostUsd ??= reportedUsd < spentUsd - COST_TOLERANCE_USD ? spentUsd : 0;
    totalCostUsd = clearedCostUsd + reportedUsd;
    return [{ type: 'cost', costUsd: totalCostUsd }];
  };

  const fromSystem = (message: Message & { type: 'system' }): AgentEvent[] => {
    if (message.subtype === 'init') {
      if (message.apiKeySource === 'ANTHROPIC_API_KEY') maxRejections = MAX_API_KEY_REJECTIONS;
      return [{ type: 'started', conversation: message.session_id }];
    }
    if (message.subtype === 'commands_changed') return [createCommandsEvent(message.commands)];
    if (message.subtype === 'local_command_output') return [{ type: 'text', text: message.content }];
    if (message.subtype === 'compact_boundary')
      return [{ type: 'note', text: 'The conversation was compacted.' }];
    if (message.subtype === 'background_tasks_changed') {
      const tasks = message.tasks.filter(({ ambient }) => !ambient);
      return [
        { type: 'background', tasks: tasks.map(({ task_id: id, description }) => ({ id, description })) },
      ];
    }
    // A `result` is not the end: a subagent or a queued message may still lead to another turn.
    if (message.subtype === 'session_state_changed')
      return message.state === 'idle' ? [{ type: 'idle' }] : [];
    if (message.subtype !== 'api_retry') return [];
    const { error, error_status: status, attempt, max_retries: most } = message;
    // Parallel subagents each count their own attempts.
    rejectionCount = error === 'authentication_failed' ? Math.min(rejectionCount + 1, attempt) : 0;
    if (rejectionCount >= maxRejections) return [{ type: 'failed', problem: LOGGED_OUT, loggedOut: true }];
    if (error === 'billing_error' || status === 402)
      return [createBillingFailure(`the model answered ${status}.`)];
    if (error === 'rate_limit')
      return [{ type: 'limited', until: Date.now() + message.retry_delay_ms, gaveUp: false }];
    if (status === null && !contacted && attempt >= Math.min(most, TRIES_WITHOUT_CONTACT))
      return [{ type: 'failed', problem: UNREACHABLE }];
    const cause =
      status === null ? 'could not be reached' : `answered ${status} (${error.replaceAll('_', ' ')})`;
    return [{ type: 'note', text: `The model ${cause}. Trying again, ${attempt} of ${most}.` }];
  };

  const fromAssistant = (message: Message & { type: 'assistant' }): AgentEvent[] => {
    if (message.error === 'billing_error') return [createBillingFailure(textOf(message.message.content))];
    if (message.error)
      return message.error === 'authentication_failed'
        ? [{ type: 'failed', problem: LOGGED_OUT, loggedOut: true }]
        : [];
    // The output of a local slash command is an assistant message too.
    contacted ||= message.message.model !== '<synthetic>';
    return message.message.content.flatMap((block): AgentEvent[] => {
      if (block.type === 'tool_use' && block.name !== 'StructuredOutput')
        return [{ type: 'tool', id: block.id, tool: block.name, subject: subjectOf(block.input, worktree) }];
      return block.type === 'text' && !message.parent_tool_use_id ? [{ type: 'text', text: block.text }] : [];
    });
  };

  const fromUser = ({
    message: { content },
    tool_use_result: details,
  }: Message & { type: 'user' }): AgentEvent[] =>
    (typeof content === 'string' ? [] : content)
      .filter((block) => block.type === 'tool_result')
      .map((block) => {
        const diff = diffOf(details);
        const shown = diff ? { diff } : { output: textOf(block.content) };
        return {
          type: 'toolResult',
          id: block.tool_use_id,
          result: { state: block.is_error ? 'failed' : 'done', ...shown },
        };
      });

  return (message) => {
    switch (message.type) {
      case 'system':
        return fromSystem(message);
      case 'assistant':
        return fromAssistant(message);
      case 'user':
        return fromUser(message);
      case 'stream_event': {
        const text = message.event.delta?.text;
        return text && !message.parent_tool_use_id ? [{ type: 'delta', text }] : [];
      }
      case 'control_request':
        return message.request.subtype === 'can_use_tool'
          ? [
              {
                type: 'request',
                id: message.request_id,
                request: toAgentRequest(message.request),
                allowedBy: allowedBy(message.request, allow),
              },
            ]
          : [];
      case 'control_response': {
        const { commands, account } = message.response.response ?? {};
        const description = account && describeLogin(account);
        return [
          ...(commands ? [createCommandsEvent(commands)] : []),
          ...(description ? [{ type: 'login' as const, description }] : []),
        ];
      }
      case 'conversation_reset':
        clearedCostUsd = totalCostUsd;
        return [{ type: 'note', text: 'The conversation was cleared.' }];
      case 'rate_limit_event': {
        const { status, resetsAt } = message.rate_limit_info;
        limitResets = status === 'rejected' && resetsAt ? resetsAt * 1000 : null;
        return [];
      }
      case 'control_cancel_request':
        return [{ type: 'withdrawn', id: message.request_id }];
      case 'result': {
        const cost = createCostEvents(message.total_cost_usd);
        if (message.structured_output !== undefined)
          return [...cost, { type: 'answer', value: message.structured_output }];
        // A failure can have the subtype `success`.
        return message.is_error ? [...cost, failureOf(message, limitResets)] : cost;
      }
      default:
        return [];
    }
  };
}

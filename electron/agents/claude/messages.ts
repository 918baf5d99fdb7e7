// The parts of Claude Code's stream-json output that Rolecall reads.

export type ToolInput = Record<string, unknown>;

export type Block =
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input: ToolInput }
  | { type: 'tool_result'; tool_use_id: string; content?: string | Block[]; is_error?: boolean };

export interface EditResult {
  type?: string;
  content?: string;
  structuredPatch?: {
    oldStart: number;
    oldLines: number;
    newStart: number;
    newLines: number;
    lines: string[];
  }[];
}

export interface Suggestion {
  type: string;
  behavior?: string;
  rules?: { toolName: string; ruleContent?: string }[];
}

export interface ToolRequest {
  subtype: string;
  tool_name: string;
  input: ToolInput;
  blocked_path?: string;
  decision_reason?: string;
  decision_reason_type?: string;
  permission_suggestions?: Suggestion[];
}

/** A message for a server that Rolecall serves itself. */
export interface ServerRequest {
  subtype: 'mcp_message';
  server_name: string;
  message: object;
}

/** A call of the one hook that Rolecall registers, `WorktreeCreate`. */
export interface HookRequest {
  subtype: 'hook_callback';
}

export interface Account {
  subscriptionType?: string;
  tokenSource?: string;
  apiKeySource?: string;
  apiProvider?: string;
}

export interface Command {
  name: string;
  description: string;
  argumentHint?: string;
  builtin?: boolean;
}

export interface ResultMessage {
  type: 'result';
  subtype: string;
  is_error: boolean;
  result?: string;
  errors?: string[];
  api_error_status?: number | null;
  total_cost_usd?: number;
  structured_output?: unknown;
}

export type Message =
  | { type: 'system'; subtype: 'init'; session_id: string; apiKeySource?: string }
  | { type: 'system'; subtype: 'commands_changed'; commands: Command[] }
  | { type: 'system'; subtype: 'local_command_output'; content: string }
  | { type: 'system'; subtype: 'compact_boundary' }
  | {
      type: 'system';
      subtype: 'background_tasks_changed';
      tasks: { task_id: string; description: string; ambient?: boolean }[];
    }
  | { type: 'conversation_reset' }
  | { type: 'control_response'; response: { response?: { commands?: Command[]; account?: Account } } }
  | { type: 'command_lifecycle'; command_uuid: string; state: string }
  | { type: 'rate_limit_event'; rate_limit_info: { status: string; resetsAt?: number } }
  | { type: 'system'; subtype: 'session_state_changed'; state: string }
  | {
      type: 'system';
      subtype: 'api_retry';
      error: string;
      error_status: number | null;
      attempt: number;
      max_retries: number;
      retry_delay_ms: number;
    }
  | {
      type: 'stream_event';
      parent_tool_use_id: string | null;
      event: { delta?: { type?: string; text?: string } };
    }
  | {
      type: 'assistant';
      parent_tool_use_id: string | null;
      error?: string;
      message: { model?: string; content: Block[] };
    }
  | {
      type: 'user';
      uuid?: string;
      isReplay?: boolean;
      message: { content: string | Block[] };
      tool_use_result?: EditResult | string;
    }
  | { type: 'control_request'; request_id: string; request: ToolRequest }
  | { type: 'control_cancel_request'; request_id: string }
  | ResultMessage;

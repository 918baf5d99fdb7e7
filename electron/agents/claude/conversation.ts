import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { Problem, report } from '../../../shared/problem.ts';
import type { AgentEvent, AgentLaunch, AgentMessage, Conversation, Program } from '../agent.ts';
import { startProcess } from '../agent-process.ts';
import { eventReader } from './events.ts';
import { prepareLaunch } from './launch.ts';
import type { HookRequest, Message, ServerRequest, ToolRequest } from './messages.ts';
import { toResponse } from './requests.ts';

function parseMessage(line: string): Message | null {
  try {
    return JSON.parse(line) as Message | null;
  } catch {
    // A wrapper script or version manager may print lines of its own.
    return null;
  }
}

function toContent({ text, images }: AgentMessage): object[] {
  const blocks = images.map(({ mediaType, bytes }) => ({
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data: Buffer.from(bytes).toString('base64') },
  }));
  return [...blocks, { type: 'text', text }];
}

/** The id of the message that Claude Code says it has taken in, if this says so. */
function heardId(message: Message): string | undefined {
  if (message.type === 'command_lifecycle')
    return message.state === 'queued' ? undefined : message.command_uuid;
  return message.type === 'user' && message.isReplay ? message.uuid : undefined;
}

const isForServer = (request: { subtype: string }): request is ServerRequest =>
  request.subtype === 'mcp_message';

const isHookRequest = (request: { subtype: string }): request is HookRequest =>
  request.subtype === 'hook_callback';

/** Its messages are taken on trust, so one of the wrong shape shows as a TypeError. */
async function* understood(events: AsyncGenerator<AgentEvent>): AsyncGenerator<AgentEvent> {
  try {
    yield* events;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Problem(
      `Claude Code sent a message that Rolecall cannot read (${error.message}).`,
      'Update Claude Code and Rolecall, then resume the run.',
    );
  }
}

/** Starts Claude Code and talks to it in stream-json. */
export async function startConversation(program: Program, launch: AgentLaunch): Promise<Conversation> {
  const { args, env, copyNestedFiles } = await prepareLaunch(launch);
  const started = startProcess(program.command, [...program.args, ...args], launch.cwd, env);
  const { child } = started;
  const reader = createInterface({ input: child.stdout });
  const lines = reader[Symbol.asyncIterator]();
  const requests = new Map<string, ToolRequest>();
  const unheard = new Map<string | undefined, number>();
  let closing: Promise<void> | undefined;
  let idle = false;
  const write = (message: object): void =>
    void (child.stdin.writable && child.stdin.write(`${JSON.stringify(message)}\n`));
  void child.then(() => reader.close());

  const writeResponse = (request_id: string, response: object): void =>
    write({ type: 'control_response', response: { subtype: 'success', request_id, response } });

  // The response lists the slash commands and the account. Unlike a hook in the settings, a callback also
  // runs under `disableAllHooks`.
  write({
    type: 'control_request',
    request_id: randomUUID(),
    request: { subtype: 'initialize', hooks: { WorktreeCreate: [{ hookCallbackIds: ['worktree'] }] } },
  });

  // They load while Claude Code does.
  const relays = new Map(launch.mcpServers?.map(({ name, connect }) => [name, connect?.()]));
  void Promise.allSettled([...relays.values()].map(async (relay) => relay));

  async function relay(request_id: string, { server_name, message }: ServerRequest): Promise<void> {
    try {
      // Claude Code waits for a response even to a notification.
      const mcp_response = (await (await relays.get(server_name))!(message)) ?? {
        jsonrpc: '2.0',
        id: 0,
        result: {},
      };
      writeResponse(request_id, { mcp_response });
    } catch (error) {
      write({
        type: 'control_response',
        response: { subtype: 'error', request_id, error: report(error).message },
      });
    }
  }

  async function* events(): AsyncGenerator<AgentEvent> {
    const read = eventReader(launch);
    for await (const line of lines) {
      const message = parseMessage(line);
      if (!message) continue;
      if (message.type === 'control_request' && isForServer(message.request)) {
        void relay(message.request_id, message.request);
        continue;
      }
      if (message.type === 'control_request' && isHookRequest(message.request)) {
        // A subagent with `isolation: "worktree"` would otherwise get a worktree and a branch in the user's checkout.
        const hookSpecificOutput = { hookEventName: 'WorktreeCreate', worktreePath: launch.worktree };
        writeResponse(message.request_id, { hookSpecificOutput });
        continue;
      }
      if (message.type === 'control_request') requests.set(message.request_id, message.request);
      const id = unheard.get(heardId(message));
      if (id !== undefined && !closing && unheard.delete(heardId(message))) yield { type: 'heard', id };
      for (const event of read(message)) {
        // A message that crossed with this event means that there is more to come.
        if (event.type === 'idle' && !(idle = unheard.size === 0)) continue;
        yield event;
      }
    }
    if (!closing) throw await started.earlyExit('Claude Code');
  }

  async function close(): Promise<void> {
    // Unlike a signal, an interrupt has it report what it has spent.
    if (!idle)
      write({
        type: 'control_request',
        request_id: randomUUID(),
        request: { subtype: 'interrupt', cancel_queued: true },
      });
    await started.end();
  }

  try {
    await copyNestedFiles();
  } catch (error) {
    await started.end();
    throw error;
  }

  return {
    events: understood(events()),
    send(id, message) {
      const uuid = randomUUID();
      unheard.set(uuid, id);
      idle = false;
      // With `client_composed`, `@/path` pulls in no file and a leading `/` runs no command.
      write({
        type: 'user',
        uuid,
        message: { role: 'user', content: toContent(message) },
        client_composed: !message.isSlashCommand,
      });
    },
    answer(id, answer) {
      const request = requests.get(id);
      requests.delete(id);
      if (request) writeResponse(id, toResponse(request, answer));
    },
    close: () => (closing ??= close()),
  };
}

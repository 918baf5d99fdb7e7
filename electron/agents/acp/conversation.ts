import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { PassThrough, Readable, Writable } from 'node:stream';
import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  client,
  type ClientContext,
  type ContentBlock,
  ndJsonStream,
  type PromptResponse,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
} from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { Answer } from '../../../shared/transcript.ts';
import {
  type AgentEvent,
  type AgentLaunch,
  type AgentMessage,
  type Conversation,
  DENIED,
  OVER_BUDGET,
} from '../agent.ts';
import { type AgentProcess, EXIT_GRACE_MS, startProcess } from '../agent-process.ts';
import type { AuthStatus, Dialect, Start } from './dialect.ts';
import { addErrorDetail, classifyRetriedError, failureOf } from './failures.ts';
import { decide } from './permissions.ts';
import { answerIn, toPrompt } from './prompt.ts';
import { chooseModel, openSession, type Session } from './session.ts';
import { SlashCommandRegistry } from './slash-commands.ts';
import { subjectOf } from './tool-calls.ts';
import { Updates } from './updates.ts';

const CANCELLED: RequestPermissionResponse = { outcome: { outcome: 'cancelled' } };
// The process has a limit of its own, whose message names the cause.
const UNLIMITED = { maxMessageBytes: Number.MAX_SAFE_INTEGER };
/** How long a message waits for the agent's list of commands, which the protocol makes optional. */
const COMMAND_LIST_TIMEOUT_MS = 10_000;
const AUTH_STATUS_UPDATE = z.object({
  authStatus: z.object({ kind: z.string(), label: z.string(), detail: z.string().optional() }),
});
const CUT_SHORT: Record<string, string> = {
  max_tokens: 'it ran out of tokens.',
  max_turn_requests: 'it reached its limit on steps, or found itself in a loop.',
  refusal: 'its model refused to go on.',
  cancelled: 'it cancelled its own turn.',
};

/** One agent process, spoken to in the Agent Client Protocol. The protocol takes one prompt at a time, so messages queue. */
export class AcpConversation implements Conversation {
  readonly events = this.#events();
  readonly #dialect: Dialect;
  readonly #launch: AgentLaunch;
  readonly #start: Start;
  readonly #process: AgentProcess;
  readonly #updates: Updates;
  readonly #rules: string[];
  readonly #commands: SlashCommandRegistry;
  readonly #commandsListed = Promise.withResolvers<void>();
  readonly #out = new PassThrough({ objectMode: true });
  readonly #queue: (AgentMessage & { id?: number })[] = [];
  readonly #requests = new Map<string, (answer: Answer | null) => void>();
  /** Resolves once the agent has nothing more to say. */
  readonly #over: Promise<void>;
  #turn?: { cancel: () => void; cancelled: boolean; done: Promise<unknown> };
  #session?: Session;
  #authStatus?: AuthStatus;
  #login?: string;
  #wake?: () => void;
  #closing?: Promise<void>;

  constructor(dialect: Dialect, args: string[], launch: AgentLaunch, start: Start) {
    this.#dialect = dialect;
    this.#launch = launch;
    this.#start = start;
    this.#commands = new SlashCommandRegistry(start.commands);
    this.#rules = [...launch.allow];
    this.#updates = new Updates(launch, (event) => this.#emit(event));
    this.#process = startProcess(dialect.command, [...args, ...(start.args ?? [])], launch.cwd, {
      ...launch.env,
      ...start.env,
    });
    const { child } = this.#process;
    createInterface({ input: child.stderr }).on('line', (line) =>
      this.#handleRetriedError(dialect.retryInLog?.exec(line)?.[1]),
    );
    const connection = client({ name: 'rolecall' })
      .onRequest('session/request_permission', ({ params }) => this.#permit(params))
      .onNotification('session/update', ({ params }) => this.#handleUpdate(params.update))
      .onNotification('_auth/status_update', AUTH_STATUS_UPDATE, ({ params }) => {
        this.#authStatus = params.authStatus;
        this.#emitLogin();
      })
      .connect(ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout), UNLIMITED));
    this.#converse(connection.agent, start).catch((error: unknown) => {
      if (!this.#closing && !connection.signal.aborted) this.#emit(failureOf(error, dialect));
    });
    this.#over = Promise.race([child, connection.closed]).then(async () => {
      await nextTick();
      connection.close();
      this.#out.end();
    });
  }

  send(id: number, message: AgentMessage): void {
    this.#queue.push({ ...message, id });
    if (this.#turn)
      this.#emit({ type: 'note', text: `${this.#dialect.name} gets your message when its turn ends.` });
    this.#wake?.();
  }

  answer(requestId: string, answer: Answer): void {
    this.#requests.get(requestId)?.(answer);
    this.#requests.delete(requestId);
  }

  close(): Promise<void> {
    return (this.#closing ??= (async () => {
      // A cancelled turn is saved for a resume, and reports what it has used.
      this.#cancelTurn();
      await Promise.race([this.#turn?.done, sleep(EXIT_GRACE_MS, null, { ref: false })]);
      await this.#process.end();
      await this.#over;
    })());
  }

  async *#events(): AsyncGenerator<AgentEvent> {
    yield* this.#out as AsyncIterable<AgentEvent>;
    if (this.#closing) return;
    await this.#process.end();
    throw await this.#process.earlyExit(this.#dialect.name);
  }

  #emit(event: AgentEvent): void {
    if (this.#out.writable) this.#out.write(event);
    if (event.type === 'tool') this.#failIfOverBudget();
  }

  #handleUpdate(update: SessionUpdate): void {
    if (update.sessionUpdate === 'available_commands_update') {
      this.#commands.setAgentCommands(update.availableCommands);
      this.#commandsListed.resolve();
      this.#emit({ type: 'commands', commands: this.#commands.listCommands() });
    }
    // Outside a turn, updates replay a history that the transcript already has.
    if (!this.#turn) return;
    this.#updates.read(update);
    if (update.sessionUpdate === 'agent_thought_chunk' && update.content.type === 'text')
      void this.#start.readRetriedError?.(update.content.text).then((text) => this.#handleRetriedError(text));
  }

  #handleRetriedError(errorText: string | undefined): void {
    const event = this.#turn && errorText && classifyRetriedError(errorText, this.#dialect);
    if (event) this.#emit(event);
  }

  #emitLogin(): void {
    if (!this.#session) return;
    const modelOption = this.#session.options.find(({ category }) => category === 'model');
    const model = this.#launch.model ?? modelOption?.currentValue.toString();
    const description = this.#start.describeLogin?.({ model, authStatus: this.#authStatus });
    if (!description || description === this.#login) return;
    this.#login = description;
    this.#emit({ type: 'login', description });
  }

  /** The system prompt, unless the agent was started with it. */
  #getSystemPrompt(): string {
    const { hasSystemPrompt, instructions } = this.#start;
    return hasSystemPrompt ? '' : [this.#launch.systemPrompt, instructions].filter(Boolean).join('\n\n');
  }

  /** Called only when there is more to do, so that work which is finished does not fail. */
  #failIfOverBudget(): boolean {
    const { budgetUsd, spentUsd = 0 } = this.#launch;
    const over = budgetUsd !== null && this.#updates.costUsd - spentUsd >= budgetUsd;
    if (over) this.#emit({ type: 'failed', problem: OVER_BUDGET });
    return over;
  }

  async #converse(agent: ClientContext, start: Start): Promise<void> {
    const { model } = this.#launch;
    if (start.note) this.#emit({ type: 'note', text: start.note });
    const session = await openSession(agent, this.#launch, this.#getSystemPrompt());
    if (!session) return this.#emit({ type: 'lost' });
    if (model && !(await chooseModel(agent, session, model)) && !start.hasModel)
      throw new Error(`it offers no choice of model, so name ${model} in the config’s arguments instead.`);
    this.#emit({ type: 'started', conversation: session.sessionId });
    this.#session = session;
    this.#emitLogin();
    await nextTick();
    while (!this.#closing) {
      if (this.#queue.length === 0) await new Promise<void>((resolve) => (this.#wake = resolve));
      else if (this.#failIfOverBudget()) return;
      else await this.#takeTurn(agent, session);
    }
  }

  /** Dequeues one slash command, or all the messages before the next one, as a prompt. */
  #dequeuePrompt(session: Session): { prompt: ContentBlock[]; isNativeCommand: boolean } {
    const commandIndex = this.#queue.findIndex(({ isSlashCommand }) => isSlashCommand);
    const messages = this.#queue
      .splice(0, commandIndex < 0 ? Infinity : commandIndex || 1)
      .map((message) =>
        message.isSlashCommand
          ? message
          : { ...message, text: this.#commands.escapeSkillMentions(message.text) },
      );
    for (const { id } of messages) if (id !== undefined) this.#emit({ type: 'heard', id });
    const { name } = this.#dialect;
    if (commandIndex === 0) {
      const { type, text } = this.#commands.resolveCommand(messages[0]!.text);
      if (type === 'native') {
        // The command may compact the conversation, and with it a system prompt that was sent as a message.
        if (!session.keepsSystemPrompt) session.preface = this.#getSystemPrompt();
        return { prompt: [{ type: 'text', text }], isNativeCommand: true };
      }
      if (type === 'unknown')
        this.#emit({
          type: 'note',
          text: `${name} offers no command ${text.trim().split(/\s/)[0]}, so the message was sent as text.`,
        });
      messages[0] = { ...messages[0]!, text };
    }
    const prompt = toPrompt(messages, { ...session, schema: this.#launch.answerSchema });
    session.preface = '';
    if (!session.takesImages && messages.some(({ images }) => images.length > 0))
      this.#emit({ type: 'note', text: `${name} takes no images, so it got only the text.` });
    return { prompt, isNativeCommand: false };
  }

  async #takeTurn(agent: ClientContext, session: Session): Promise<void> {
    const { sessionId } = session;
    const needsCommandList = this.#queue.some(
      ({ isSlashCommand, text }) =>
        isSlashCommand || (this.#dialect.loadsMentionedSkills && /\$\w/.test(text)),
    );
    if (needsCommandList)
      await Promise.race([
        this.#commandsListed.promise,
        sleep(COMMAND_LIST_TIMEOUT_MS, null, { ref: false }),
      ]);
    if (this.#closing) return;
    const { prompt, isNativeCommand } = this.#dequeuePrompt(session);
    const response = agent.request('session/prompt', { sessionId, prompt });
    const turn = (this.#turn = {
      cancel: () => void agent.notify('session/cancel', { sessionId }).catch(() => {}),
      cancelled: false,
      // The updates that came before the response are still being handed over.
      done: response.catch(() => {}).then(() => nextTick()),
    });
    await turn.done;
    this.#turn = undefined;
    this.#withdraw();
    const reply = this.#updates.endTurn();
    const failureText = this.#dialect.failsInText && !reply.hasId ? reply.text.trim() : '';
    const { stopReason, usage }: PromptResponse & { usage?: { totalTokens: number } } = await response.catch(
      (error: unknown) => {
        throw failureText ? addErrorDetail(error, failureText) : error;
      },
    );
    if (usage?.totalTokens && this.#updates.costUsd === 0)
      this.#emit({ type: 'usage', tokens: usage.totalTokens });
    if (turn.cancelled) return;
    if (stopReason !== 'end_turn') throw new Error(CUT_SHORT[stopReason] ?? stopReason);
    // The output of a command such as /status has no message id either.
    if (failureText && !isNativeCommand) throw new Error(failureText);
    if (this.#queue.length > 0) return;
    if (this.#launch.answerSchema) this.#emit({ type: 'answer', value: answerIn(reply.text) });
    this.#emit({ type: 'idle' });
  }

  async #permit({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    await nextTick();
    if (!this.#turn || this.#turn.cancelled || this.#failIfOverBudget()) return CANCELLED;
    const call = this.#updates.asked(toolCall);
    const verdict = decide(call, this.#launch, this.#rules);
    const answer = await new Promise<Answer | null>((resolve) => {
      if ('decision' in verdict) return resolve(verdict);
      const id = randomUUID();
      this.#requests.set(id, resolve);
      const allowedBy = (rules: string[]): boolean =>
        verdict.rules.length > 0 &&
        isDeepStrictEqual(decide(call, this.#launch, rules), { decision: 'allow' });
      this.#emit({ type: 'request', id, request: verdict, allowedBy });
    });
    if (!answer) return CANCELLED;
    if (answer.decision === 'always' && 'rules' in verdict) this.#rules.push(...verdict.rules);
    if (answer.decision === 'deny') {
      // A refusal carries no reason, and some agents end their turn on it as if they were done. So
      // the turn is always ended here, and the next one begins with the reason.
      const reason = answer.message || DENIED;
      const text = `This was not allowed: ${subjectOf(call, this.#launch)}\n\n${reason}\n\nGo on with the task as far as you can.`;
      this.#queue.unshift({ text, images: [] });
      this.#cancelTurn();
      return CANCELLED;
    }
    // Never the agent's own "always", which it may write into its settings.
    const option = options.find(({ kind }) => kind === 'allow_once');
    return option ? { outcome: { outcome: 'selected', optionId: option.optionId } } : CANCELLED;
  }

  #cancelTurn(): void {
    if (!this.#turn || this.#turn.cancelled) return;
    this.#turn.cancelled = true;
    this.#turn.cancel();
    this.#withdraw();
  }

  #withdraw(): void {
    for (const [id, resolve] of this.#requests) {
      resolve(null);
      this.#emit({ type: 'withdrawn', id });
    }
    this.#requests.clear();
  }
}

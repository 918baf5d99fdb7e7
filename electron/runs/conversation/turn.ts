import { type ProblemReport, report } from '../../../shared/problem.ts';
import type { AgentEvent, Conversation } from '../../agents/agent.ts';
import type { Message } from '../orders.ts';
import type { Job } from '../parts.ts';
import { CARRY_ON } from '../start/prompt.ts';
import { BackgroundWait } from './background-wait.ts';
import { type SilenceWatch, watchSilence } from './silence.ts';
import { saveSlashCommands } from './slash-commands.ts';

/** Why the agent's process ended. `again` means that it is to be started afresh, as for a new persona. */
export type TurnEnd =
  /** `backgroundTimeout` names the background tasks that were stopped. */
  | { type: 'done'; backgroundTimeout?: string }
  | { type: 'again' | 'lost' }
  | { type: 'limited'; until: number | null }
  | { type: 'failed'; problem: ProblemReport; loggedOut?: boolean };

const OPENING = 0;
const USERS_TURN = 'turn';

export interface TurnOptions {
  /** The slug of the persona that the agent was started with. */
  persona: string;
  /** Whether to wait for the user when the agent is done. */
  pairing: boolean;
  maxSilentMinutes: number | null;
  maxBackgroundMinutes: number;
  /** Whether another config can take over, so that a rate limit is not waited out. */
  hasStandIn: boolean;
  onPaused: (paused: boolean) => void;
}

/** One agent process at work: it gets the run's messages, and what it does goes into the transcript. */
export class Turn {
  readonly #job: Job;
  readonly #conversation: Conversation;
  readonly #options: TurnOptions;
  readonly #background: BackgroundWait;
  readonly #sent = new Set<number>();
  #heard: number[] = [];
  #sending: Promise<unknown> = Promise.resolve();
  #savingCommands: Promise<void> = Promise.resolve();
  #unsent = 0;
  #conversationId: string | null = null;
  #paused = false;
  #silence?: SilenceWatch;
  #end?: TurnEnd;

  constructor(job: Job, conversation: Conversation, options: TurnOptions) {
    this.#job = job;
    this.#conversation = conversation;
    this.#options = options;
    this.#background = new BackgroundWait({
      timeoutMinutes: options.maxBackgroundMinutes,
      writeNote: (text) => this.#note(text),
      onTimeout: (backgroundTimeout) => void this.finish({ type: 'done', backgroundTimeout }),
    });
  }

  /** Resolves once the process has gone. */
  async take(): Promise<TurnEnd> {
    const { store, orders, runId, recorder, requests } = this.#job;
    const { conversation, prompt } = store.launch(runId);
    if (!conversation) this.#send({ id: OPENING, text: prompt.message, images: prompt.images });
    else if (orders.messages(runId).length === 0) this.#send({ id: OPENING, text: CARRY_ON, images: [] });
    this.notice();
    this.#silence = watchSilence(this.#options.maxSilentMinutes, {
      excused: () => requests.waiting || this.#paused || this.#background.isActive,
      note: (text) => this.#note(text),
      fail: (problem) => void this.finish({ type: 'failed', problem }),
    });
    try {
      for await (const event of this.#conversation.events) {
        this.#handle(event);
        this.#silence.broken();
      }
    } finally {
      await this.finish({ type: 'done' });
      this.#silence.stop();
      this.#background.cancel();
      recorder.finishText();
      requests.withdraw();
      await this.#savingCommands;
    }
    return this.#end!;
  }

  /** Looks for new messages and for a change of persona. */
  notice(): void {
    const { store, orders, runId, requests } = this.#job;
    if (this.#end) return;
    if (store.get(runId).persona !== this.#options.persona) return void this.finish({ type: 'again' });
    for (const message of orders.messages(runId).filter(({ id }) => !this.#sent.has(id))) {
      requests.withdraw(USERS_TURN);
      this.#send(message);
    }
  }

  /** Ends the process. The first reason given stands. */
  finish(end: TurnEnd): Promise<void> {
    this.#end ??= end;
    return this.#conversation.close();
  }

  #fail(error: unknown): Promise<void> {
    return this.finish({ type: 'failed', problem: report(error) });
  }

  #send({ id, text, images, isSlashCommand }: Omit<Message, 'type'>): void {
    this.#background.cancel();
    this.#sent.add(id);
    this.#unsent++;
    this.#sending = this.#sending
      .then(() => Promise.all(images.map((name) => this.#job.attachments.read(name))))
      .then((read) => this.#conversation.send(id, { text, images: read, isSlashCommand }))
      .catch((error: unknown) => this.#fail(error))
      .finally(() => this.#unsent--);
  }

  #note(text: string): void {
    try {
      this.#job.recorder.note(text);
    } catch (error) {
      void this.#fail(error);
    }
  }

  #handle(event: AgentEvent): void {
    const { store, runId, requests, recorder } = this.#job;
    switch (event.type) {
      case 'started':
        this.#conversationId = event.conversation;
        return;
      case 'heard':
        return void this.#heard.push(event.id);
      case 'request':
        return void requests
          .ask(event.request, event.id, event.allowedBy)
          .then((answer) => {
            this.#conversation.answer(event.id, answer);
            this.#silence?.broken();
          })
          .catch((error: unknown) => this.#fail(error));
      case 'withdrawn':
        return requests.withdraw(event.id);
      case 'cost':
        return void store.update(runId, { costUsd: store.launch(runId).earlierCostUsd + event.costUsd });
      case 'usage':
        return void store.update(runId, { tokens: store.get(runId).tokens + event.tokens });
      case 'limited':
        if (event.gaveUp || this.#options.hasStandIn)
          return void this.finish({ type: 'limited', until: event.until });
        if (!this.#paused)
          recorder.note('The model’s rate limit was reached. The agent waits, and tries again by itself.');
        return this.#pause(true);
      case 'failed':
      case 'lost':
        return void this.finish(event);
      case 'idle':
        return this.#end ? undefined : this.#rest();
      case 'answer':
        return;
      case 'commands':
        this.#savingCommands = this.#savingCommands
          .then(() => saveSlashCommands(this.#job, runId, event.commands))
          .catch((error: unknown) =>
            this.#note(`Could not store the slash commands for completion: ${report(error).message}`),
          );
        return;
      case 'login':
        if (store.get(runId).login !== event.description) store.update(runId, { login: event.description });
        return;
      case 'background':
        this.#background.tasks = event.tasks;
        return;
      case 'note':
        return recorder.record(event);
      default:
        this.#acted();
        this.#background.cancel();
        return recorder.record(event);
    }
  }

  #pause(paused: boolean): void {
    if (this.#paused !== paused) this.#options.onPaused(paused);
    this.#paused = paused;
  }

  /** From here on the conversation can be resumed, and the messages that it has heard are in it. */
  #acted(): void {
    const { store, orders, runId } = this.#job;
    this.#pause(false);
    if (this.#conversationId) store.updateLaunch(runId, { conversation: this.#conversationId });
    this.#conversationId = null;
    orders.drop(this.#heard.splice(0));
  }

  #rest(): void {
    this.#acted();
    this.notice();
    if (this.#unsent > 0 || this.#end) return;
    if (!this.#options.pairing) {
      if (!this.#background.start()) void this.finish({ type: 'done' });
      return;
    }
    this.#job.requests.withdraw(USERS_TURN);
    void this.#job.requests
      .ask({ kind: 'turn' }, USERS_TURN)
      .then(({ decision }) => (decision === 'deny' ? undefined : this.finish({ type: 'done' })))
      .catch((error: unknown) => this.#fail(error));
  }
}

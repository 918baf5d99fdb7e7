import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Persona } from '../../../shared/persona.ts';
import { Problem, type ProblemReport, report } from '../../../shared/problem.ts';
import type { LiveStatus } from '../../../shared/run.ts';
import { CODE } from '../../../shared/stage.ts';
import { OVER_BUDGET, RATE_LIMITED, Unavailable } from '../../agents/agent.ts';
import type { Candidate } from '../../agents/agents.ts';
import { configured, type Lineup, type Ready } from '../../agents/lineup.ts';
import { serversForRun } from '../../mcp/for-run.ts';
import { codingLineup } from '../start/casting.ts';
import { promptFor } from '../start/draft.ts';
import type { Job, Limits } from '../parts.ts';
import { Turn, type TurnEnd } from './turn.ts';
import { allowedRules, isTrusted, type Workplace } from '../workplace/workplace.ts';

const FIRST_PAUSE_MS = 60_000;
const LONGEST_PAUSE_MS = 15 * 60_000;
const MOST_PAUSES = 30;

export interface Surroundings {
  workplace: () => Promise<Workplace>;
  enter: (status: LiveStatus) => void;
}

/** An agent that refuses to start ends its turn as a logged-out one does, so that the next config takes over. */
function refusal(error: unknown): TurnEnd {
  if (!(error instanceof Unavailable)) throw error;
  return { type: 'failed', problem: report(error), loggedOut: true };
}

/** The agent that writes a live run's code, through rate limits, changes of persona and changes of config. */
export class Coder {
  /** The agent's process, while there is one. */
  turn?: Turn;
  /** Names the background tasks that were stopped at the end of the last turn, if any were. */
  backgroundTimeout?: string;
  readonly #job: Job;
  readonly #surroundings: Surroundings;
  readonly #costAtStart: number;
  #lineup?: Lineup<Persona>;
  /** The run's persona when the config was picked. */
  #castAs?: string;
  #pause?: AbortController;

  constructor(job: Job, surroundings: Surroundings) {
    this.#job = job;
    this.#surroundings = surroundings;
    this.#costAtStart = job.store.get(job.runId).costUsd ?? 0;
  }

  /** Ends the wait for a rate limit. */
  wake(): void {
    this.#pause?.abort();
  }

  /** Has the agent work until it is done. */
  async work(limits: Limits): Promise<void> {
    const { recorder, signal } = this.#job;
    let ready = await this.#pick();
    for (let pauses = 0; ;) {
      const end = await this.#takeTurn(ready, limits).catch(refusal);
      signal.throwIfAborted();
      if (end.type === 'done') {
        this.backgroundTimeout = end.backgroundTimeout;
        if (end.backgroundTimeout) recorder.note(end.backgroundTimeout);
        return;
      }
      const next = await this.#standIn(ready, end);
      if (next) {
        ready = next;
        continue;
      }
      if (end.type === 'failed') throw Problem.from(end.problem);
      if (end.type === 'limited') await this.#waitOutLimit(end.until, pauses++);
      if (end.type === 'lost') {
        recorder.note(
          'The agent no longer has the earlier conversation, so it reads the issue again. Its files are as it left them.',
        );
        this.#forgetConversation();
      }
      ready = await this.#pick();
    }
  }

  /** The first config that can start, as the configs are now. */
  async #pick(): Promise<Ready<Persona>> {
    const { store, runId, recorder } = this.#job;
    const [{ persona, agent }, { request, conversation, handedOver }] = [
      store.get(runId),
      store.launch(runId),
    ];
    this.#castAs = persona;
    // Once work has begun, the persona stays whatever routing now says, and the config that has the conversation comes first.
    const settled = conversation || handedOver ? { ...request, persona } : request;
    const tell = (text: string, { used }: Candidate): void => {
      if (used.configId !== store.get(runId).agent.configId) recorder.note(text);
    };
    this.#lineup = await codingLineup(this.#job, settled, tell, conversation ? agent.configId : undefined);
    return this.#lineup.first();
  }

  /** Another config, if this one is logged out or rate-limited. Unless the user lined them up, a rate limit is waited out instead. */
  async #standIn(ready: Ready<Persona>, end: TurnEnd): Promise<Ready<Persona> | null> {
    let why: ProblemReport | undefined;
    if (end.type === 'failed' && end.loggedOut) why = end.problem;
    if (end.type === 'limited' && !ready.automatic) why = RATE_LIMITED;
    return why ? this.#lineup!.after(ready, why) : null;
  }

  #forgetConversation(): void {
    const { store, runId } = this.#job;
    if (!store.launch(runId).conversation) return;
    store.updateLaunch(runId, {
      conversation: null,
      inherited: true,
      handedOver: true,
      outdated: true,
      earlierCostUsd: store.get(runId).costUsd ?? 0,
    });
  }

  /** Brings the run's record and prompt in line with the config that is about to work, unless the persona has been switched since. */
  async #takeOn(ready: Ready<Persona>): Promise<boolean> {
    const { store, runId, recorder } = this.#job;
    const run = store.get(runId);
    const another = run.agent.configId !== ready.used.configId || run.agent.harness !== ready.used.harness;
    if (another) {
      this.#forgetConversation();
      store.update(runId, { login: undefined });
      for (const caveat of ready.caveats) recorder.note(caveat);
    }
    const launch = store.launch(runId);
    const recast = run.persona !== ready.persona.slug || launch.access !== ready.persona.access;
    if (launch.outdated || recast || !isDeepStrictEqual(run.agent, ready.used)) {
      const { prompt, blocked } = await promptFor(this.#job, launch.request, ready, {
        reports: launch.reports,
        said: launch.handedOver ? this.#job.transcripts.said(runId) : null,
      });
      if (this.#switched()) return false;
      if (launch.conversation) for (const text of blocked) recorder.note(text);
      this.#castAs = ready.persona.slug;
      // A conversation that goes on has had its first message.
      store.updateLaunch(runId, {
        config: ready.config,
        access: ready.persona.access,
        outdated: false,
        prompt: launch.conversation ? { ...launch.prompt, system: prompt.system } : prompt,
      });
      store.update(runId, {
        agent: ready.used,
        persona: ready.persona.slug,
        executionMode: ready.persona.executionMode,
      });
    }
    store.recordLaunch(runId, {
      stage: CODE,
      agent: ready.used,
      persona: store.get(runId).persona,
      prompt: store.launch(runId).prompt,
    });
    return true;
  }

  #switched(): boolean {
    return this.#job.store.get(this.#job.runId).persona !== this.#castAs;
  }

  async #takeTurn(
    ready: Ready<Persona>,
    { maxCostUsd, maxSilentMinutes, maxBackgroundMinutes }: Limits,
  ): Promise<TurnEnd> {
    const [job, { enter }] = [this.#job, this.#surroundings];
    const { store, runId, signal } = job;
    if (!(await this.#takeOn(ready)) || this.#switched()) return { type: 'again' };
    const [run, launch] = [store.get(runId), store.launch(runId)];
    const budgetUsd = maxCostUsd === null ? null : maxCostUsd - ((run.costUsd ?? 0) - this.#costAtStart);
    if (budgetUsd !== null && budgetUsd <= 0) throw Problem.from(OVER_BUDGET);
    const workplace = await this.#surroundings.workplace();
    signal.throwIfAborted();
    const conversation = await ready.agent.start({
      ...(await configured(job, ready, workplace)),
      folder: workplace.scratch,
      systemPrompt: launch.prompt.system,
      access: launch.access === 'full' ? undefined : launch.access,
      allow: await allowedRules(job, runId),
      sandboxed: run.permissions === 'sandboxed',
      mcpServers: serversForRun(job, runId, ready.persona.access),
      resume: launch.conversation,
      budgetUsd,
      spentUsd: (run.costUsd ?? 0) - launch.earlierCostUsd,
      repository: {
        path: (await job.projects.get(run.projectId)).path,
        trusted: await isTrusted(job, runId),
      },
    });
    const turn = (this.turn = new Turn(job, conversation, {
      persona: run.persona,
      pairing: run.executionMode === 'desktop-session' && job.attended,
      maxSilentMinutes,
      maxBackgroundMinutes,
      hasStandIn: !ready.automatic && this.#lineup!.hasMore,
      onPaused: (paused) => enter(paused ? 'paused' : 'running'),
    }));
    enter('running');
    if (signal.aborted) void turn.finish({ type: 'done' });
    return turn.take().finally(() => (this.turn = undefined));
  }

  async #waitOutLimit(resets: number | null, pausesSoFar: number): Promise<void> {
    const { recorder, signal } = this.#job;
    if (pausesSoFar >= MOST_PAUSES)
      throw new Problem(
        'The model’s rate limit has not lifted.',
        'Check your plan’s limits, then resume the run.',
      );
    // A limit may lift while the agent is closing. If it keeps saying so, this machine's clock is wrong.
    const ms =
      resets && (resets > Date.now() || pausesSoFar === 0)
        ? Math.max(resets - Date.now(), 0)
        : Math.min(FIRST_PAUSE_MS * 2 ** pausesSoFar, LONGEST_PAUSE_MS);
    const when = new Date(Date.now() + ms).toLocaleString(undefined, {
      weekday: 'short',
      hour: 'numeric',
      minute: '2-digit',
    });
    this.#pause = new AbortController();
    recorder.note(`${RATE_LIMITED.message} The run resumes by itself on ${when}.`);
    this.#surroundings.enter('paused');
    await sleep(ms, undefined, { signal: AbortSignal.any([signal, this.#pause.signal]) }).catch(() =>
      signal.throwIfAborted(),
    );
  }
}

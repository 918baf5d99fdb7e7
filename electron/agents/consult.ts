import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import type { Persona } from '../../shared/persona.ts';
import { Problem, problemText, report } from '../../shared/problem.ts';
import type { Prompt } from '../../shared/run.ts';
import type { Answer, Question } from '../../shared/transcript.ts';
import { type Checkout, NO_HOOKS } from '../git/git.ts';
import { sweep } from '../processes/sweep.ts';
import { runEnvironment } from '../runs/workplace/environment.ts';
import { type RunParts, scratchFolder } from '../runs/parts.ts';
import { formatInstructions } from '../runs/start/prompt.ts';
import { secretVariables } from '../runs/workplace/workplace.ts';
import { type AgentEvent, type Conversation, RATE_LIMITED, Unavailable } from './agent.ts';
import type { Candidate, Wanted } from './agents.ts';
import { readInstructions } from './instructions.ts';
import { configured, Lineup, type Ready } from './lineup.ts';

const MOST_REPAIRS = 2;
const READ_ONLY: Answer = { decision: 'deny', message: 'You may only read this repository.' };
const NOBODY_THERE: Answer = {
  decision: 'deny',
  message: 'Nobody is there to answer. Assume what is most reasonable, and say what you assumed.',
};

/** How the user follows a consultation. */
export interface Onlooker {
  signal: AbortSignal;
  /** Told each thing that the agent does, in a line. */
  onProgress?: (line: string) => void;
  /** Without it, the agent is told to assume. */
  onQuestions?: (questions: Question[]) => Promise<Answer>;
}

export interface Consultation<Result> extends Onlooker, Partial<Wanted> {
  projectId: number;
  /** It follows the config's standing prompt. */
  systemPrompt: string | ((ready: Ready) => Promise<string>);
  message: string;
  /** The JSON Schema of the answer. */
  schema: object;
  /** Checks the answer. What it throws goes back to the agent, for repair. */
  read: (answer: unknown) => Promise<Result>;
  /** For a stage of a run: its worktree, whose processes the run clears up, and its record. */
  inRun?: {
    worktree: Checkout;
    personaFor: (candidate: Candidate) => Promise<Persona>;
    onStart: (ready: Ready, prompt: Prompt) => void;
    onEvent: (event: AgentEvent) => void;
  };
}

const accessOf = (persona: Persona | null): 'read-only' | 'none' =>
  persona?.access === 'none' ? 'none' : 'read-only';

async function listen<Result>(
  conversation: Conversation,
  message: string,
  { read, onProgress, onQuestions, inRun }: Consultation<Result>,
): Promise<Result> {
  let answer: unknown;
  let repairs = 0;
  conversation.send(repairs, { text: message, images: [] });
  for await (const event of conversation.events) {
    inRun?.onEvent(event);
    if (event.type === 'tool' && !inRun) onProgress?.(`${event.tool} ${event.subject}`.trim());
    if ((event.type === 'text' || event.type === 'note') && !inRun) onProgress?.(event.text);
    if (event.type === 'answer') answer = event.value;
    if (event.type === 'failed')
      throw event.loggedOut
        ? new Unavailable(event.problem.message, event.problem.fix)
        : Problem.from(event.problem);
    if (event.type === 'limited' && event.gaveUp)
      throw new Unavailable(RATE_LIMITED.message, RATE_LIMITED.fix);
    if (event.type === 'limited') onProgress?.('Waiting for the model’s rate limit.');
    if (event.type === 'request') {
      const given =
        event.request.kind === 'questions'
          ? (onQuestions?.(event.request.questions) ?? NOBODY_THERE)
          : READ_ONLY;
      void Promise.resolve(given).then(
        (decision) => conversation.answer(event.id, decision),
        () => {},
      );
    }
    if (event.type !== 'idle') continue;
    try {
      if (answer === undefined) throw new Problem('It gave no structured answer.');
      return await read(answer);
    } catch (error) {
      const fault = problemText(report(error));
      if (++repairs > MOST_REPAIRS)
        throw new Problem(
          `The agent’s answer could not be used. ${fault}`,
          'Try again, perhaps in other words.',
        );
      onProgress?.(`The answer goes back for repair. ${fault}`);
      answer = undefined;
      conversation.send(repairs, {
        text: `Your answer could not be used. ${fault}\n\nGive it again, whole and corrected, in the required structure.`,
        images: [],
      });
    }
  }
  throw new Problem('Cancelled.');
}

async function ask<Result>(
  parts: RunParts,
  ready: Ready,
  consultation: Consultation<Result>,
): Promise<Result> {
  const { projectId, systemPrompt, schema, signal, inRun, onProgress } = consultation;
  const [checkout, marker] = [await parts.projects.checkout(projectId), randomUUID()];
  const env = runEnvironment(checkout.env, {
    marker,
    mode: 'headless',
    secretVariables: await secretVariables(parts),
    git: NO_HOOKS,
  });
  const [role, instructions] = await Promise.all([
    typeof systemPrompt === 'string' ? [ready.config.systemPrompt, systemPrompt] : systemPrompt(ready),
    readInstructions(checkout, ready.agent.instructionFiles, { directory: ready.config.folder }),
  ]);
  const system = [role, formatInstructions(instructions)].flat().filter(Boolean).join('\n\n');
  const message = [ready.config.persona, consultation.message].filter(Boolean).join('\n\n');
  inRun?.onStart(ready, { system, message, images: [] });
  for (const caveat of ready.caveats) onProgress?.(caveat);
  const folder = scratchFolder(parts, marker);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  let conversation: Conversation | undefined;
  const cancel = (): void => void conversation?.close();
  try {
    conversation = await ready.agent.start({
      ...(await configured(parts, ready, inRun?.worktree ?? { path: checkout.path, env })),
      folder,
      systemPrompt: system,
      access: accessOf(ready.persona),
      answerSchema: schema,
      allow: [],
      sandboxed: false,
      resume: null,
      budgetUsd: (await parts.settings.user()).maxCostUsd,
      repository: { path: checkout.path, trusted: false },
    });
    signal.throwIfAborted();
    signal.addEventListener('abort', cancel);
    return await listen(conversation, message, consultation);
  } catch (error) {
    throw signal.aborted ? new Problem('Cancelled.') : error;
  } finally {
    signal.removeEventListener('abort', cancel);
    await sweep(marker, async () => conversation?.close());
    await rm(folder, { recursive: true, force: true });
  }
}

/** The configs that may be consulted, in order. */
export async function consultants(
  parts: RunParts,
  wanted: Wanted,
  personaFor?: (candidate: Candidate) => Promise<Persona>,
  onTakeover?: (text: string) => void,
): Promise<Lineup<Persona | null>> {
  const costLimit = (await parts.settings.user()).maxCostUsd !== null;
  return new Lineup<Persona | null>(parts, await parts.agents.candidates(wanted), {
    personaFor: async (candidate) => personaFor?.(candidate) ?? null,
    needsOf: (persona) => ({ access: accessOf(persona), costLimit }),
    onTakeover: (text) => onTakeover?.(text),
  });
}

/** Asks an agent for a checked answer. It can read the repository and do nothing else, and none of the repository's hooks runs. */
export async function consult<Result>(parts: RunParts, consultation: Consultation<Result>): Promise<Result> {
  const { stage = 'plan', agent, model, directory, onProgress, inRun } = consultation;
  const lineup = await consultants(parts, { stage, agent, model, directory }, inRun?.personaFor, onProgress);
  for (let ready = await lineup.first(); ;) {
    try {
      return await ask(parts, ready, consultation);
    } catch (error) {
      const next: Ready | null =
        error instanceof Unavailable ? await lineup.after(ready, report(error)) : null;
      if (!next) throw error;
      ready = next;
    }
  }
}

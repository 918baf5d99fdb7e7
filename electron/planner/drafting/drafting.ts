import type { DraftState, Idea, Proposal } from '../../../shared/drafting.ts';
import { report } from '../../../shared/problem.ts';
import type { Answer } from '../../../shared/transcript.ts';
import type { Onlooker } from '../../agents/consult.ts';
import type { RunParts } from '../../runs/parts.ts';
import type { Plans } from '../plans.ts';

const PROGRESS_KEPT = 8;
const LINE_LIMIT = 300;

export type DraftingParts = RunParts & { plans: Plans };

interface Sitting {
  state: DraftState;
  cancel: AbortController;
  answer?: (answer: Answer) => void;
  ended: Promise<unknown>;
}

/** Planning by an agent. For the window it goes on in the background, under a name, so that a reload loses nothing. */
export class Drafting {
  readonly #parts: DraftingParts;
  readonly #sittings = new Map<string, Sitting>();

  constructor(parts: DraftingParts) {
    this.#parts = parts;
  }

  async plan(
    projectId: number,
    idea: Idea,
    onlooker: Onlooker,
  ): Promise<{ planId: string; warnings: string[] }> {
    return (await import('./draft-plan.ts')).draftPlan(this.#parts, projectId, idea, onlooker);
  }

  async revise(planId: string, instruction: string, onlooker: Onlooker): Promise<Proposal> {
    return (await import('./draft-plan.ts')).proposeRevision(this.#parts, planId, instruction, onlooker);
  }

  /** Starts work in the background, in place of any under that name. */
  async begin(name: string, work: (onlooker: Onlooker) => Promise<DraftState['end']>): Promise<void> {
    await this.dismiss(name);
    const change = (to: Partial<DraftState>): void => {
      sitting.state = { ...sitting.state, ...to };
      this.#parts.changes.announce('drafting');
    };
    const cancel = new AbortController();
    const onlooker: Onlooker = {
      signal: cancel.signal,
      onProgress: (line) =>
        change({ progress: [...sitting.state.progress, line.slice(0, LINE_LIMIT)].slice(-PROGRESS_KEPT) }),
      onQuestions(questions) {
        change({ questions });
        return new Promise<Answer>((resolve) => (sitting.answer = resolve)).finally(() =>
          change({ questions: null }),
        );
      },
    };
    const ended = work(onlooker)
      .catch((error: unknown) => ({ problem: report(error) }))
      .then((end) => change({ end, questions: null }));
    const sitting: Sitting = { state: { progress: [], questions: null, end: null }, cancel, ended };
    this.#sittings.set(name, sitting);
    change({});
  }

  async state(name: string): Promise<DraftState | null> {
    return this.#sittings.get(name)?.state ?? null;
  }

  async answer(name: string, answer: Answer): Promise<void> {
    this.#sittings.get(name)?.answer?.(answer);
  }

  /** Cancels the work if it is under way, and forgets it. */
  async dismiss(name: string): Promise<void> {
    const sitting = this.#sittings.get(name);
    if (!sitting) return;
    sitting.cancel.abort();
    await sitting.ended;
    this.#sittings.delete(name);
    this.#parts.changes.announce('drafting');
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sittings.keys()].map((name) => this.dismiss(name)));
  }
}

import { replaceEqualDeep } from '@tanstack/react-query';
import { createStore, type StoreApi } from 'zustand';
import type { Plan, PlanContent } from '../../../shared/plan.ts';
import { Problem, type ProblemReport, report } from '../../../shared/problem.ts';
import type { Edit } from './edits.ts';
import { type History, record, redo, undo } from './history.ts';

const SAVE_AFTER_MS = 500;

/** Edits that are not saved yet, and the version they were made on. */
export interface Unsaved {
  version: number;
  content: PlanContent;
}

/** Where a draft's plan is kept. */
export interface Home {
  get: () => Promise<Plan>;
  save: (unsaved: Unsaved) => Promise<Plan>;
  /** Holds edits until they are saved, for the next start if need be. */
  keep: (unsaved: Unsaved | null) => void;
}

export interface DraftState {
  history: History<PlanContent>;
  /** The saved plan that the edits build on. */
  base: Plan;
  /** The step of the history that `base` holds. */
  saved: PlanContent | null;
  /** A version saved elsewhere while there were edits here. Nothing is saved until the user chooses. */
  theirs: Plan | null;
  /** Why the last save failed. */
  problem: ProblemReport | null;
}

/** A plan being edited, which saves itself. */
export interface Draft {
  store: StoreApi<DraftState>;
  /** Give `field` for a keystroke, so that typing is undone in runs. */
  edit: (change: Edit, field?: string) => void;
  undo: () => void;
  redo: () => void;
  /** Saves what is pending, and rejects if that fails. */
  flush: () => Promise<void>;
  /** Takes in the plan as it is now stored. */
  receive: (plan: Plan) => void;
  /** Ends a clash with a version saved elsewhere. Undo brings the other side back. */
  choose: (side: 'mine' | 'theirs') => void;
}

/** Whether there are edits still to be saved. */
export const isDirty = ({ history, saved }: DraftState): boolean => history.present !== saved;

/** Starts editing a plan, from the edits that an earlier window left if there are any. */
export function createDraft(plan: Plan, home: Home, left?: Unsaved): Draft {
  const present = left?.content ?? { epic: plan.epic, tasks: plan.tasks };
  const store = createStore<DraftState>(() => ({
    history: { past: [], present, future: [] },
    base: { ...plan, version: left?.version ?? plan.version },
    saved: left ? null : present,
    theirs: null,
    problem: null,
  }));
  const { getState: state, setState: set } = store;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let saving: Promise<void> | null = null;
  let newest = plan;

  function keep(): void {
    const { base, history } = state();
    home.keep(isDirty(state()) ? { version: base.version, content: history.present } : null);
  }

  function saveSoon(): void {
    clearTimeout(timer);
    // A failure is shown from the state.
    timer = setTimeout(() => void flush().catch(() => {}), SAVE_AFTER_MS);
  }

  function step(history: History<PlanContent>): void {
    set({ history });
    saveSoon();
  }

  const contentOf = ({ epic, tasks }: Plan): PlanContent =>
    replaceEqualDeep(state().history.present, { epic, tasks });

  function adopt(base: Plan): void {
    const saved = contentOf(base);
    set({ history: record(state().history, saved), base, saved, theirs: null, problem: null });
    keep();
  }

  function receive(stored: Plan): void {
    if (stored.version > newest.version) newest = stored;
    // During a save, a newer version may be that save's own.
    if (saving || newest.version <= state().base.version) return;
    if (isDirty(state()) && contentOf(newest) !== state().history.present) set({ theirs: newest });
    else adopt(newest);
  }

  async function save(): Promise<void> {
    const { base, history } = state();
    try {
      const stored = await home.save({ version: base.version, content: history.present });
      set({ base: stored, saved: history.present, problem: null });
    } catch (error) {
      set({ problem: report(error) });
      await home.get().then(receive, () => {});
    }
    saving = null;
    receive(newest);
    keep();
  }

  async function flush(): Promise<void> {
    clearTimeout(timer);
    keep();
    while (saving || isDirty(state())) {
      if (state().theirs)
        throw new Problem('This plan was changed elsewhere.', 'Open it and choose which version to keep.');
      await (saving ??= save());
      const { problem, theirs } = state();
      if (problem && !theirs) throw Problem.from(problem);
    }
    set({ problem: null });
  }

  receive(plan);
  if (isDirty(state())) saveSoon();
  return {
    store,
    flush,
    receive,
    edit(change, field) {
      const { history } = state();
      step(record(history, change(history.present), field ? { field, at: Date.now() } : undefined));
    },
    undo: () => step(undo(state().history)),
    redo: () => step(redo(state().history)),
    choose(side) {
      const mine = state().history.present;
      adopt(newest);
      if (side === 'mine') step(record(state().history, mine));
    },
  };
}

import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { PermissionMode } from '../../shared/run.ts';
import { showScreen } from '../shell/store.ts';

/** What the user has typed for an issue's next run, or as the next message to a run. */
export interface Draft {
  notes?: string;
  images?: string[];
  /** Edited Directives, under the slug of the persona that they were edited for. */
  directives?: Record<string, string>;
  permissions?: PermissionMode;
  base?: string;
  directory?: string;
}

interface State {
  /** By the id or the run's. */
  drafts: Record<string, Draft>;
  /** The run that the Runs screen shows. */
  selected: string | null;
}

const NO_DRAFT: Draft = {};

export const useRuns = create<State>()(
  persist((): State => ({ drafts: {}, selected: null }), { name: 'runs' }),
);

export function useDraft(id: string): Draft {
  return useRuns((state) => state.drafts[id] ?? NO_DRAFT);
}

export function editDraft(id: string, change: Draft): void {
  useRuns.setState(({ drafts }) => ({ drafts: { ...drafts, [id]: { ...drafts[id], ...change } } }));
}

/** Adds an image to a draft, or takes it out. */
export function setDraftImage(id: string, name: string, attached: boolean): void {
  const others = useRuns.getState().drafts[id]?.images?.filter((other) => other !== name) ?? [];
  editDraft(id, { images: attached ? [...others, name] : others });
}

export function dropDraft(id: string): void {
  useRuns.setState(({ drafts: { [id]: _dropped, ...drafts } }) => ({ drafts }));
}

export function selectRun(selected: string): void {
  useRuns.setState({ selected });
}

/** Shows a run on the Runs screen. */
export function openRun(runId: string): void {
  selectRun(runId);
  showScreen('runs');
}

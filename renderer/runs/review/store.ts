import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Place } from '../../../shared/review.ts';

/** A comment that is being typed. One that edits a saved comment has its `id`. */
export interface CommentDraft extends Place {
  id?: number;
  text: string;
}

interface RunReview {
  /** Null until the user chooses one. */
  tab: 'tasks' | 'transcript' | 'changes' | null;
  /** The path of the file that shows. */
  file: string | null;
  drafts: CommentDraft[];
}

const FRESH: RunReview = { tab: null, file: null, drafts: [] };

const useReviews = create<{ runs: Record<string, RunReview> }>()(
  persist(() => ({ runs: {} }), { name: 'review' }),
);

/** One part of how the user left a run's review. */
export function useReview<Part extends keyof RunReview>(runId: string, part: Part): RunReview[Part] {
  return useReviews(({ runs }) => (runs[runId] ?? FRESH)[part]);
}

export function editReview(runId: string, change: Partial<RunReview>): void {
  useReviews.setState(({ runs }) => ({
    runs: { ...runs, [runId]: { ...FRESH, ...runs[runId], ...change } },
  }));
}

/** The same for a saved comment and the draft that edits it. */
export function noteKey({ id, path, side, line }: CommentDraft): string {
  return id ? String(id) : `${side} ${line} ${path}`;
}

const draftsOf = (runId: string): CommentDraft[] => useReviews.getState().runs[runId]?.drafts ?? [];
const others = (runId: string, draft: CommentDraft): CommentDraft[] =>
  draftsOf(runId).filter((other) => noteKey(other) !== noteKey(draft));

export function keepDraft(runId: string, draft: CommentDraft): void {
  editReview(runId, { drafts: [...others(runId, draft), draft] });
}

export function dropDraft(runId: string, draft: CommentDraft): void {
  editReview(runId, { drafts: others(runId, draft) });
}

/** The draft that should take the keyboard. Others come and go as the diff scrolls, and must not. */
export const useWantedDraft = create<{ key: string | null }>(() => ({ key: null }));

/** Starts a draft, or goes back to the one that is already there. */
export function openDraft(runId: string, draft: CommentDraft): void {
  const text = draftsOf(runId).find((other) => noteKey(other) === noteKey(draft))?.text ?? draft.text;
  keepDraft(runId, { ...draft, text });
  useWantedDraft.setState({ key: noteKey(draft) });
}

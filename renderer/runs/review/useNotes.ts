import { useMemo } from 'react';
import { type DiffLine, locate, type ReviewComment } from '../../../shared/review.ts';
import { type CommentDraft, noteKey, useReview } from './store.ts';

/** Where `locate` puts a note whose line has changed. */
export const OUTDATED = -1;

/** A saved comment, or one that is being typed. */
export type Note = ReviewComment | (CommentDraft & { typing: true });

/** A file's comments and drafts, by the index of their line. */
export function useNotes(
  runId: string,
  path: string,
  lines: DiffLine[],
  comments: ReviewComment[],
): Map<number, Note[]> {
  const drafts = useReview(runId, 'drafts');
  return useMemo(() => {
    const typed = drafts.map((draft): Note => ({ ...draft, typing: true }));
    const notes = new Map(
      [...comments, ...typed].filter((note) => note.path === path).map((note) => [noteKey(note), note]),
    );
    return Map.groupBy(notes.values(), (note) => locate(lines, note));
  }, [comments, drafts, path, lines]);
}

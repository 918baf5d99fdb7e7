import { counted } from '../../shared/counted.ts';
import { Problem } from '../../shared/problem.ts';
import { MOST_COMMENT_LENGTH, type Place, type ReviewComment, USER } from '../../shared/review.ts';
import type { RunParts } from '../runs/parts.ts';

const COLUMNS = 'id, path, side, line, quote, text, author';

function checked(text: string): string {
  if (!text.trim()) throw new Problem('The comment is empty.', 'Say what should change.', 'text');
  if (text.length > MOST_COMMENT_LENGTH)
    throw new Problem(
      `A comment may have at most ${counted(MOST_COMMENT_LENGTH, 'character')}.`,
      'Shorten it.',
      'text',
    );
  return text.trim();
}

/** The line comments that await sending, which every Rolecall process shares. */
export class Comments {
  readonly #parts: RunParts;

  constructor(parts: RunParts) {
    this.#parts = parts;
  }

  /** By file, then line. */
  async list(runId: string): Promise<ReviewComment[]> {
    const sql = `SELECT ${COLUMNS} FROM review_comments WHERE run_id = ? ORDER BY path, line, id`;
    return this.#parts.database.all<ReviewComment>(sql, this.#parts.store.get(runId).id);
  }

  async add(runId: string, comment: Place & { text: string; author?: string }): Promise<ReviewComment> {
    const { path, side, line, quote, text, author = USER } = comment;
    return this.#write(
      'INSERT INTO review_comments (run_id, path, side, line, quote, text, author) VALUES (?, ?, ?, ?, ?, ?, ?)',
      [this.#parts.store.get(runId).id, path, side, line, quote, checked(text), author],
    );
  }

  async edit(runId: string, id: number, text: string): Promise<ReviewComment> {
    return this.#write('UPDATE review_comments SET text = ? WHERE run_id = ? AND id = ?', [
      checked(text),
      runId,
      id,
    ]);
  }

  async delete(runId: string, id: number): Promise<ReviewComment> {
    return this.#write('DELETE FROM review_comments WHERE run_id = ? AND id = ?', [runId, id]);
  }

  /** Forgets comments that the agent has been given, apart from any that were edited meanwhile. */
  async clear(sent: ReviewComment[]): Promise<void> {
    const { database, changes } = this.#parts;
    database.transaction(() => {
      for (const { id, text } of sent)
        database.run('DELETE FROM review_comments WHERE id = ? AND text = ?', id, text);
    });
    changes.announce('review');
  }

  #write(sql: string, values: (string | number)[]): ReviewComment {
    const [comment] = this.#parts.database.all<ReviewComment>(`${sql} RETURNING ${COLUMNS}`, ...values);
    if (!comment) throw new Problem('This run has no such comment.', 'It may have been sent or deleted.');
    this.#parts.changes.announce('review');
    return comment;
  }
}

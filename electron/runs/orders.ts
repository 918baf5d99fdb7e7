import type { Answer } from '../../shared/transcript.ts';
import type { Context } from '../context.ts';

/** Something that a run is told. A message stays an order until the agent has acted on it. */
export type Order =
  | { type: 'stop' }
  /** Ends the wait for a rate limit. */
  | { type: 'wake' }
  | { type: 'answer'; seq: number; answer: Answer }
  | { type: 'message'; text: string; images: string[]; isSlashCommand?: boolean };

export type Message = Extract<Order, { type: 'message' }> & { id: number };

/** Each run's inbox. Any process can leave an order; the run's owner acts on it. */
export class Orders {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  give(runId: string, order: Order): void {
    this.#context.database.run(
      'INSERT INTO run_orders (run_id, body) VALUES (?, ?)',
      runId,
      JSON.stringify(order),
    );
    this.#context.changes.announce('runs');
  }

  /** The messages that the agent has yet to act on, oldest first. */
  messages(runId: string): Message[] {
    return this.#all(runId).filter((order) => order.type === 'message');
  }

  /** Removes and returns the orders that are not messages. */
  takeOthers(runId: string): Order[] {
    const others = this.#all(runId).filter((order) => order.type !== 'message');
    this.drop(others.map(({ id }) => id));
    return others;
  }

  drop(ids: number[]): void {
    for (const id of ids) this.#context.database.run('DELETE FROM run_orders WHERE id = ?', id);
  }

  #all(runId: string): (Order & { id: number })[] {
    const rows = this.#context.database.all<{ id: number; body: string }>(
      'SELECT id, body FROM run_orders WHERE run_id = ? ORDER BY id',
      runId,
    );
    return rows.map(({ id, body }) => ({ ...(JSON.parse(body) as Order), id }));
  }
}

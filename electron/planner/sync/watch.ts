import { setImmediate } from 'node:timers/promises';
import type { SyncProgress } from '../../../shared/plan-sync.ts';

const GRACE_MS = 3_000;

/** Follows a sync's progress, and stops it when asked. */
export class Watch {
  readonly cancelled: AbortSignal;
  /** Told when a wait for a rate limit starts, and when the request goes out again. */
  onLimit?: (waiting: boolean) => void;
  readonly #requests = new AbortController();
  readonly #tell: (progress: SyncProgress) => void;
  #progress: SyncProgress = { done: 0, total: 0, doing: '', limitedUntil: null };
  #steps = 0;

  constructor(cancelled: AbortSignal, tell: (progress: SyncProgress) => void) {
    this.cancelled = cancelled;
    this.#tell = tell;
    // A request in flight gets a moment to end, as a create that is cut off leaves a doubt.
    cancelled.addEventListener('abort', () =>
      setTimeout(() => this.#requests.abort(), this.#progress.limitedUntil ? 0 : GRACE_MS).unref(),
    );
  }

  /** What the tracker is to be opened with. */
  access(): { signal: AbortSignal; onWait: (until: number | null) => void } {
    const { signal } = this.#requests;
    return {
      signal,
      onWait: (limitedUntil) => {
        if (signal.aborted) return;
        this.onLimit?.(limitedUntil !== null);
        this.#show({ limitedUntil });
        if (limitedUntil && this.cancelled.aborted) this.#requests.abort();
      },
    };
  }

  /** Throws if the sync has been cancelled. */
  say(doing: string): void {
    this.cancelled.throwIfAborted();
    this.#show({ doing });
  }

  /** The step under way, once writing has begun. */
  current(): string | null {
    return this.#steps > 0 ? this.#progress.doing : null;
  }

  expect(total: number): void {
    this.#progress.total = total;
  }

  /** Starts the next of the expected steps. */
  async step(doing: string): Promise<void> {
    // The local tracker never waits, and would hold up the window and its Cancel.
    await setImmediate();
    const done = this.#steps++;
    Object.assign(this.#progress, { done, total: Math.max(this.#progress.total, this.#steps) });
    this.say(doing);
  }

  #show(change: Partial<SyncProgress>): void {
    this.#tell({ ...Object.assign(this.#progress, change) });
  }
}

import { IdleTimeoutError, Unreachable } from '../trackers/tracker.ts';

const OUTAGE_TTL_MS = 60_000;

/** Tracks whether one tracker is responding, so that reads with a fallback wait for it at most once. */
export class OutageMonitor {
  readonly #host: string;
  readonly #idleTimers = new Set<NodeJS.Timeout>();
  #outage?: { cause: Unreachable; expiresAt: number };

  constructor(host: string) {
    this.#host = host;
  }

  /** Returns why a read failed within the last `OUTAGE_TTL_MS`, unless a call has succeeded since. */
  getOutage(): Unreachable | undefined {
    return this.#outage && Date.now() < this.#outage.expiresAt ? this.#outage.cause : undefined;
  }

  clearOutage(): void {
    this.#outage = undefined;
  }

  /** Restarts the idle timeouts of the pending reads. */
  recordData(): void {
    for (const timer of this.#idleTimers) timer.refresh();
  }

  /**
   * Rejects once the tracker has sent no data for `timeoutMs`, and without calling `read` if that happened recently.
   * A read that times out is not aborted: a late response still updates the cache.
   */
  async readWithTimeout<Result>(timeoutMs: number, read: () => Promise<Result>): Promise<Result> {
    const outage = this.getOutage();
    if (outage instanceof IdleTimeoutError) throw outage;
    const timeout = Promise.withResolvers<never>();
    const timer = setTimeout(() => timeout.reject(new IdleTimeoutError(this.#host, timeoutMs)), timeoutMs);
    this.#idleTimers.add(timer);
    try {
      return await Promise.race([read(), timeout.promise]);
    } catch (error) {
      if (error instanceof Unreachable)
        this.#outage = { cause: error, expiresAt: Date.now() + OUTAGE_TTL_MS };
      throw error;
    } finally {
      clearTimeout(timer);
      this.#idleTimers.delete(timer);
    }
  }
}

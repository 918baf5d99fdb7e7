import { Problem } from '../../shared/problem.ts';

const DEFAULT_TIMEOUT_SECONDS = 5;
const MAX_TIMEOUT_SECONDS = 3_600;
const MIN_REQUEST_TIMEOUT_MS = 60_000;

/** Timeouts of tracker requests. An idle timeout restarts whenever response data arrives. */
export interface TrackerTimeouts {
  /** Idle timeout of a read whose result is cached or optional. */
  cachedReadMs: number;
  /** Idle timeout of a read whose result is only partly cached, such as an issue without its comments. */
  partlyCachedReadMs: number;
  /** Idle timeout of any other GET request. */
  readMs: number;
  /** Maximum duration of one request. Writes, Jira searches and syncs have no other timeout. */
  requestMs: number;
}

/** Computes the timeouts as multiples of `ROLECALL_TRACKER_TIMEOUT`, which is in seconds. */
export function getTrackerTimeouts(env: NodeJS.ProcessEnv): TrackerTimeouts {
  const value = env.ROLECALL_TRACKER_TIMEOUT?.trim();
  const seconds = value ? Number(value) : DEFAULT_TIMEOUT_SECONDS;
  if (!(seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS))
    throw new Problem(
      `ROLECALL_TRACKER_TIMEOUT is “${value}”, which is not a number of seconds above 0 and up to ${MAX_TIMEOUT_SECONDS}.`,
      'Set it to a number such as 20, or unset it.',
    );
  const baseMs = Math.ceil(seconds * 1000);
  return {
    cachedReadMs: baseMs,
    partlyCachedReadMs: 2 * baseMs,
    readMs: 6 * baseMs,
    requestMs: Math.max(12 * baseMs, MIN_REQUEST_TIMEOUT_MS),
  };
}

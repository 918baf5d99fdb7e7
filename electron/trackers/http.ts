import { setTimeout as sleep } from 'node:timers/promises';
import { counted } from '../../shared/counted.ts';
import { Problem } from '../../shared/problem.ts';
import type { Credential } from './credentials.ts';
import { fetchThrough, networkProblem } from './network.ts';
import { getTrackerTimeouts, type TrackerTimeouts } from './timeouts.ts';
import { IdleTimeoutError, UnexpectedResponseError, Unreachable } from './tracker.ts';

export const MOST_REDIRECTS = 5;
export const REDIRECTS = [301, 302, 303, 307, 308];
/** The redirects that ask for the same request again. The others would turn a write into a read. */
const REPEATS = [307, 308];
const MOST_WAITS = 6;
const LONGEST_UNSEEN_WAIT_MS = 5_000;
/** Limits are counted by the hour. */
const LONGEST_WAIT_MS = 65 * 60_000;
const MOST_REPLY_MB = 100;

/** What it takes to reach a tracker from here. */
export interface Access {
  credential: Credential;
  /** For the proxy and certificate variables. */
  env: NodeJS.ProcessEnv;
  /** Told when a rate limit is being waited out, and null when that ends. Without it, only short waits are made. */
  onWait?: (untilMs: number | null) => void;
  /** Ends requests and waits, which then reject with its reason. */
  signal?: AbortSignal;
  /** Which timeout limits the idle time of a GET request. The default is `readMs`. */
  readTimeout?: keyof TrackerTimeouts;
  /** Called whenever response headers or body data arrive. */
  onData?: () => void;
}

/** The part of access that needs no account. */
type Line = Pick<Access, 'env' | 'signal' | 'readTimeout' | 'onData'>;

/** An API, and the headers that only it may see. */
export interface Api {
  url: string;
  headers: Record<string, string>;
  access: Access;
  /** How many milliseconds to wait if the reply is a rate limit, else null. `attempt` counts from 0. */
  limitedFor?(reply: Reply, attempt: number): number | null;
}

export interface Call {
  method?: 'GET' | 'POST' | 'PATCH' | 'PUT' | 'DELETE';
  /** Sent as JSON. */
  body?: unknown;
  /** In lower case; they replace the API's. */
  headers?: Record<string, string>;
  /** The largest reply to read. */
  mostMb?: number;
  /** Marks a request that changes nothing although its method is not GET. */
  readOnly?: boolean;
}

/** A whole response, whatever its status. */
export interface Reply {
  url: string;
  status: number;
  headers: Headers;
  text: string;
}

/** Makes a request, following redirects and waiting out rate limits. An address off the API's origin is refused unasked. */
export async function send(api: Api, address: string, call: Call = {}): Promise<Reply> {
  for (let attempt = 0; ; attempt++) {
    const reply = await follow(api, new URL(address), call);
    const wait = api.limitedFor?.(reply, attempt) ?? null;
    if (wait === null) return reply;
    const { onWait, signal, credential } = api.access;
    if (attempt >= MOST_WAITS || wait > (onWait ? LONGEST_WAIT_MS : LONGEST_UNSEEN_WAIT_MS)) {
      const minutes = Math.max(1, Math.ceil(wait / 60_000));
      const later = `Try again in ${counted(minutes, 'minute')}.`;
      throw new Unreachable(
        `The rate limit of ${new URL(api.url).host} is used up.`,
        credential.token ? later : `${later} Signing in raises the limit. ${credential.fix}`,
      );
    }
    onWait?.(Date.now() + wait);
    await sleep(wait, undefined, { signal }).finally(() => onWait?.(null));
  }
}

/** When the server answered, by its own clock, since this computer's may be wrong. */
export function serverTime({ headers }: Reply): number {
  return Date.parse(headers.get('date') ?? '') || Date.now();
}

/** The address of the page after this one, from the `Link` header. */
export function nextPage(reply: Reply): string | null {
  const target = /<([^<>]+)>\s*;\s*rel="?next\b/.exec(reply.headers.get('link') ?? '')?.[1];
  return target ? new URL(target, reply.url).href : null;
}

/** Makes one request, following redirects for as long as they stay on the API's origin. */
export async function follow(
  api: Pick<Api, 'url' | 'headers'> & { access: Line },
  url: URL,
  { method = 'GET', body, headers: own, mostMb = MOST_REPLY_MB, readOnly = method === 'GET' }: Call,
): Promise<Reply> {
  const home = new URL(api.url).origin;
  const type = body !== undefined && { 'content-type': 'application/json' };
  const init = { method, headers: { ...api.headers, ...type, ...own }, body: JSON.stringify(body) };
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    if (url.origin !== home)
      throw new UnexpectedResponseError(
        `${home} pointed to another server, ${url.origin}, which Rolecall did not contact.`,
        'If the API has moved there, add the tracker again with that address. If it is a sign-in page, sign in to your network.',
        'apiUrl',
      );
    const { response, bytes } = await exchange(api.access, url, init, mostMb, readOnly);
    const { status, headers } = response;
    const location = headers.get('location');
    if (!location || !(method === 'GET' ? REDIRECTS : REPEATS).includes(status))
      return { url: url.href, status, headers, text: new TextDecoder().decode(bytes) };
    url = new URL(location, url);
  }
  throw new UnexpectedResponseError(`${home} keeps redirecting.`, 'Check the address of the API.', 'apiUrl');
}

/** Makes one request and reads its reply, up to a size. It follows no redirect. */
export async function exchange(
  { env, signal, readTimeout = 'readMs', onData }: Line,
  url: URL,
  init: RequestInit,
  mostMb: number,
  readOnly = true,
): Promise<{ response: Response; bytes: Buffer }> {
  const timeouts = getTrackerTimeouts(env);
  const idleTimeoutMs = timeouts[(init.method ?? 'GET') === 'GET' ? readTimeout : 'requestMs'];
  const idle = new AbortController();
  const idleTimer = setTimeout(() => idle.abort(), idleTimeoutMs);
  const recordData = (): void => {
    idleTimer.refresh();
    onData?.();
  };
  const deadline = AbortSignal.timeout(timeouts.requestMs);
  try {
    const ended = AbortSignal.any([deadline, idle.signal, ...(signal ? [signal] : [])]);
    const response = await fetchThrough(env, url, { ...init, redirect: 'manual', signal: ended });
    recordData();
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      recordData();
      size += chunk.length;
      if (size > mostMb * 2 ** 20)
        throw new Problem(`${url.host} sent more than ${mostMb} MB, which is more than Rolecall reads.`);
      chunks.push(chunk);
    }
    return { response, bytes: Buffer.concat(chunks) };
  } catch (error) {
    signal?.throwIfAborted();
    const problem = idle.signal.aborted
      ? new IdleTimeoutError(url.host, idleTimeoutMs)
      : networkProblem(error, env, url);
    if (readOnly || !(idle.signal.aborted || deadline.aborted)) throw problem;
    throw new Unreachable(
      problem.message,
      'The server may have applied the change. Check it there before you try again.',
    );
  } finally {
    clearTimeout(idleTimer);
  }
}

import type { Image } from '../../../shared/issue.ts';
import { Problem } from '../../../shared/problem.ts';
import { JIRA_GATEWAY, type JiraConnection } from '../../../shared/tracker.ts';
import { fetchImage } from '../fetch-image.ts';
import { type Access, type Api, type Call, type Reply, send, serverTime } from '../http.ts';
import { notJira, refusal, SignedOut } from './refusal.ts';
import type { JiraUser } from './shapes.ts';

const HEADERS = { accept: 'application/json', 'user-agent': 'Rolecall' };

/** Signed-in requests to one Jira site. `doing` completes “Jira refused to …”. */
export class Client {
  readonly connection: JiraConnection;
  readonly access: Access;
  #root?: string;

  constructor(connection: JiraConnection, access: Access) {
    this.connection = connection;
    this.access = access;
  }

  /** The reply's JSON, and the time on Jira's own clock. `path` follows `/rest/api/N`. */
  async timed<T>(doing: string, path: string, call: Call = {}): Promise<{ data: T; at: number }> {
    const reading = !call.method || /^\/(?:search|jql|issue\/bulkfetch)/.test(path);
    const api = await this.#api(reading);
    const version = this.connection.auth === 'pat' ? 2 : 3;
    const reply = await sendTo(api, `${api.url}/rest/api/${version}${path}`, { ...call, readOnly: reading });
    const problem = refusal(reply, doing, this.connection, this.access.credential);
    if (problem) throw problem;
    const data = parsed(reply);
    if (!data && (reading || reply.text)) throw notJira(this.connection.url);
    return { data: data as T, at: serverTime(reply) };
  }

  /** The reply's JSON; null for a write that Jira answers with no body. */
  async ask<T>(doing: string, path: string, call?: Call): Promise<T> {
    return (await this.timed<T>(doing, path, call)).data;
  }

  /** The whole of a short list that is paged by `startAt` and held in the array called `name`. */
  async all<T>(
    doing: string,
    path: string,
    name: string,
    query: Record<string, string> = {},
    call?: Call,
  ): Promise<T[]> {
    const found: T[] = [];
    for (;;) {
      const search = new URLSearchParams({ ...query, startAt: String(found.length), maxResults: '100' });
      const page = await this.ask<Record<string, unknown>>(doing, `${path}?${search.toString()}`, call);
      const items = (page[name] ?? []) as T[];
      found.push(...items);
      if (!items.length || found.length >= Number(page.total ?? 0)) return found;
    }
  }

  /** Who is signed in. Unlike a search, this never answers a stranger. */
  async myself(): Promise<JiraUser> {
    const user = await this.ask<JiraUser>('say who is signed in', '/myself');
    if (!user.accountId && !user.name) throw notJira(this.connection.url);
    return user;
  }

  /** What the site itself tells anyone, with no token sent; null if it tells nothing. */
  async publicly<T>(path: string): Promise<T | null> {
    const { url } = this.connection;
    const reply = await sendTo({ url, headers: HEADERS, access: this.access }, url + path);
    return reply.status === 200 ? (parsed(reply) as T | null) : null;
  }

  /** `path` follows the site's address. */
  async image(path: string): Promise<Image> {
    const api = await this.#api(true);
    return fetchImage(api, api.url + path);
  }

  async #api(reading: boolean): Promise<Api> {
    const { auth, email, url } = this.connection;
    const { token, fix, field } = this.access.credential;
    if (!token) throw new SignedOut(`There is no token for ${url}.`, fix, field);
    if (auth !== 'pat' && !email)
      throw new Problem(
        'Jira Cloud needs an email address with the token.',
        'Give that of the token’s owner.',
        'email',
      );
    const authorization =
      auth === 'pat' ? `Bearer ${token}` : `Basic ${Buffer.from(`${email}:${token}`).toString('base64')}`;
    this.#root ??= auth === 'scoped' ? await this.#gateway() : url;
    return {
      url: this.#root,
      headers: { ...HEADERS, authorization },
      access: this.access,
      limitedFor: (reply, attempt) => limitedFor(reply, attempt, reading),
    };
  }

  /** A scoped token works only at Atlassian's gateway, under the site's cloud id. */
  async #gateway(): Promise<string> {
    const { url, gatewayUrl = JIRA_GATEWAY } = this.connection;
    const cloudId = (await this.publicly<{ cloudId?: string }>('/_edge/tenant_info'))?.cloudId;
    if (!cloudId) throw notJira(url);
    return `${gatewayUrl}/ex/jira/${encodeURIComponent(cloudId)}`;
  }
}

/** A write that met a 503 may have been made all the same, so only a read is repeated after one. */
function limitedFor({ status, headers }: Reply, attempt: number, reading: boolean): number | null {
  const asked = headers.has('retry-after') ? Number(headers.get('retry-after')) * 1000 : NaN;
  if (status !== 429 && !(status === 503 && reading && asked >= 0)) return null;
  if (asked >= 0) return asked;
  const untilReset = Date.parse(headers.get('x-ratelimit-reset') ?? '') - Date.now();
  return untilReset > 0 ? untilReset : 2000 * 2 ** attempt;
}

/** A Jira connection calls its address `url`. */
async function sendTo(api: Api, address: string, call?: Call): Promise<Reply> {
  try {
    return await send(api, address, call);
  } catch (error) {
    throw error instanceof Problem && error.field === 'apiUrl'
      ? Object.assign(error, { field: 'url' })
      : error;
  }
}

function parsed(reply: Reply): object | null {
  try {
    const data: unknown = JSON.parse(reply.text);
    return typeof data === 'object' ? data : null;
  } catch {
    return null;
  }
}

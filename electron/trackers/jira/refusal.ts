import { Problem } from '../../../shared/problem.ts';
import type { JiraConnection } from '../../../shared/tracker.ts';
import type { Credential } from '../credentials.ts';
import type { Reply } from '../http.ts';
import { UnexpectedResponseError, Unreachable } from '../tracker.ts';

const LONGEST_REASON = 600;

/** Jira understood a request and said no. */
export class Refused extends Problem {
  readonly status: number;
  /** Jira's own words. */
  readonly reason: string;
  /** What is wrong with each field, by its id. */
  readonly faults: Record<string, string>;

  constructor(status: number, doing: string, reason: string, faults: Record<string, string>) {
    const fixes: Record<number, string> = {
      403: 'Ask a Jira administrator for that permission in this project.',
      404: 'Check that it still exists and that your account can see it.',
      409: 'Someone changed it at the same moment. Try again.',
    };
    super(`Jira refused to ${doing}: ${reason}`, fixes[status] ?? 'Correct that, or do it in Jira.');
    this.status = status;
    this.reason = reason;
    this.faults = faults;
  }
}

/** Jira does not know who is asking. */
export class SignedOut extends Problem {}

/** Whether Jira answered a request with one of these statuses. */
export function refusedWith(error: unknown, ...statuses: number[]): error is Refused {
  return error instanceof Refused && statuses.includes(error.status);
}

/** For a `catch`: what does not exist becomes null. */
export function nullIfAbsent(error: unknown): null {
  if (refusedWith(error, 404)) return null;
  throw error;
}

/** The address leads to something else: a sign-in page, or a site without its context path. */
export function notJira(url: string): Problem {
  return new UnexpectedResponseError(
    `${url} did not answer as Jira does.`,
    'Give the site’s address as in your browser, with its context path (such as /jira) if it has one, and check whether your network wants you to sign in.',
    'url',
  );
}

/** What went wrong with a reply, or null. Even a 200 can be a refusal: Jira takes a dead token for no token. */
export function refusal(
  reply: Reply,
  doing: string,
  connection: JiraConnection,
  credential: Credential,
): Problem | null {
  const login = reply.headers.get('x-seraph-loginreason') ?? '';
  if (login.includes('AUTHENTICATION_DENIED'))
    return new SignedOut(
      'Jira has locked this account’s sign-in, as it does after failed attempts.',
      `Sign in at ${connection.url} in your browser, then try again.`,
      credential.field,
    );
  if (reply.status === 401 && /scope does not match/i.test(reply.text))
    return new Problem(
      `The token from ${credential.source} lacks the scope to ${doing}.`,
      'Create one with read:jira-work, write:jira-work and read:jira-user.',
      credential.field,
    );
  if (reply.status === 401 || login.includes('AUTHENTICATED_FAILED')) {
    const owner = connection.auth === 'pat' ? '' : ` for ${connection.email}`;
    return new SignedOut(
      `Jira did not accept the token from ${credential.source}${owner}.`,
      `${owner ? 'Check that the email address is that of the token’s owner, and' : 'Check'} that the token has not expired. ${credential.fix}`,
      credential.field,
    );
  }
  if (reply.status < 300) return null;
  if (reply.status === 429 || reply.status >= 500)
    return new Unreachable(
      `Jira could not ${doing} just now (HTTP ${reply.status}).`,
      'Try again in a while.',
    );
  if (reply.status < 400) return notJira(connection.url);

  const { errorMessages, errors } = complaints(reply);
  const reason = [...(errorMessages ?? []), ...Object.values(errors ?? {})].join(' ');
  return new Refused(
    reply.status,
    doing,
    reason.slice(0, LONGEST_REASON) || `HTTP ${reply.status}.`,
    errors ?? {},
  );
}

function complaints(reply: Reply): { errorMessages?: string[]; errors?: Record<string, string> } {
  try {
    return (JSON.parse(reply.text) as object | null) ?? {};
  } catch {
    return {};
  }
}

import { keyLabel } from '../../../shared/issue.ts';
import type { GitHubConnection } from '../../../shared/tracker.ts';
import { type Access, type Api, type Call, nextPage, type Reply, send } from '../http.ts';
import { Gone, UnexpectedResponseError } from '../tracker.ts';
import { isCloudHost, webHost } from './address.ts';
import type { GitHubIssue } from './issue.ts';
import { createPace } from './pace.ts';
import { limitedFor, refusal } from './refusal.ts';

/** GitHub asks for a second between writes. Enterprise Servers have no limits unless their owners set some. */
const cloudPace = createPace(1000);

interface GitHubRepository {
  id: number;
  url: string;
  full_name: string;
  has_issues: boolean;
  permissions?: { push: boolean; triage?: boolean };
  parent?: { full_name: string };
}

/** Requests about one repository. A path follows `/repos/OWNER/NAME`; a whole address is taken as it is. */
export class GitHubClient {
  readonly api: Api;
  readonly host: string;
  readonly name: string;

  constructor({ repository, apiUrl }: GitHubConnection, access: Access) {
    const { token } = access.credential;
    this.name = repository;
    this.host = webHost(apiUrl);
    this.api = {
      url: apiUrl,
      access,
      limitedFor,
      headers: {
        accept: 'application/vnd.github+json',
        'user-agent': 'Rolecall',
        'x-github-api-version': '2022-11-28',
        ...(token && { authorization: `Bearer ${token}` }),
      },
    };
  }

  /** Any reply, whatever its status. */
  send(path: string, call: Call = {}): Promise<Reply> {
    const url = URL.canParse(path) ? path : `${this.api.url}/repos/${this.name}${path}`;
    const go = (): Promise<Reply> => send(this.api, url, call);
    return call.method && isCloudHost(this.host) ? cloudPace(go) : go();
  }

  /** The thing or the list in a successful reply. */
  read<T>(reply: Reply, subject = this.name): T {
    if (reply.status >= 300) throw refusal(reply, subject, this.api.access.credential);
    try {
      const found = JSON.parse(reply.text) as T;
      if ([found].flat().every((each) => Number.isInteger((each as { id: unknown }).id))) return found;
    } catch {
      // Not JSON: a sign-in page, or the website in place of its API.
    }
    throw new UnexpectedResponseError(
      `${this.api.url} did not answer as GitHub’s API does.`,
      'Check the address (an Enterprise Server’s ends in /api/v3), and whether your network wants you to sign in.',
      'apiUrl',
    );
  }

  async ask<T>(path: string, call?: Call): Promise<T> {
    return this.read(await this.send(path, call));
  }

  /** Every page of a list, or null if the server has no such endpoint. */
  async list<T = GitHubIssue>(path: string, call?: Call): Promise<T[] | null> {
    const reply = await this.send(`${path}?per_page=100`, call);
    if (reply.status === 404) return null;
    return [this.read<T[]>(reply), ...(await Array.fromAsync(this.pages<T>(nextPage(reply), call)))].flat();
  }

  /** The pages from `path` on, each asked for when it is wanted. */
  async *pages<T = GitHubIssue>(path: string | null, call?: Call): AsyncGenerator<T[]> {
    while (path) {
      const reply = await this.send(path, call);
      yield this.read<T[]>(reply);
      path = nextPage(reply);
    }
  }

  repository(): Promise<GitHubRepository> {
    return this.ask('');
  }

  /** The key, once it is known to be safe in a path. */
  numberOf(key: string): string {
    if (/^\d+$/.test(key)) return key;
    throw new Gone(`${key} is not an issue of ${this.name}.`, 'Give its number, such as 42.');
  }

  /** An issue that is still in this repository. Writes call it first, so that none follows an issue elsewhere. */
  async issue(key: string, call?: Call): Promise<GitHubIssue> {
    const subject = `issue ${keyLabel(key)} of ${this.name}`;
    const reply = await this.send(`/issues/${this.numberOf(key)}`, call);
    if (reply.status === 404 || reply.status === 410) {
      // A token that has lost sight of the whole repository gets a 404 too.
      await this.repository();
      throw new Gone(
        `GitHub did not find ${subject}.`,
        'Check the number. It may have been deleted or moved.',
      );
    }
    const issue = this.read<GitHubIssue>(reply, subject);
    if (issue.pull_request)
      throw new Gone(`${keyLabel(key)} is a pull request.`, 'Give the number of an issue.');
    // Either the issue has moved, perhaps to the same number elsewhere, or the repository has a new name.
    const elsewhere = !issue.repository_url.toLowerCase().endsWith(`/${this.name.toLowerCase()}`);
    if (elsewhere && issue.repository_url !== (await this.repository()).url)
      throw new Gone(`${keyLabel(key)} has moved to ${issue.html_url}.`, 'Open that repository instead.');
    return issue;
  }

  /** Those of the issues that still exist. */
  async existing(keys: string[]): Promise<GitHubIssue[]> {
    const found: GitHubIssue[] = [];
    for (const key of keys)
      try {
        found.push(await this.issue(key));
      } catch (error) {
        if (!(error instanceof Gone)) throw error;
      }
    return found;
  }

  patch({ number }: GitHubIssue, body: object): Promise<GitHubIssue> {
    return this.ask(`/issues/${number}`, { method: 'PATCH', body });
  }
}

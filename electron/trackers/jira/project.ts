import type { IssueLink, IssueState } from '../../../shared/issue.ts';
import { Problem } from '../../../shared/problem.ts';
import { Gone, type TrackerIssue } from '../tracker.ts';
import { blockersOf } from './blocks.ts';
import type { Client } from './client.ts';
import type { Dialect, EpicFields } from './dialect.ts';
import { notJira, nullIfAbsent } from './refusal.ts';
import type { JiraIssue, JiraReference, JiraStatus, JiraUser } from './shapes.ts';
import { isBuiltInEpicType } from './built-in-types.ts';

const FIELDS =
  'summary description status issuetype labels components assignee parent subtasks issuelinks attachment created updated';
const IMAGE_TYPE = /^image\/(?:png|jpeg|gif|webp)\b/i;

/** Status names differ by project; their categories do not. */
export function stateOf(status?: JiraStatus): IssueState {
  return status?.statusCategory?.key === 'done' ? 'closed' : 'open';
}

/** What names a user for good. */
export function accountOf(user: JiraUser): string {
  return user.accountId ?? user.key ?? user.name ?? '';
}

/** The fields to ask for. Left to itself, Cloud's search sends none. */
export function fieldsWith({ link, name }: EpicFields): string[] {
  return [...FIELDS.split(' '), link, name].filter((field) => field !== undefined);
}

/** Whether it is of an epic type or above, whatever the site calls that. */
export function isEpicType({ fields }: JiraIssue, { name }: EpicFields): boolean {
  const level = fields.issuetype?.hierarchyLevel;
  if (level !== undefined) return level > 0;
  return Boolean(name && fields[name]) || Boolean(fields.issuetype && isBuiltInEpicType(fields.issuetype));
}

/** The key of a sub-task's parent or of an issue's epic. */
export function parentKeyOf({ fields }: JiraIssue, { link }: EpicFields): string | null {
  return fields.parent?.key ?? (link ? (fields[link] as string | null) : null) ?? null;
}

/** One Jira project: reads its issues and puts them in Rolecall's terms. */
export class Project {
  readonly client: Client;
  readonly dialect: Dialect;
  readonly key: string;
  readonly site: string;

  constructor(client: Client, dialect: Dialect) {
    this.client = client;
    this.dialect = dialect;
    this.key = client.connection.project.toUpperCase();
    this.site = client.connection.url;
  }

  /** Any issue of the site, fresh; null if there is none to be seen. `query` replaces the default field list. */
  async find(key: string, query?: string): Promise<JiraIssue | null> {
    if (!/^[a-z]\w*-\d+$/i.test(key))
      throw new Problem(`${key} is not the key of a Jira issue.`, `Give one such as ${this.key}-42.`);
    query ??= `fields=${fieldsWith(await this.dialect.epicFields()).join()}`;
    const path = `/issue/${key.toUpperCase()}?${query}`;
    const issue = await this.client.ask<JiraIssue>(`show ${key}`, path).catch(nullIfAbsent);
    // A gateway's JSON without a key must not be taken for a moved issue, which is removed from the cache.
    if (issue && !issue.key) throw notJira(this.site);
    return issue;
  }

  /** One of the project's own issues, fresh. */
  async read(key: string, query?: string): Promise<JiraIssue> {
    const issue = await this.find(key, query);
    if (!issue) {
      // A stranger gets the same 404.
      await this.client.myself();
      throw new Gone(`${key} does not exist, or your account cannot see it.`, 'Check the key in Jira.');
    }
    if (issue.key !== key.toUpperCase())
      throw new Gone(`${key} has moved to ${issue.key}.`, `Open ${this.#browse(issue.key)} instead.`);
    if (!this.#holds(issue.key))
      throw new Problem(
        `${issue.key} is not in the project ${this.key}.`,
        `Open ${this.#browse(issue.key)} instead.`,
      );
    return issue;
  }

  /** One of the project's own issues, fresh and in Rolecall's terms. */
  async get(key: string): Promise<TrackerIssue> {
    return this.toIssue(await this.read(key), await this.dialect.epicFields());
  }

  toIssue(issue: JiraIssue, epics: EpicFields): TrackerIssue {
    const { key, fields } = issue;
    const { assignee } = fields;
    const blockers = blockersOf(issue, this.client.connection.blockedByLink).map(({ blocker }) =>
      this.toLink(blocker),
    );
    return {
      id: `jira:${this.site.replace(/^https?:\/\//, '')}:${issue.id}`,
      number: Number(key.slice(key.lastIndexOf('-') + 1)),
      key,
      title: fields.summary,
      body: this.markdown(fields.description, issue),
      state: stateOf(fields.status),
      status: fields.status?.name ?? null,
      type: fields.issuetype?.name ?? null,
      labels: fields.labels ?? [],
      components: (fields.components ?? []).map(({ name }) => name),
      assignees: assignee
        ? [{ id: accountOf(assignee), name: assignee.displayName ?? accountOf(assignee) }]
        : [],
      parentKey: parentKeyOf(issue, epics),
      isEpic: isEpicType(issue, epics) || Boolean(fields.subtasks?.length),
      blocked: blockers.some(({ state }) => state === 'open'),
      // The cache cannot follow a blocker that is in another project or outside the filter.
      ...(!this.client.connection.jql &&
        !blockers.some(({ foreign }) => foreign) && { blockerKeys: blockers.map((blocker) => blocker.key) }),
      url: this.#browse(key),
      createdAt: Date.parse(fields.created),
      updatedAt: Date.parse(fields.updated),
    };
  }

  toLink({ key, fields }: JiraReference): IssueLink {
    const link = {
      key,
      title: fields?.summary ?? key,
      state: stateOf(fields?.status),
      url: this.#browse(key),
    };
    return this.#holds(key) ? link : { ...link, foreign: true };
  }

  /** The issue's attachments that can be shown. */
  images(issue: JiraIssue): { url: string; name: string }[] {
    return (issue.fields.attachment ?? [])
      .filter(({ mimeType }) => IMAGE_TYPE.test(mimeType ?? ''))
      .map((file) => ({ url: this.site + this.dialect.attachmentPath(file), name: file.filename }));
  }

  /** The issue's description or one of its comments. A text names an image by its file name. */
  markdown(text: unknown, issue: JiraIssue): string {
    if (!text) return '';
    return this.dialect.toMarkdown(
      text,
      (media) => this.images(issue).findLast(({ name }) => name === media.name)?.url,
    );
  }

  #holds(key: string): boolean {
    return key.startsWith(`${this.key}-`);
  }

  #browse(key: string): string {
    return `${this.site}/browse/${key}`;
  }
}

import type { IssueLink, IssueState } from '../../../shared/issue.ts';
import type { TrackerIssue } from '../tracker.ts';
import { readBody } from './body.ts';

/** What is read of an issue or a pull request, in the API's words. */
export interface GitHubIssue {
  id: number;
  number: number;
  title: string;
  body?: string | null;
  body_html?: string;
  state: string;
  labels: (string | { name?: string })[];
  assignees?: { login: string }[] | null;
  type?: { name: string } | null;
  html_url: string;
  repository_url: string;
  parent_issue_url?: string | null;
  sub_issues_summary?: { total: number };
  issue_dependencies_summary?: { blocked_by: number; total_blocking: number };
  created_at: string;
  updated_at: string;
  pull_request?: object | null;
}

export interface GitHubComment {
  id: number;
  user: { login: string } | null;
  body?: string;
  body_html?: string;
  created_at: string;
}

/** An issue of `host` in our words. Blockers written in its body count as open until someone looks them up. */
export function toIssue(issue: GitHubIssue, host: string): TrackerIssue {
  const { text, parent, children, blockers } = readBody(issue.body);
  const siblings = `${issue.repository_url}/issues/`;
  const parentUrl = issue.parent_issue_url;
  const blocked = Boolean(issue.issue_dependencies_summary?.blocked_by);
  const type = issue.type?.name ?? null;
  return {
    id: `github:${host}:${issue.id}`,
    number: issue.number,
    key: String(issue.number),
    title: issue.title,
    body: text,
    state: stateOf(issue),
    labels: labelsOf(issue),
    url: issue.html_url,
    createdAt: Date.parse(issue.created_at),
    updatedAt: Date.parse(issue.updated_at),
    status: null,
    type,
    components: [],
    assignees: (issue.assignees ?? []).map(({ login }) => ({ id: login, name: login })),
    parentKey: parentUrl?.startsWith(siblings) ? parentUrl.slice(siblings.length) : (parent[0] ?? null),
    isEpic: isEpicType(type) || Boolean(issue.sub_issues_summary?.total || children.length),
    blocked: blocked || blockers.length > 0,
    ...(!blocked && blockers.length > 0 && { blockerKeys: blockers }),
  };
}

/** `other`, as seen from the issue that is linked to it. */
export function toLink(other: GitHubIssue, from: GitHubIssue): IssueLink {
  const link = { key: String(other.number), title: other.title, state: stateOf(other), url: other.html_url };
  if (other.repository_url === from.repository_url) return link;
  return {
    ...link,
    key: `${other.repository_url.split('/').slice(-2).join('/')}#${link.key}`,
    foreign: true,
  };
}

/** Whether an organisation's name for a type of issue means an epic. */
export const isEpicType = (name: string | null): boolean => name?.toLowerCase() === 'epic';

/** The names of its labels. */
export const labelsOf = ({ labels }: GitHubIssue): string[] =>
  labels.flatMap((label) => (typeof label === 'string' ? label : (label.name ?? [])));

const stateOf = ({ state }: GitHubIssue): IssueState => (state === 'closed' ? 'closed' : 'open');

import type { ProblemReport } from './problem.ts';

/** Where a connection's token is: one of these, or with none set, the tracker's usual places. */
export interface TokenSource {
  /** The variable that holds the token. The token itself is never stored. */
  tokenEnv?: string;
  /** A shell command that prints the token. */
  tokenCommand?: string;
  /** Tells this connection's keyring entry from those of other accounts on the same server. */
  keyring?: string;
}

export interface GitHubConnection extends TokenSource {
  kind: 'github';
  /** `OWNER/NAME`. */
  repository: string;
  /** With no slash at the end. */
  apiUrl: string;
}

/** Jira Cloud with a classic token or a scoped one, or Data Center with a personal access token. */
export type JiraAuth = 'cloud' | 'scoped' | 'pat';

/** The user's choice of types, each a name or an id. An absent one is detected. */
export interface JiraTypeSettings {
  taskType?: string;
  epicType?: string;
  subtaskType?: string;
  /** The link description that a blocked issue shows beside its blocker, or the link type's name or id. */
  blockedByLink?: string;
}

export interface JiraConnection extends TokenSource, JiraTypeSettings {
  kind: 'jira';
  /** The project's key, in upper case. */
  project: string;
  /** The site as in the browser, with any context path and no slash at the end. */
  url: string;
  auth: JiraAuth;
  /** The account that a Cloud token belongs to. */
  email?: string;
  /** Narrows the project's issues. */
  jql?: string;
  /** Where scoped tokens are used, in place of `JIRA_GATEWAY`. */
  gatewayUrl?: string;
}

export const GITHUB_API = 'https://api.github.com';
export const JIRA_GATEWAY = 'https://api.atlassian.com';
export const JIRA_TOKEN_VARIABLE = 'JIRA_API_TOKEN';

/** How to reach a tracker that is not on this computer. */
export type RemoteConnection = GitHubConnection | JiraConnection;

export type Connection = RemoteConnection | { kind: 'local' };

/** A project's active tracker, and how its cache stands. */
export interface TrackerStatus {
  kind: Connection['kind'];
  name: string;
  /** When the last complete sync ended. */
  syncedAt: number | null;
  /** How many issues the running sync has read; null when none runs. */
  progress: number | null;
  /** How many it will read, if the tracker says. */
  total: number | null;
  /** When the rate limit that it is waiting out ends. */
  waitingUntil: number | null;
  /** Why the last sync failed. */
  problem: ProblemReport | null;
  /** Whether that was only that the tracker could not be reached. */
  offline: boolean;
}

/** What a tracker is called in a sentence. */
export function trackerName(connection: Connection): string {
  if (connection.kind === 'local') return 'the local tracker';
  return connection.kind === 'github' ? connection.repository : connection.project;
}

/** The repository or Jira project that a connection's keys belong to, whatever its sign-in and its filter. */
export function homeOf(connection: Connection): string {
  if (connection.kind === 'local') return 'local';
  return `${serverUrl(connection)}/${trackerName(connection)}`.toLowerCase();
}

/** The API's address on GitHub, and the site's on Jira. */
export function serverUrl(connection: RemoteConnection): string {
  return connection.kind === 'github' ? connection.apiUrl : connection.url;
}

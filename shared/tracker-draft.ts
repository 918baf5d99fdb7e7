import {
  type Connection,
  JIRA_TOKEN_VARIABLE,
  type JiraAuth,
  type JiraTypeSettings,
  type RemoteConnection,
} from './tracker.ts';

/** A connection as it was typed into the form or given as flags, before any check. */
export interface ConnectionDraft extends JiraTypeSettings {
  kind: RemoteConnection['kind'];
  repository?: string;
  apiUrl?: string;
  project?: string;
  url?: string;
  auth?: JiraAuth;
  email?: string;
  jql?: string;
  gatewayUrl?: string;
  tokenEnv?: string;
  tokenCommand?: string;
  /** For the keyring. In an edit, an empty one keeps the token that is there. */
  token?: string;
}

/** One of the trackers that a project can use. */
export interface ListedTracker {
  id: number;
  name: string;
  connection: Connection;
  active: boolean;
  /** The user added it, so it can be removed. The local one and the default remote's are always there. */
  removable: boolean;
}

/** A default remote that is a fork, while the user has not said whose issues to use. */
export interface Fork {
  repository: string;
  parent: string;
  apiUrl: string;
}

/** Where a connection's token comes from, in a few words. A command is not quoted: it may hold a secret. */
export function tokenPlace({ kind, keyring, tokenCommand, tokenEnv }: RemoteConnection): string {
  if (keyring) return 'the keyring';
  if (tokenCommand) return 'a command';
  if (tokenEnv) return `$${tokenEnv}`;
  return kind === 'jira' ? `$${JIRA_TOKEN_VARIABLE}` : 'the GitHub CLI or its variables';
}

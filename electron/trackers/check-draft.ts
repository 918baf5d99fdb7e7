import { Problem } from '../../shared/problem.ts';
import type { ConnectionDraft } from '../../shared/tracker-draft.ts';
import { fromBrowserUrl } from '../../shared/tracker-url.ts';
import {
  GITHUB_API,
  type GitHubConnection,
  type JiraConnection,
  type RemoteConnection,
  type TokenSource,
} from '../../shared/tracker.ts';
import { isCloudHost, REPOSITORY, webHost } from './github/address.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Checks and tidies a connection as the user typed it. A `Problem` names the wrong field. */
export function checkDraft(draft: ConnectionDraft): RemoteConnection {
  return { ...(draft.kind === 'github' ? gitHub(draft) : jira(draft)), ...tokenSource(draft) };
}

function gitHub({ repository: typed = '', apiUrl }: ConnectionDraft): GitHubConnection {
  const pasted = fromBrowserUrl(typed);
  const repository = REPOSITORY.exec(pasted?.repository ?? typed.trim())?.[1];
  if (!repository)
    throw new Problem(
      'That is not the name of a GitHub repository.',
      'Write it as OWNER/NAME, such as acme/shop.',
      'repository',
    );
  const url = server(apiUrl?.trim() || pasted?.apiUrl || GITHUB_API, 'apiUrl', 'https://HOST/api/v3');
  const host = webHost(url);
  return { kind: 'github', repository, apiUrl: isCloudHost(host) ? `https://api.${host}` : url };
}

function jira(draft: ConnectionDraft): JiraConnection {
  const pasted = fromBrowserUrl(draft.project ?? '');
  const typedUrl = draft.url?.trim() || pasted?.url || '';
  const read = fromBrowserUrl(typedUrl);
  const page = read?.kind === 'jira' ? read : undefined;
  const url = server(page?.url ?? typedUrl, 'url', 'https://acme.atlassian.net');
  const project = (pasted?.project ?? draft.project ?? '').trim().toUpperCase();
  if (!/^[A-Z]\w*$/.test(project))
    throw new Problem(
      'That is not the key of a Jira project.',
      'It is the part before the dash in an issue’s key: SHOP for SHOP-12.',
      'project',
    );
  const auth = draft.auth ?? pasted?.auth ?? page?.auth ?? 'cloud';
  const email = auth === 'pat' ? undefined : (draft.email ?? '').trim();
  if (email !== undefined && !/^[^\s:@]+@[^\s:@]+$/.test(email))
    throw new Problem(
      'Jira Cloud needs the email address of the account that the token belongs to.',
      'Give the one that you sign in to Atlassian with.',
      'email',
    );
  const gateway = auth === 'scoped' ? draft.gatewayUrl?.trim() : undefined;
  const gatewayUrl = gateway ? server(gateway, 'gatewayUrl', 'https://api.atlassian.com') : undefined;
  const [jql, taskType, epicType, subtaskType, blockedByLink] = (
    ['jql', 'taskType', 'epicType', 'subtaskType', 'blockedByLink'] as const
  ).map((field) => draft[field]?.trim() || undefined);
  const types = { taskType, epicType, subtaskType, blockedByLink };
  return { kind: 'jira', project, url, auth, email, jql, gatewayUrl, ...types };
}

function server(text: string, field: string, example: string): string {
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  const safe = url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.test(url.hostname));
  if (!url || !safe || url.username || url.password)
    throw new Problem(
      'The address must begin with https:// and hold no user name or password.',
      `It looks like ${example}.`,
      field,
    );
  return url.origin + url.pathname.replace(/\/+$/, '');
}

function tokenSource(draft: ConnectionDraft): TokenSource {
  const tokenEnv = draft.tokenEnv?.trim();
  const tokenCommand = draft.tokenCommand?.trim();
  if ([tokenEnv, tokenCommand, draft.token].filter((source) => source !== undefined).length > 1)
    throw new Problem(
      'A token comes from one place.',
      'Choose the keyring, a variable or a command.',
      'token',
    );
  // The value is not repeated in the message, since it may be the token.
  if (tokenEnv !== undefined && !/^[a-z_]\w*$/i.test(tokenEnv))
    throw new Problem(
      'That is not the name of an environment variable.',
      'Give the name alone, such as WORK_TOKEN, with no $ before it.',
      'tokenEnv',
    );
  if (tokenCommand === '')
    throw new Problem(
      'The token command is empty.',
      'Give one such as “pass show work/jira”.',
      'tokenCommand',
    );
  return { tokenEnv, tokenCommand };
}

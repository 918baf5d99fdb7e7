import { homedir } from 'node:os';
import { Problem } from '../../shared/problem.ts';
import { type GitHubConnection, JIRA_TOKEN_VARIABLE, type RemoteConnection } from '../../shared/tracker.ts';
import { isCloudHost, webHost } from './github/address.ts';
import { readToken } from './keyring.ts';
import { runTokenCommand } from './token-command.ts';

const GH_TIMEOUT_MS = 15_000;
/** Tokens are valid variable names, so one that was pasted in place of a name must not be repeated. */
const LOOKS_LIKE_A_TOKEN = /^(gh[a-z]_|github_pat_|ATATT)|[a-zA-Z\d]{30}/;

/** A connection's token, with what to say when it is refused. */
export interface Credential {
  /** Null where the user is not signed in to GitHub; public repositories can still be read. */
  token: string | null;
  /** Where the token came from, to follow “the token from”. */
  source: string;
  /** How to supply a token that works. */
  fix: string;
  /** The form field to blame for a refused token. */
  field: string;
}

type Origin = Omit<Credential, 'token'>;

function checked(text: string, origin: Origin): Credential {
  const token = text.trim();
  // fetch would refuse such a header, and quote it in its error.
  if (/[^!-~]/.test(token))
    throw new Problem(`What came from ${origin.source} is more than a token.`, origin.fix, origin.field);
  return { token, ...origin };
}

/** A token that the user has just given, and that is not stored yet. */
export function typedCredential(token: string): Credential {
  return checked(token, {
    source: 'your input',
    fix: 'Paste the whole of a current token, and nothing else.',
    field: 'token',
  });
}

/** Gets the token from the one place that the connection names, or else from the tracker's usual places. */
export async function findCredential(
  connection: RemoteConnection,
  env: NodeJS.ProcessEnv,
): Promise<Credential> {
  if (connection.keyring) return fromKeyring(connection);
  if (connection.tokenCommand)
    return checked(await runTokenCommand(connection.tokenCommand, env), {
      source: 'the token command',
      fix: 'Have the command print a current token, alone on its first line.',
      field: 'tokenCommand',
    });
  if (connection.tokenEnv) return fromVariable(connection.tokenEnv, env);
  return connection.kind === 'jira' ? fromVariable(JIRA_TOKEN_VARIABLE, env) : asGhWould(connection, env);
}

async function fromKeyring(connection: RemoteConnection): Promise<Credential> {
  const fix = 'Enter a current token under Tracker in Settings, or add the tracker again with --token-stdin.';
  const token = await readToken(connection);
  if (!token) throw new Problem('The keyring holds no token for this connection.', fix, 'token');
  return checked(token, { source: 'the keyring', fix, field: 'token' });
}

function fromVariable(name: string, env: NodeJS.ProcessEnv): Credential {
  const text = env[name];
  if (!text?.trim())
    throw new Problem(
      `${LOOKS_LIKE_A_TOKEN.test(name) ? 'The token variable' : name} is not set.`,
      'Set that variable to a token before you start Rolecall, or use the keyring or a command.',
      'tokenEnv',
    );
  const fix = `Set ${name} to a current token that can read the issues.`;
  return checked(text, { source: name, fix, field: 'tokenEnv' });
}

async function asGhWould({ apiUrl }: GitHubConnection, env: NodeJS.ProcessEnv): Promise<Credential> {
  const host = webHost(apiUrl);
  const usual = isCloudHost(host)
    ? ['GH_TOKEN', 'GITHUB_TOKEN']
    : ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
  const variable = usual.find((name) => env[name]?.trim());
  if (variable) return fromVariable(variable, env);
  const { execa } = await import('execa');
  const login = await execa('gh', ['auth', 'token', '--hostname', host], {
    cwd: homedir(),
    env,
    extendEnv: false,
    stdin: 'ignore',
    timeout: GH_TIMEOUT_MS,
    reject: false,
  });
  const origin = {
    source: 'gh auth token',
    fix: `Sign in with “gh auth login --hostname ${host}”, or set ${usual[0]}.`,
    field: 'token',
  };
  return !login.failed && login.stdout.trim() ? checked(login.stdout, origin) : { token: null, ...origin };
}

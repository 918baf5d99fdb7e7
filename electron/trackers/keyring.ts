import type { AsyncEntry } from '@napi-rs/keyring';
import { Problem, type ProblemReport, report } from '../../shared/problem.ts';
import { JIRA_GATEWAY, type RemoteConnection, serverUrl } from '../../shared/tracker.ts';

const SERVICE = 'Rolecall';
/** Long enough to type the password of a locked keyring. */
const TIMEOUT_MS = 120_000;

/** The servers are part of the entry's name, so a connection that is pointed elsewhere finds no token. */
export function entryName(connection: RemoteConnection): string {
  const urls = [serverUrl(connection)];
  if (connection.kind === 'jira' && connection.auth === 'scoped')
    urls.push(connection.gatewayUrl ?? JIRA_GATEWAY);
  return [...urls.map((url) => new URL(url).origin), connection.keyring].join(' ');
}

async function withEntry<Result>(
  name: string,
  use: (entry: AsyncEntry, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    // Left to itself the library falls back on the kernel's keyring, which a restart empties.
    const entry = new AsyncEntry(SERVICE, name, { linux: { store: 'secret-service' } });
    return await use(entry, AbortSignal.timeout(TIMEOUT_MS));
  } catch {
    throw new Problem(
      'This computer has no keyring that Rolecall can open.',
      'Unlock or install one, or take the token from a variable or a command.',
      'token',
    );
  }
}

/** Null if the keyring holds none for this connection. */
export function readToken(connection: RemoteConnection): Promise<string | null> {
  return withEntry(entryName(connection), async (entry, signal) => (await entry.getPassword(signal)) ?? null);
}

/** Puts the connection's token in the keyring. */
export function storeToken(connection: RemoteConnection, token: string): Promise<void> {
  return withEntry(entryName(connection), (entry, signal) => entry.setPassword(token, signal));
}

/** Takes the connection's token out of the keyring, if it is there. */
export async function deleteToken(connection: RemoteConnection): Promise<void> {
  await withEntry(entryName(connection), (entry, signal) => entry.deleteCredential(signal));
}

/** Why tokens cannot be kept in a keyring here, or null if they can. */
export function keyringProblem(): Promise<ProblemReport | null> {
  return withEntry('probe', (entry, signal) => entry.getPassword(signal)).then(() => null, report);
}

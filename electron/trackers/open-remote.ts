import type { RemoteConnection } from '../../shared/tracker.ts';
import { findCredential } from './credentials.ts';
import type { Access } from './http.ts';
import type { Tracker } from './tracker.ts';

/** Loads the code for a connection's kind of tracker and finds its token. */
export async function openRemote(
  connection: RemoteConnection,
  env: NodeJS.ProcessEnv,
  options: Partial<Omit<Access, 'env'>> = {},
): Promise<Tracker> {
  const access = {
    ...options,
    env,
    credential: options.credential ?? (await findCredential(connection, env)),
  };
  switch (connection.kind) {
    case 'jira':
      return (await import('./jira/jira.ts')).openJira(connection, access);
    case 'github':
      return (await import('./github/github.ts')).openGitHub(connection, access);
  }
}

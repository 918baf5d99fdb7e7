import { openRemote } from '../../electron/trackers/open-remote.ts';

/** Hands `use` the real tracker on a stand-in, and then closes the stand-in. */
export async function withTracker({ connection, token, close }, use) {
  try {
    return await use(await openRemote(connection, { [connection.tokenEnv]: token }));
  } finally {
    close();
  }
}

import { onTestFinished } from 'vitest';
import { openRemote } from '../../electron/trackers/open-remote.ts';
import { startFakeGitHub } from '../stand-ins/fake-github.js';

/** The real tracker on a GitHub stand-in, which closes with the test. */
export function trackerOn(github, options) {
  onTestFinished(github.close);
  return openRemote(github.connection, { [github.connection.tokenEnv]: github.token }, options);
}

/** A fake GitHub and the real tracker on it, for the length of one test. */
export async function setUpGitHub(traps, options) {
  const github = await startFakeGitHub(traps);
  return { github, tracker: await trackerOn(github, options) };
}

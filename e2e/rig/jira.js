import { onTestFinished } from 'vitest';
import { openJira } from '../../electron/trackers/jira/jira.ts';
import { startJira } from '../stand-ins/jira.js';

/** A stand-in Jira for one Vitest test, and a tracker on it. `open` gives another, with changed settings. */
export async function setUpJira(flavour, options) {
  const jira = await startJira({ flavour, ...options });
  onTestFinished(jira.close);
  const open = ({ token = jira.token, onWait, ...settings } = {}) =>
    openJira(
      { ...jira.connection, ...settings },
      { credential: { token, source: 'a test', fix: 'Set another.', field: 'token' }, env: {}, onWait },
    );
  return { jira, site: jira.site, tracker: open(), open };
}

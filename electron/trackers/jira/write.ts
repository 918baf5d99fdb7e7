import { Problem } from '../../../shared/problem.ts';
import type { Call } from '../http.ts';
import { Dropped, type TrackerIssue } from '../tracker.ts';
import type { Project } from './project.ts';
import { refusedWith } from './refusal.ts';
import type { JiraField } from './shapes.ts';

/** The inputs that Jira's fields come from. */
const INPUTS: Record<string, string> = { summary: 'title', description: 'body', labels: 'labels' };

/** Sends a write. A refusal calls the fields at fault what Jira's own screens call them. */
export async function write<T>({ client }: Project, doing: string, path: string, call: Call): Promise<T> {
  try {
    return await client.ask<T>(doing, path, call);
  } catch (error) {
    if (!refusedWith(error, 400) || !Object.keys(error.faults).length) throw error;
    const known = await client.ask<JiraField[]>('list its fields', '/field').catch(() => []);
    const faults = Object.entries(error.faults).map(([id, text]) => {
      const name = known.find((field) => field.id === id)?.name ?? id;
      // In every language, only the error for a field that is not on the screen quotes the field's id.
      const offScreen = new RegExp(
        `\\p{Quotation_Mark}\\s?${RegExp.escape(id)}\\s?\\p{Quotation_Mark}`,
        'u',
      ).test(text);
      return {
        id,
        offScreen,
        text: offScreen ? `“${name}” is not on the project’s screen for this.` : `“${name}”: ${text}`,
      };
    });
    const input = faults.map(({ id }) => INPUTS[id]).find(Boolean);
    let fix = input
      ? 'Correct it and try again.'
      : 'Do this in Jira, or ask its administrator to give required fields a default.';
    if (faults.some(({ offScreen }) => offScreen))
      fix = 'Leave it out, or ask a Jira administrator to add it to the screen.';
    throw new Problem(`Jira refused to ${doing}. ${faults.map(({ text }) => text).join(' ')}`, fix, input);
  }
}

/** Returns an issue that was read back after a write, unless one of the named changes is not in it. */
export function confirm(issue: TrackerIssue, kept: Record<string, boolean>): TrackerIssue {
  const lost = Object.keys(kept).filter((change) => !kept[change]);
  if (!lost.length) return issue;
  throw new Dropped(
    `Jira reported success, but did not keep the ${new Intl.ListFormat('en').format(lost)} of ${issue.key}.`,
    'A permission, a workflow rule or an automation may have undone it. Check the issue in Jira.',
    issue,
  );
}

import type { Issue, IssueDetails } from '../../../shared/issue.ts';
import { type Blocked, type Flag, flagPlace } from '../../../shared/safety.ts';
import { hiddenText } from './scan.ts';

const LINES_IN_WARNING = 5;

/** What an agent would read in an issue and its comments that the rendered issue does not show. */
export function hiddenInIssue(issue: Pick<Issue, 'title' | 'body'>, details: IssueDetails | null): Flag[] {
  const parts = [
    { field: 'Title', text: issue.title },
    { field: 'Description', text: issue.body },
    ...(details?.textFields ?? []).map(({ name, body }) => ({ field: name, text: `${body}\n${name}` })),
    ...(details?.comments ?? []).map(({ author, body }) => ({ field: `Comment by ${author}`, text: body })),
  ];
  return parts.flatMap(({ field, text }) => hiddenText(text).map((flag) => ({ ...flag, field })));
}

/** Flags as indented lines of text. */
export function flagLines(flags: Flag[]): string[] {
  return flags.map((flag) => `  ${flagPlace(flag)} (${flag.category}): ${flag.text}`);
}

/** Tells the user that a run goes without some text, and how to change that. */
export function blockedWarning({ name, target }: Blocked): string {
  const argument = /\s/.test(target) ? `"${target}"` : target;
  return `Flagged text in ${name} is blocked, and the agent gets a notice in its place. Review it on the Personas screen, or with: rolecall persona scan ${argument} --accept`;
}

/** One warning of an issue's hidden text, or none. */
export function hiddenWarning(hidden: Flag[]): string[] {
  const more = hidden.length - LINES_IN_WARNING;
  const lines = [
    'The issue has hidden text, which the agent reads:',
    ...flagLines(hidden.slice(0, LINES_IN_WARNING)),
    ...(more > 0 ? [`  And ${more} more.`] : []),
  ];
  return hidden.length > 0 ? [lines.join('\n')] : [];
}

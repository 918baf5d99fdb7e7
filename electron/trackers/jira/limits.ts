import { Problem } from '../../../shared/problem.ts';

const LONGEST_LINE = 255;
const LONGEST_TEXT = 32_767;

/** Refuses, before anything is sent, what Jira cannot hold. */
export function checkLimits({
  title,
  body,
  labels,
}: {
  title?: string;
  body?: string;
  labels?: string[];
}): void {
  if (title !== undefined) {
    if (/[\r\n]/.test(title))
      throw new Problem('A Jira summary is a single line.', 'Remove the line break.', 'title');
    checkLength('summary', title, LONGEST_LINE, 'title');
  }
  if (body !== undefined) checkLength('description or comment', body, LONGEST_TEXT, 'body');
  for (const label of labels ?? []) {
    if (/\s/.test(label))
      throw new Problem(
        `A Jira label cannot hold spaces, as “${label}” does.`,
        `Try ${label.trim().replace(/\s+/g, '-')}.`,
        'labels',
      );
    checkLength('label', label, LONGEST_LINE, 'labels');
  }
}

function checkLength(what: string, text: string, most: number, field: string): void {
  if (text.length > most)
    throw new Problem(
      `A Jira ${what} holds at most ${most.toLocaleString('en')} characters, and this one has ${text.length.toLocaleString('en')}.`,
      'Shorten it.',
      field,
    );
}

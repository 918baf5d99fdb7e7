import type { IssueEdit, LabelChange } from '../../shared/issue.ts';
import { Problem } from '../../shared/problem.ts';

const LONGEST_TITLE = 1_000;
const LONGEST_BODY = 1_000_000;

/** Checks the fields that are set, and drops stray spaces, blank labels and repeated ones. */
export function tidy<Edit extends IssueEdit>(edit: Edit): Edit {
  const title = edit.title?.trim().replace(/\s+/g, ' ');
  if (title === '')
    throw new Problem('An issue needs a title.', 'Say in a line what is to be done.', 'title');
  if (title && title.length > LONGEST_TITLE)
    throw new Problem(
      `The title is longer than ${LONGEST_TITLE} characters.`,
      'Move the detail to the description.',
      'title',
    );
  if (edit.body && edit.body.length > LONGEST_BODY)
    throw new Problem(
      'The description is longer than a million characters.',
      'Put the text in a file and name the file.',
      'body',
    );
  const labels =
    edit.labels && new Map(edit.labels.map((label) => [label.trim().toLowerCase(), label.trim()]));
  const tidied = { ...edit, title, labels: labels && [...labels.values()].filter(Boolean) };
  return Object.fromEntries(Object.entries(tidied).filter(([, value]) => value !== undefined)) as Edit;
}

/** Whether a label names a persona. */
export const isRoleLabel = (label: string): boolean => /^\s*role\s*:/i.test(label);

/** Whether two labels are the same one. */
export function sameLabel(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

/** The change that turns one set of labels into another. */
export function labelChange(from: string[], to: string[]): Required<LabelChange> {
  return {
    add: to.filter((label) => !from.some((had) => sameLabel(had, label))),
    remove: from.filter((label) => !to.some((kept) => sameLabel(kept, label))),
  };
}

/** Checks a comment's text. */
export function tidyComment(text: string): string {
  if (!text.trim()) throw new Problem('The comment is empty.', 'Write something first.', 'text');
  if (text.length > LONGEST_BODY)
    throw new Problem('The comment is longer than a million characters.', 'Shorten it.', 'text');
  return text.trimEnd();
}

import type { IssueDraft, LabelChange } from '../../../shared/issue.ts';
import type { SyncQuestion } from '../../../shared/plan-sync.ts';
import { isRoleLabel, labelChange } from '../../issues/draft.ts';
import type { Tracker, TrackerIssue } from '../../trackers/tracker.ts';
import type { Entry } from './journal.ts';

/** What to send so that an issue has the plan's changes. */
export interface Difference {
  text: Partial<Pick<IssueDraft, 'title' | 'body'>>;
  labels: Required<LabelChange>;
  /** The fields that were changed on both sides. */
  clashes: SyncQuestion['versions'];
}

const lines = (text: string): string =>
  text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');

const without = (labels: string[], others: string[]): string[] => labelChange(others, labels).add;

/** Compares three ways: the plan, what was last sent, and the issue. What only the tracker has changed stays. */
export function difference(
  draft: IssueDraft,
  { sent, seen, tried }: Entry,
  issue: TrackerIssue,
  { asStored }: Pick<Tracker, 'asStored'>,
): Difference {
  const ours = [sent, ...tried];
  const text: Difference['text'] = {};
  const clashes: Difference['clashes'] = [];
  for (const field of ['title', 'body'] as const) {
    const holds = ({ [field]: words }: IssueDraft): boolean =>
      lines(issue[field]) === lines(field === 'body' && asStored ? asStored(words) : words);
    if (ours.every((earlier) => earlier[field] === draft[field]) || holds(draft)) continue;
    text[field] = draft[field];
    if (issue[field] !== seen[field] && !ours.some(holds))
      clashes.push({ field, theirs: issue[field], ours: draft[field] });
  }

  const ourLabels = ours.flatMap(({ labels }) => labels);
  const unsent = ours.flatMap(({ labels }) => without(draft.labels, labels));
  const add = without([...new Set(unsent)], issue.labels);
  const extra = without(issue.labels, draft.labels);
  const foreign = without(extra, ourLabels);
  const role = unsent.find(isRoleLabel);
  const theirRoles = role ? foreign.filter(isRoleLabel) : [];
  if (role && theirRoles.length > 0)
    clashes.push({ field: 'persona', theirs: theirRoles.join(', '), ours: role });
  return { text, labels: { add, remove: [...without(extra, foreign), ...theirRoles] }, clashes };
}

/** The plan's draft with each field that clashes left as it was last sent. */
export function yielding(draft: IssueDraft, sent: IssueDraft, clashes: Difference['clashes']): IssueDraft {
  const kept = { ...draft };
  for (const { field } of clashes)
    if (field === 'title' || field === 'body') kept[field] = sent[field];
    else
      kept.labels = [
        ...draft.labels.filter((label) => !isRoleLabel(label)),
        ...sent.labels.filter(isRoleLabel),
      ];
  return kept;
}

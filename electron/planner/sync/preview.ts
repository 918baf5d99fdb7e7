import { keyLabel } from '../../../shared/issue.ts';
import type { SyncItem, SyncPreview } from '../../../shared/plan-sync.ts';
import { trackerName } from '../../../shared/tracker.ts';
import { MOST_SUB_ISSUES } from '../../trackers/github/links.ts';
import type { Tracker } from '../../trackers/tracker.ts';
import { difference } from './difference.ts';
import { EPIC } from './journal.ts';
import type { Finding, Survey } from './survey.ts';
import type { LinkChange, Target } from './target.ts';

/** Puts a survey into words. */
export function describe(target: Target, tracker: Tracker, survey: Survey): SyncPreview {
  const { plan, connection, journal } = target;
  const titles = new Map(survey.findings.map(({ item, draft }) => [item, draft.title]));

  function linkText({ kind, linked, other = EPIC, key }: LinkChange): string[] {
    // A blocker that has no issue, and gets none now, is linked when it is synced.
    if (!key && !titles.has(other)) return [];
    const name = key ? keyLabel(key) : kind === 'parent' ? 'the epic' : `“${titles.get(other)}”`;
    return [`${linked ? '' : 'no longer '}${kind === 'parent' ? 'under' : 'blocked by'} ${name}`];
  }

  function edits({ item, draft, issue, scope }: Finding): string[] {
    if (scope !== 'whole') return [];
    if (!issue) return draft.labels;
    const { text, labels } = difference(draft, journal.entries.get(item)!, issue, tracker);
    return [
      ...Object.keys(text).map((field) => `new ${field}`),
      ...labels.add.map((label) => `add ${label}`),
      ...labels.remove.map((label) => `remove ${label}`),
    ];
  }

  const items = survey.findings.flatMap((finding): SyncItem[] => {
    const { item, draft, issue, scope, question } = finding;
    const changes = [...edits(finding), ...survey.links(finding).flatMap(linkText)];
    if (scope !== 'whole' && (!issue || changes.length === 0)) return [];
    if (scope === 'dropped') changes.unshift('left the plan; its issue stays');
    const action = !issue ? 'create' : changes.length > 0 ? 'update' : 'none';
    return [
      {
        taskId: item === EPIC ? null : item,
        title: draft.title,
        key: issue?.key ?? null,
        action,
        changes,
        question,
      },
    ];
  });
  const tooMany = connection.kind === 'github' && plan.tasks.length > MOST_SUB_ISSUES;
  return {
    tracker: trackerName(connection),
    items,
    required: survey.required,
    warnings: tooMany
      ? [
          `GitHub allows ${MOST_SUB_ISSUES} sub-issues under one issue. The rest are linked to the epic by a line in their body.`,
        ]
      : [],
  };
}

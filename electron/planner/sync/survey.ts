import { hash } from 'node:crypto';
import { keyLabel } from '../../../shared/issue.ts';
import type { RequiredField, SyncQuestion } from '../../../shared/plan-sync.ts';
import { Problem } from '../../../shared/problem.ts';
import { labelChange } from '../../issues/draft.ts';
import { Gone, type Tracker, type TrackerIssue } from '../../trackers/tracker.ts';
import { difference } from './difference.ts';
import { type Entry, EPIC } from './journal.ts';
import { keyOf, type LinkChange, linkChanges, type Target } from './target.ts';
import { givenEpic, type Wanted, wantedIssues } from './wanted.ts';

const READ_AT_ONCE = 4;
const MINUTE = 60_000;
/** How long after a create the issue may still be missing: GitHub ends a request at 10 s, and Jira's search lags. */
export const SETTLES_MS = { local: 0, github: 10_000, jira: 15 * MINUTE };
/** Only recent issues are looked through, so after this long a miss proves nothing either. */
const RECENT_MS = 24 * 60 * MINUTE;

/** One of the plan's issues as the tracker has it now. */
export interface Finding extends Wanted {
  /** `links`: only its links are synced. `dropped`: it has left the plan, and loses its links. */
  scope: 'whole' | 'links' | 'dropped';
  issue: TrackerIssue | null;
  question: SyncQuestion | null;
}

/** What a sync starts from. */
export interface Survey {
  findings: Finding[];
  required: RequiredField[];
  /** The changes to a finding's links that this sync covers, by the journal as it is now. */
  links(finding: Finding): LinkChange[];
}

function question(
  kind: SyncQuestion['kind'],
  text: string,
  about: unknown,
  versions: SyncQuestion['versions'] = [],
): SyncQuestion {
  return { id: hash('sha256', JSON.stringify([kind, about, versions])).slice(0, 16), kind, text, versions };
}

/** What the journal is to say of an issue whose create did not end well. */
export function salvaged({ sent }: Entry, { key, url, labels }: TrackerIssue): Partial<Entry> {
  const missing = labelChange(labels, sent.labels).add;
  return {
    key,
    url,
    doubtSince: null,
    sent: { ...sent, labels: sent.labels.filter((label) => !missing.includes(label)) },
  };
}

async function look({ journal, connection }: Target, tracker: Tracker, finding: Finding): Promise<void> {
  const entry = journal.entries.get(finding.item);
  if (entry?.key) {
    try {
      finding.issue = await tracker.get(entry.key);
    } catch (error) {
      if (!(error instanceof Gone)) throw error;
      if (finding.scope === 'whole') finding.question = question('gone', error.message, entry.key);
    }
  } else if (entry?.doubtSince) {
    const age = Date.now() - entry.doubtSince;
    finding.issue = await tracker.findByMarker(entry.marker);
    // In memory only, as a preview writes nothing.
    if (finding.issue) Object.assign(entry, salvaged(entry, finding.issue));
    else if (
      finding.scope === 'whole' &&
      connection.kind !== 'local' &&
      (age < SETTLES_MS[connection.kind] || age > RECENT_MS)
    )
      finding.question = question(
        'unconfirmed',
        `“${entry.sent.title}” was sent, but no reply came and the tracker does not list it. It may exist all the same.`,
        [entry.marker, entry.doubtSince],
      );
  }
  if (!entry || !finding.issue || finding.scope !== 'whole') return;
  const { clashes } = difference(finding.draft, entry, finding.issue, tracker);
  if (clashes.length === 0) return;
  const fields = new Intl.ListFormat('en').format(clashes.map(({ field }) => field));
  const { key } = finding.issue;
  const text = `The ${fields} of ${keyLabel(key)} changed on the tracker as well as in the plan.`;
  finding.question = question('edited', text, key, clashes);
}

function inScope(target: Target, taskId: string | undefined): Finding[] {
  const { plan, connection, journal } = target;
  const wanted = wantedIssues(plan, connection);
  const finding = (each: Wanted, scope: Finding['scope']): Finding => ({
    ...each,
    scope,
    issue: null,
    question: null,
  });
  if (taskId === undefined) {
    const items = new Set(wanted.map(({ item }) => item));
    const dropped = [...journal.entries]
      .filter(([item]) => !items.has(item))
      .map(([item, { sent }]) => finding({ item, draft: sent, parent: [], blocker: [] }, 'dropped'))
      .filter((each) => linkChanges(target, each).length > 0 || journal.entries.get(each.item)!.doubtSince);
    return [...wanted.map((each) => finding(each, 'whole')), ...dropped];
  }
  if (!plan.tasks.some(({ id }) => id === taskId))
    throw new Problem(`The plan has no task “${taskId}”.`, '“rolecall plan show” gives the ids.', 'task');
  return wanted.flatMap((each) => {
    if (each.item === taskId || (each.item === EPIC && !keyOf(target, EPIC))) return finding(each, 'whole');
    const linked = each.item === EPIC || (each.blocker.includes(taskId) && keyOf(target, each.item));
    return linked ? finding(each, 'links') : [];
  });
}

/** Reads from the tracker all that a sync of the plan, or of one task, needs to know. It writes nothing. */
export async function survey(target: Target, tracker: Tracker, taskId?: string): Promise<Survey> {
  const findings = inScope(target, taskId);
  const untitled = findings.find(({ draft, scope }) => scope === 'whole' && !draft.title);
  if (untitled)
    throw new Problem(
      `${untitled.item === EPIC ? 'The epic' : `Task “${untitled.item}”`} has no title.`,
      'Give it one, then sync again.',
    );
  const given = givenEpic(target.plan, target.connection);
  if (given) await tracker.get(given);
  for (let start = 0; start < findings.length; start += READ_AT_ONCE)
    await Promise.all(findings.slice(start, start + READ_AT_ONCE).map((each) => look(target, tracker, each)));

  const missing = findings.filter(({ issue, scope }) => !issue && scope === 'whole');
  const required: RequiredField[] = [];
  for (const epic of new Set(missing.map(({ item }) => item === EPIC)))
    required.push(...((await tracker.requiredFields?.({ epic, parent: given ?? undefined })) ?? []));
  return {
    findings,
    required: [...new Map(required.map((field) => [field.id, field])).values()],
    links: (finding) =>
      linkChanges(target, finding).filter(({ other }) => finding.scope !== 'links' || other === taskId),
  };
}

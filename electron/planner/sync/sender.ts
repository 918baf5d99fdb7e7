import { randomUUID } from 'node:crypto';
import { keyLabel } from '../../../shared/issue.ts';
import type { SyncResult } from '../../../shared/plan-sync.ts';
import { report } from '../../../shared/problem.ts';
import { Dropped, type Tracker, type TrackerIssue } from '../../trackers/tracker.ts';
import { difference, yielding } from './difference.ts';
import { EPIC } from './journal.ts';
import { type Finding, salvaged, type Survey } from './survey.ts';
import { keyOf, type LinkChange, type Target } from './target.ts';
import type { Watch } from './watch.ts';

export interface Sending {
  target: Target;
  tracker: Tracker;
  watch: Watch;
  fields: Record<string, string[]>;
  agreed: string[];
  /** Takes each issue as the tracker returns it. */
  keep: (issue: TrackerIssue) => void;
}

/** Makes the writes that a survey calls for. Each is in the journal before it is sent, so it can stop anywhere. */
export class Sender {
  readonly #parts: Sending;
  readonly #created = new Set<string>();
  readonly #updated = new Set<string>();
  readonly #notDone: Pick<SyncResult, 'left' | 'problems'> = { left: [], problems: [] };

  constructor(parts: Sending) {
    this.#parts = parts;
  }

  /** What has been done so far. */
  result(): Omit<SyncResult, 'cancelled'> {
    return {
      created: this.#created.size,
      updated: this.#updated.difference(this.#created).size,
      ...this.#notDone,
    };
  }

  async send(survey: Survey): Promise<void> {
    const { target, tracker, watch, agreed, keep } = this.#parts;
    const { findings } = survey;
    // The survey may have found issues whose replies were lost.
    for (const { item, issue } of findings) if (issue) target.journal.write(item, { url: issue.url });

    const whole = findings.filter(({ scope }) => scope === 'whole');
    watch.expect(
      whole.length +
        findings.flatMap((each) => survey.links(each).filter(({ kind }) => each.issue || kind === 'blocker'))
          .length,
    );
    const hasEpic = (): boolean => findings.every(({ item, issue }) => item !== EPIC || issue);
    if (!hasEpic() && whole[0]?.item !== EPIC)
      this.#notDone.problems.push({
        message: 'The epic is gone from the tracker.',
        fix: 'Sync the whole plan.',
      });
    for (const finding of whole) {
      const { question, issue, item } = finding;
      const allowed = !question || agreed.includes(question.id) || agreed.includes(question.kind);
      if (!allowed) this.#notDone.left.push(question);
      await watch.step(`${issue ? `Checking ${keyLabel(issue.key)}` : 'Creating'} “${finding.draft.title}”`);
      if (issue) await this.#despiteDrops(this.#edit(finding, issue, allowed));
      else if (allowed && (item === EPIC || hasEpic())) await this.#despiteDrops(this.#create(finding));
    }

    const absent = new Set(findings.filter(({ issue }) => !issue).map(({ item }) => item));
    const stale = new Set(this.#created.size > 0 ? [keyOf(target, EPIC)!] : []);
    // Removals first: a link that is turned round would otherwise close a cycle.
    for (const linked of [false, true])
      for (const finding of findings.filter(({ issue }) => issue))
        for (const link of survey.links(finding)) {
          if (link.linked !== linked || !link.key || (linked && absent.has(link.other!))) continue;
          const { key } = finding.issue!;
          await watch.step(`${linked ? 'Linking' : 'Unlinking'} ${keyLabel(key)} and ${keyLabel(link.key)}`);
          await this.#despiteDrops(this.#link(finding, link, link.key));
          stale.add(key);
        }
    // Links do not show among a tracker's recent changes. The work is done, so a failure here is no failure.
    for (const key of stale) if (!watch.cancelled.aborted) await tracker.get(key).then(keep, () => {});
  }

  /** What the tracker left out is told at the end, and tried again by the next sync. */
  async #despiteDrops(work: Promise<void>): Promise<void> {
    try {
      await work;
    } catch (error) {
      if (!(error instanceof Dropped)) throw error;
      this.#notDone.problems.push(report(error));
    }
  }

  async #create(finding: Finding): Promise<void> {
    const { target, tracker, watch, fields, keep } = this.#parts;
    const { journal } = target;
    const { item, draft } = finding;
    const parent = item === EPIC ? undefined : keyOf(target, EPIC)!;
    const marker = randomUUID();
    const seen = { title: draft.title, body: draft.body };
    journal.write(item, {
      ...{ marker, doubtSince: null, key: null, url: null, sent: draft, seen, tried: [], blocker: {} },
      parent: parent ? { [parent]: false } : {},
    });
    const entry = journal.entries.get(item)!;
    const doubt = (on: boolean): void => journal.write(item, { doubtSince: on ? Date.now() : null });
    const made = (issue: TrackerIssue): void => {
      journal.write(item, { ...salvaged(entry, issue), seen: { title: issue.title, body: issue.body } });
      this.#created.add(item);
      keep((finding.issue = issue));
    };
    try {
      const issue = await tracker
        .create({
          ...draft,
          epic: item === EPIC,
          ...{ parent, marker, fields },
          witness: {
            sending() {
              doubt(true);
              // A request that met a rate limit made nothing, so a stop during the wait leaves no doubt.
              watch.onLimit = (waiting) => doubt(!waiting);
            },
            refused: () => doubt(false),
            created(key) {
              watch.onLimit = undefined;
              // Its labels count as sent only once they have been seen.
              journal.write(item, { key, doubtSince: null, sent: { ...draft, labels: [] }, tried: [draft] });
            },
          },
        })
        .finally(() => (watch.onLimit = undefined));
      journal.write(item, { sent: draft, tried: [], parent: parent ? { [parent]: true } : {} });
      made(issue);
    } catch (error) {
      if (error instanceof Dropped && error.issue) made(error.issue);
      throw error;
    }
  }

  async #edit({ item, draft: whole }: Finding, surveyed: TrackerIssue, overwrite: boolean): Promise<void> {
    const { target, tracker, keep } = this.#parts;
    const { journal } = target;
    const entry = journal.entries.get(item)!;
    const { key } = surveyed;
    const first = difference(whole, entry, surveyed, tracker);
    // After a long wait for its turn, the issue may have been edited again.
    let issue = Object.keys(first.text).length > 0 ? await tracker.get(key) : surveyed;
    const unseen = difference(whole, entry, issue, tracker).clashes.filter(
      ({ field, theirs }) => !first.clashes.some((clash) => clash.field === field && clash.theirs === theirs),
    );
    if (unseen.length > 0)
      throw new Dropped(`${keyLabel(key)} was edited during the sync, and was left as it is.`, 'Sync again.');
    const draft = overwrite ? whole : yielding(whole, entry.sent, first.clashes);
    const { text, labels, clashes } = difference(draft, entry, issue, tracker);
    if (!overwrite && clashes.length > 0) return;
    const [rewrite, relabel] = [Object.keys(text).length > 0, labels.add.length + labels.remove.length > 0];
    if (rewrite || relabel) {
      journal.write(item, {
        tried: [...entry.tried.filter((old) => JSON.stringify(old) !== JSON.stringify(draft)), draft],
      });
      if (rewrite) issue = await tracker.update(key, text);
      if (relabel) issue = await tracker.label(key, labels);
      this.#updated.add(item);
    }
    const seenOf = (field: 'title' | 'body'): string =>
      field in text || draft[field] !== entry.sent[field] ? issue[field] : entry.seen[field];
    journal.write(item, { sent: draft, tried: [], seen: { title: seenOf('title'), body: seenOf('body') } });
    keep(issue);
  }

  async #link({ item, issue }: Finding, { kind, linked }: LinkChange, other: string): Promise<void> {
    const { target, tracker } = this.#parts;
    const { key, parentKey } = issue!;
    const { [other]: _old, ...rest } = target.journal.entries.get(item)![kind];
    target.journal.write(item, { [kind]: { ...rest, [other]: false } });
    if (kind === 'blocker') await tracker.setBlocker(key, other, linked);
    // One that someone has moved to another epic stays there.
    else if (linked || parentKey === other) await tracker.setParent(key, linked ? other : null);
    target.journal.write(item, { [kind]: linked ? { ...rest, [other]: true } : rest });
    this.#updated.add(item);
  }
}

import {
  type Issue,
  type IssueEdit,
  type IssueStatus,
  keyLabel,
  type LabelChange,
} from '../../shared/issue.ts';
import { Problem } from '../../shared/problem.ts';
import type { Context } from '../context.ts';
import type { Personas } from '../personas/personas.ts';
import { Dropped, type NewIssue, type Tracker, type TrackerIssue } from '../trackers/tracker.ts';
import { recheckBlocked } from './sync/blocked.ts';
import { isRoleLabel, labelChange, sameLabel, tidy, tidyComment } from './draft.ts';
import type { Place, Sources } from './sources.ts';

/** The user waits for these, so the rest are left to the next sync. */
const FEW_RECHECKS = 5;

/** Changing a project's issues. Each write goes to the tracker first, and its answer into the cache. */
export interface Writing {
  /** Adds an issue to the active tracker, or to the local one. */
  add(projectId: number, draft: NewIssue, options?: { local?: boolean }): Promise<Issue>;
  update(projectId: number, key: string, edit: IssueEdit): Promise<Issue>;
  label(projectId: number, key: string, change: LabelChange): Promise<Issue>;
  /** Remembers the user's persona for an issue, on this computer only. Null goes back to routing. */
  choosePersona(projectId: number, key: string, slug: string | null): Promise<void>;
  /** Writes the issue's persona as its only `role:` label. */
  savePersonaLabel(projectId: number, key: string): Promise<Issue>;
  setParent(projectId: number, key: string, parent: string | null): Promise<void>;
  setBlocker(projectId: number, key: string, blocker: string, blocks: boolean): Promise<void>;
  comment(projectId: number, key: string, text: string): Promise<void>;
  /** Those that the issue can move to now. */
  statuses(projectId: number, key: string): Promise<IssueStatus[]>;
  setStatus(projectId: number, key: string, id: string): Promise<Issue>;
}

export function writing(sources: Sources, personas: Personas, { database, changes }: Context): Writing {
  /** The write has happened, so a failure to read its effects must not make the user repeat it. */
  async function catchUp(
    { source }: Pick<Place, 'source'>,
    ...keys: (string | null | undefined)[]
  ): Promise<void> {
    await Promise.allSettled(
      [...new Set(keys)].map(async (key) => key && sources.rereadWithTimeout({ source, key })),
    );
    changes.announce('issues');
  }

  async function write(
    { source, key }: Place,
    change: (tracker: Tracker) => Promise<TrackerIssue>,
  ): Promise<Issue> {
    const before = source.store.find(key);
    const issue = await sources.through(source, change);
    if (source.connection.kind !== 'local' && before?.state !== issue.state) {
      const waiting = source.store
        .tagged('blocker', key)
        .slice(0, FEW_RECHECKS)
        .map((each) => each.key);
      // If this fails, the next sync does it.
      await sources
        .readWithTimeout(source, 'cachedReadMs', () =>
          sources.ask(source, (tracker) => recheckBlocked(source.store, tracker, waiting)),
        )
        .catch(() => {});
    }
    changes.announce('issues');
    return sources.whole(source, issue);
  }

  /** The key of the other end of a link, which must be another issue of the same tracker. */
  async function otherEnd(
    projectId: number,
    place: Pick<Place, 'source'> & { key?: string },
    text: string,
  ): Promise<string> {
    const { source, key } = await sources.locate(projectId, text);
    if (source.store.trackerId !== place.source.store.trackerId)
      throw new Problem(`${keyLabel(key)} is in another tracker.`, 'Link issues of the same tracker.');
    if (key === place.key)
      throw new Problem(`${keyLabel(key)} cannot be linked to itself.`, 'Name another issue.');
    return key;
  }

  function remember(projectId: number, { source }: Place, issue: TrackerIssue, slug: string | null): void {
    database.transaction(() => {
      database.run('DELETE FROM persona_choices WHERE project_id = ? AND issue_id = ?', projectId, issue.id);
      if (slug) database.run('INSERT INTO persona_choices VALUES (?, ?, ?)', projectId, issue.id, slug);
      source.store.unroute(issue.number);
    });
    changes.announce('issues');
  }

  return {
    async add(projectId, draft, { local = false } = {}) {
      const source = await sources.home(projectId, local);
      const parent = draft.parent && (await otherEnd(projectId, { source }, draft.parent));
      const { body = '', labels = [], ...rest } = tidy({ ...draft, parent });
      const issue = await sources
        .through(source, (tracker) => tracker.create({ ...rest, body, labels }))
        .catch((error: unknown) => {
          if (!(error instanceof Dropped && error.issue)) throw error;
          const made = keyLabel(error.issue.key);
          if (!error.message.includes(made)) error.message = `${made} was added. ${error.message}`;
          throw Object.assign(error, { added: error.issue.key });
        });
      await catchUp({ source }, parent);
      return sources.whole(source, issue);
    },

    async update(projectId, text, edit) {
      const place = await sources.locate(projectId, text);
      const { labels, ...fields } = tidy(edit);
      // Against the copy that the user saw, so that a label added by someone else since then stays.
      const change = labels && labelChange((await sources.read(place)).labels, labels);
      const relabel = change && change.add.length + change.remove.length > 0;
      const issue = await write(place, (tracker) =>
        Object.keys(fields).length > 0 ? tracker.update(place.key, fields) : tracker.get(place.key),
      );
      return relabel ? write(place, (tracker) => tracker.label(place.key, change)) : issue;
    },

    async label(projectId, text, change) {
      const place = await sources.locate(projectId, text);
      const [add, remove] = [change.add, change.remove].map((labels = []) => tidy({ labels }).labels);
      return write(place, (tracker) => tracker.label(place.key, { add, remove }));
    },

    async choosePersona(projectId, text, slug) {
      const place = await sources.locate(projectId, text);
      remember(
        projectId,
        place,
        await sources.read(place),
        slug && (await personas.get(slug, projectId)).slug,
      );
    },

    async savePersonaLabel(projectId, text) {
      const place = await sources.locate(projectId, text);
      const { source, key } = place;
      const label = `role:${(await sources.whole(source, await sources.read(place))).persona}`;
      const issue = await sources.through(source, async (tracker) => {
        const { labels } = await tracker.get(key);
        const remove = labels.filter((old) => isRoleLabel(old) && !sameLabel(old, label));
        return tracker.label(key, { add: [label], remove });
      });
      // The label speaks for the choice now, and a later change to it on the tracker must count.
      remember(projectId, place, issue, null);
      return sources.whole(source, issue);
    },

    async setParent(projectId, text, parentText) {
      const place = await sources.locate(projectId, text);
      const parent = parentText === null ? null : await otherEnd(projectId, place, parentText);
      const before = place.source.store.find(place.key)?.parentKey;
      await sources.ask(place.source, (tracker) => tracker.setParent(place.key, parent));
      await catchUp(place, before, parent);
      // Last, as a parent's list of children may lag.
      await catchUp(place, place.key);
    },

    async setBlocker(projectId, text, blockerText, blocks) {
      const place = await sources.locate(projectId, text);
      const blocker = await otherEnd(projectId, place, blockerText);
      await sources.ask(place.source, (tracker) => tracker.setBlocker(place.key, blocker, blocks));
      await catchUp(place, place.key);
    },

    async comment(projectId, text, comment) {
      const place = await sources.locate(projectId, text);
      const markdown = tidyComment(comment);
      await sources.ask(place.source, (tracker) => tracker.comment(place.key, markdown));
      await catchUp(place, place.key);
    },

    async statuses(projectId, text) {
      const { source, key } = await sources.locate(projectId, text);
      return sources.ask(source, (tracker) => tracker.statuses(key));
    },

    async setStatus(projectId, text, id) {
      const place = await sources.locate(projectId, text);
      return write(place, (tracker) => tracker.setStatus(place.key, id));
    },
  };
}

import { describe, expect, test } from 'vitest';
import { Gone } from '../../electron/trackers/tracker.ts';

const add = (tracker, title, fields) => tracker.create({ title, body: '', labels: [], ...fields });
const issuesOf = (pages) => pages.flatMap(({ issues }) => issues);
const keysOf = (issues) => issues.map(({ key }) => key);

/**
 * What every `Tracker` must do. `open` is called inside each test and gives a tracker that may be written to.
 * `without: ['links']` is for a server that has no parents or blockers.
 */
export function trackerContract(name, open, { without = [] } = {}) {
  describe(`the ${name} tracker keeps the contract`, () => {
    test('it creates, reads and edits', async () => {
      const tracker = await open();
      expect((await tracker.test()).description).toMatch(/\w/);
      const draft = { title: 'Größe “一”', body: 'Use `cart_total` **here**.', labels: ['bug'] };
      const made = await tracker.create(draft);
      expect(made).toMatchObject({ ...draft, state: 'open', parentKey: null, blocked: false, isEpic: false });
      expect(await tracker.get(made.key)).toMatchObject({ ...draft, id: made.id, number: made.number });

      const edited = await tracker.update(made.key, { title: 'Size' });
      expect(edited).toMatchObject({ ...draft, id: made.id, title: 'Size' });
      expect(await tracker.update(made.key, { body: '' })).toMatchObject({ title: 'Size', body: '' });
      await expect(tracker.get(made.key.replace(/\d+$/, '987654'))).rejects.toBeInstanceOf(Gone);
    });

    test('it lists everything, newest first, and then what changed', async () => {
      const tracker = await open();
      const first = await add(tracker, 'First');
      const second = await add(tracker, 'Second');
      expect(second.id).not.toBe(first.id);
      expect(second.number).toBeGreaterThan(first.number);
      await tracker.update(second.key, { state: 'closed' });

      const pages = await Array.fromAsync(tracker.pages());
      expect(issuesOf(pages)).toEqual(
        expect.arrayContaining([
          expect.objectContaining({ id: first.id, state: 'open' }),
          expect.objectContaining({ id: second.id, state: 'closed' }),
        ]),
      );
      const times = issuesOf(pages).map(({ createdAt }) => createdAt);
      expect(times).toEqual(times.toSorted((a, b) => b - a));

      await tracker.update(first.key, { title: 'Changed' });
      const changed = await Array.fromAsync(tracker.pages(pages.findLast(({ mark }) => mark)?.mark));
      expect(issuesOf(changed)).toContainEqual(expect.objectContaining({ id: first.id, title: 'Changed' }));
    });

    test('it finds an issue by a marker that readers do not see', async () => {
      const tracker = await open();
      const made = await add(tracker, 'Marked', { body: 'Text', marker: 'a1b2c3' });
      await add(tracker, 'Plain');
      expect(await tracker.findByMarker('a1b2c3')).toMatchObject({ id: made.id, body: 'Text' });
      expect(await tracker.findByMarker('d4e5f6')).toBeNull();
    });

    test('it changes only the labels that are named, repeatably', async () => {
      const tracker = await open();
      const { key } = await add(tracker, 'Task', { labels: ['bug', 'role:game-dev'] });
      const change = { add: ['role:backend-dev'], remove: ['role:game-dev'] };
      for (let round = 0; round < 2; round++)
        expect((await tracker.label(key, change)).labels.toSorted()).toEqual(['bug', 'role:backend-dev']);
    });

    test('it takes comments and changes status', async () => {
      const tracker = await open();
      const { key } = await add(tracker, 'Task');
      for (const text of ['One', 'Two, with `code`']) await tracker.comment(key, text);
      expect((await tracker.details(key)).comments).toMatchObject([
        { body: 'One', author: expect.any(String) },
        { body: 'Two, with `code`' },
      ]);
      for (const state of ['closed', 'open']) {
        const status = (await tracker.statuses(key)).find((each) => each.state === state);
        expect(await tracker.setStatus(key, status.id)).toMatchObject({ key, state });
      }
    });

    if (without.includes('links')) return;

    test('it sets and clears a parent, repeatably', async () => {
      const tracker = await open();
      const epic = await add(tracker, 'Epic', { epic: true });
      const other = await add(tracker, 'Other epic', { epic: true });
      const { key, parentKey } = await add(tracker, 'Child', { parent: epic.key });
      expect(parentKey).toBe(epic.key);
      expect((await tracker.get(epic.key)).isEpic).toBe(true);
      expect(keysOf((await tracker.details(epic.key)).children)).toEqual([key]);

      for (const parent of [other.key, other.key, null, null]) {
        await tracker.setParent(key, parent);
        expect((await tracker.get(key)).parentKey).toBe(parent);
        expect((await tracker.details(key)).parent?.key ?? null).toBe(parent);
      }
      expect((await tracker.details(epic.key)).children).toEqual([]);
    });

    test('an issue is blocked, one way round, while its blocker is open', async () => {
      const tracker = await open();
      const blocker = await add(tracker, 'Blocker');
      const { key } = await add(tracker, 'Waiting');
      for (let round = 0; round < 2; round++) await tracker.setBlocker(key, blocker.key, true);
      expect((await tracker.details(key)).blockers).toMatchObject([{ key: blocker.key, state: 'open' }]);
      expect((await tracker.details(blocker.key)).blockers).toEqual([]);
      expect((await tracker.get(key)).blocked).toBe(true);
      expect((await tracker.get(blocker.key)).blocked).toBe(false);

      await tracker.update(blocker.key, { state: 'closed' });
      expect((await tracker.get(key)).blocked).toBe(false);
      for (let round = 0; round < 2; round++) await tracker.setBlocker(key, blocker.key, false);
      expect((await tracker.details(key)).blockers).toEqual([]);
    });
  });
}

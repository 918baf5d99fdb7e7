import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createDraft, isDirty } from './draft.ts';
import { changeEpic } from './edits.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function setUp() {
  const home = {
    plan: { id: 'p', version: 1, epic: { title: 'First', body: '' }, tasks: [] },
    kept: null,
    get: async () => home.plan,
    keep: (unsaved) => (home.kept = unsaved),
    save: vi.fn(async ({ version, content }) => {
      if (version !== home.plan.version) throw new Error('Stale.');
      return (home.plan = { ...home.plan, ...structuredClone(content), version: version + 1 });
    }),
  };
  const draft = createDraft(home.plan, home);
  return {
    home,
    draft,
    type: (title) => draft.edit(changeEpic({ title }), 'title'),
    shown: () => draft.store.getState().history.present.epic.title,
    saveElsewhere: (title) =>
      (home.plan = { ...home.plan, epic: { title, body: '' }, version: home.plan.version + 1 }),
  };
}

test('a run of typing is saved once, and so is its undoing', async () => {
  const { home, draft, type } = setUp();
  for (const title of ['A', 'AB', 'ABC']) type(title);
  await vi.runAllTimersAsync();
  expect(home.plan).toMatchObject({ version: 2, epic: { title: 'ABC' } });
  draft.undo();
  await vi.runAllTimersAsync();
  expect(home).toMatchObject({ plan: { version: 3, epic: { title: 'First' } }, kept: null });
});

test('typing during a save is saved next, and the news of our own save is no clash', async () => {
  const { home, draft, type } = setUp();
  type('A');
  const first = draft.flush();
  type('AB');
  draft.receive(home.plan);
  await Promise.all([first, draft.flush()]);
  expect(home.plan).toMatchObject({ version: 3, epic: { title: 'AB' } });
  expect(draft.store.getState().theirs).toBeNull();
});

test('a failed save says why, and its edits reach the next window', async () => {
  const { home, draft, type, shown } = setUp();
  home.save.mockRejectedValueOnce(new Error('The disk is full.'));
  type('Mine');
  await expect(draft.flush()).rejects.toThrow('The disk is full.');
  expect([shown(), draft.store.getState().problem.message]).toEqual(['Mine', 'The disk is full.']);
  createDraft(home.plan, home, home.kept);
  await vi.runAllTimersAsync();
  expect(home).toMatchObject({ plan: { epic: { title: 'Mine' } }, kept: null });
});

test('edits whose save got through as the window closed are no clash', () => {
  const { home, draft, type } = setUp();
  type('Mine');
  void draft.flush();
  const state = createDraft(home.plan, home, home.kept).store.getState();
  expect([state.theirs, isDirty(state), home.kept]).toEqual([null, false, null]);
});

test('a change made elsewhere appears when nothing is unsaved', async () => {
  const { home, draft, shown, saveElsewhere } = setUp();
  draft.receive(saveElsewhere('Theirs'));
  await draft.flush();
  expect(shown()).toBe('Theirs');
  expect(home.save).not.toHaveBeenCalled();
});

test.each([
  ['mine', 'Mine', 'Theirs'],
  ['theirs', 'Theirs', 'Mine'],
])('a clash waits for a choice: %s, with the other a step back', async (side, chosen, other) => {
  const { home, draft, type, shown, saveElsewhere } = setUp();
  type('Mine');
  saveElsewhere('Theirs');
  await expect(draft.flush()).rejects.toThrow('changed elsewhere');
  expect([shown(), home.plan.epic.title]).toEqual(['Mine', 'Theirs']);
  draft.choose(side);
  await draft.flush();
  expect([shown(), home.plan.epic.title]).toEqual([chosen, chosen]);
  draft.undo();
  expect(shown()).toBe(other);
});

import { expect, test } from 'vitest';
import { trackerContract } from '../../../e2e/rig/tracker-contract.js';
import { setUp } from '../../../e2e/rig/vitest.js';
import { IssueStore } from '../../issues/store.ts';
import { openLocal } from './local.ts';

const open = async () => openLocal(new IssueStore((await setUp()).services.database, 1));

trackerContract('local', open);

test('a link that would make a circle is refused, and the circle is named', async () => {
  const tracker = await open();
  for (const title of ['A', 'B', 'C']) await tracker.create({ title, body: '', labels: [] });
  for (const link of [tracker.setParent, (key, other) => tracker.setBlocker(key, other, true)]) {
    await link('LOCAL-1', 'LOCAL-2');
    await link('LOCAL-2', 'LOCAL-3');
    await expect(link('LOCAL-3', 'LOCAL-1')).rejects.toThrow('LOCAL-3 → LOCAL-1 → LOCAL-2 → LOCAL-3');
    await expect(link('LOCAL-3', 'LOCAL-3')).rejects.toThrow('circle');
    await expect(link('LOCAL-3', 'LOCAL-9')).rejects.toThrow('no issue LOCAL-9');
  }
  expect(await tracker.details('LOCAL-3')).toMatchObject({ parent: null, blockers: [] });
});

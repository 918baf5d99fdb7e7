import assert from 'node:assert/strict';

/** Calls every method of a tracker whose issue `pictured` has an image, and fails if one was left out. */
export async function tour(whole, pictured) {
  const unused = new Set(Object.keys(whole));
  const tracker = new Proxy(whole, { get: (target, name) => (unused.delete(name), target[name]) });
  const add = (title, fields) =>
    tracker.create({ title, body: 'Some **text**.', labels: ['bug'], ...fields });

  await tracker.test();
  await tracker.present?.([pictured]);
  let mark;
  for (let round = 0; round < 3; round++)
    for await (const page of tracker.pages(mark)) mark = page.mark ?? mark;
  await tracker.image((await tracker.details(pictured)).images[0].url, pictured);

  await tracker.requiredFields?.({});
  tracker.asStored?.('Some **text**.');
  const epic = await add('Epic', { epic: true });
  const blocker = await add('Blocker');
  const { key } = await add('Task', { parent: epic.key, marker: 'a1b2c3' });
  await tracker.update(key, { title: 'Edited', body: '- One\n- Two' });
  await tracker.label(key, { add: ['role:backend-dev'], remove: ['bug'] });
  await tracker.comment(key, 'With `code`.');
  await tracker.setParent(blocker.key, epic.key);
  await tracker.setBlocker(key, blocker.key, true);
  await tracker.findByMarker('a1b2c3');
  for (const each of [key, epic.key]) await tracker.details(each);
  for (const state of ['closed', 'open']) await tracker.update(blocker.key, { state });
  await tracker.setStatus(blocker.key, (await tracker.statuses(blocker.key))[0].id);
  await Array.fromAsync(tracker.pages(mark));
  await tracker.setBlocker(key, blocker.key, false);
  await tracker.setParent(key, null);
  await tracker.linkPullRequest?.(key, {
    url: 'https://github.example/maintainer/shop/pull/1',
    title: 'Patch',
  });
  await assert.rejects(tracker.get(key.replace(/\d+$/, '987654')));
  assert.deepEqual([...unused], [], 'The tour leaves out some of the tracker’s methods.');
}

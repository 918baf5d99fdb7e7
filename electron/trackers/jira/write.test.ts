import { describe, expect, test } from 'vitest';
import { setUpJira } from '../../../e2e/rig/jira.js';
import { TEAM } from '../../../e2e/stand-ins/jira-site.js';
import { Dropped, Unreachable } from '../tracker.ts';

const DRAFT = { title: 'Task', body: '', labels: [] };
const issues = [{ title: 'One', body: 'Text' }, { title: 'Two' }, { title: 'Epic', epic: true }];
const writes = (jira) =>
  jira.requests.filter(({ method, url }) => method !== 'GET' && !url.includes('/search'));

describe.each(['cloud', 'datacenter'])('writing on %s', (flavour) => {
  test.each([
    [{}, 'inwardIssue'],
    [{ name: 'Dependency' }, 'inwardIssue'],
    [{ name: 'Bloque', inward: 'est bloqué par', outward: 'bloque' }, 'inwardIssue'],
    [{ name: 'Waits', inward: 'blocks', outward: 'is blocked by' }, 'outwardIssue'],
    [{ name: 'Wartet', inward: 'blockiert', outward: 'wird blockiert von' }, 'outwardIssue'],
    [{ name: 'Blocker', inward: 'wird blockiert von', outward: 'ist Blocker von' }, 'inwardIssue'],
    [{ name: '차단', inward: '다음에 의해 차단됨', outward: '차단함' }, 'inwardIssue'],
  ])('with the link type %j the blocker is the %s', async (renamed, end) => {
    const { tracker, site, jira } = await setUpJira(flavour, { issues });
    Object.assign(site.linkTypes[1], renamed);
    await tracker.setBlocker('SHOP-2', 'SHOP-1', true);
    expect(writes(jira)).toMatchObject([{ body: { [end]: { key: 'SHOP-1' } } }]);
    expect(await tracker.get('SHOP-2')).toMatchObject({ blocked: true, blockerKeys: ['SHOP-1'] });
    expect((await tracker.get('SHOP-1')).blocked).toBe(false);
  });

  test('links that Jira cannot hold are explained', async () => {
    const { tracker, site } = await setUpJira(flavour, { issues });
    await expect(tracker.setParent('SHOP-2', 'SHOP-1')).rejects.toThrow('SHOP-1 is not an epic');
    await expect(tracker.setBlocker('SHOP-2', 'SHOP-9', true)).rejects.toThrow('SHOP-9 does not exist');
    await expect(tracker.setBlocker('SHOP-2', 'SHOP-2', true)).rejects.toThrow('cannot block itself');
    site.linkTypes.pop();
    await expect(tracker.setBlocker('SHOP-2', 'SHOP-1', true)).rejects.toThrow('no link type');
  });

  test('types are chosen by what they are, whatever they are called', async () => {
    const { tracker, site } = await setUpJira(flavour);
    site.pageCap = 2;
    for (const type of site.types) type.name = `Typ ${type.id}`;
    const epic = await tracker.create({ ...DRAFT, epic: true });
    const child = await tracker.create({ ...DRAFT, parent: epic.key });
    const step = await tracker.create({ ...DRAFT, parent: child.key });
    expect([epic, child, step]).toMatchObject([
      { type: 'Typ 10000', isEpic: true },
      { type: 'Typ 10002', parentKey: epic.key },
      { type: 'Typ 10003', parentKey: child.key },
    ]);
    await expect(tracker.setParent(step.key, null)).rejects.toThrow('must have a parent');
    site.types.splice(1, 1);
    await expect(tracker.create({ ...DRAFT, epic: true })).rejects.toThrow('no epic issue type');
  });

  test('required and off-screen fields are named', async () => {
    const { tracker, site } = await setUpJira(flavour);
    site.offScreen = ['labels', 'description'];
    await expect(tracker.create({ ...DRAFT, labels: ['bug'] })).rejects.toMatchObject({
      message: expect.stringContaining('“Labels” is not on'),
      field: 'labels',
    });
    expect((await tracker.create(DRAFT)).key).toBe('SHOP-1');
    site.required = [TEAM];
    await expect(tracker.create(DRAFT)).rejects.toThrow('Team is required');
  });

  test('what is past a limit is refused unsent, and what is at it is kept', async () => {
    const { tracker, jira } = await setUpJira(flavour, { issues });
    for (const wrong of [
      { title: 'x'.repeat(256) },
      { title: 'Two\nlines' },
      { body: 'x'.repeat(32_768) },
      { labels: ['needs triage'] },
      { labels: ['x'.repeat(256)] },
    ])
      await expect(tracker.create({ ...DRAFT, ...wrong })).rejects.toMatchObject({
        field: Object.keys(wrong)[0],
      });
    await expect(tracker.label('SHOP-1', { add: ['a b'] })).rejects.toMatchObject({ fix: 'Try a-b.' });
    expect(writes(jira)).toEqual([]);
    const longest = { title: 'x'.repeat(255), body: 'x'.repeat(32_767), labels: ['x'.repeat(255)] };
    expect(await tracker.create(longest)).toMatchObject(longest);
  });

  test('a write that Jira drops is reported, with what does exist', async () => {
    const { tracker, site } = await setUpJira(flavour, { issues });
    site.dropped = ['labels', 'parent', 'description'];
    await expect(
      tracker.create({ title: 'New', body: 'Text', labels: ['a'], parent: 'SHOP-3' }),
    ).rejects.toMatchObject({
      message: expect.stringContaining('description, labels, and parent of SHOP-4'),
      issue: { key: 'SHOP-4' },
    });
    site.dropped.push('summary', 'status', 'issuelinks');
    for (const attempt of [
      () => tracker.update('SHOP-1', { title: 'Other' }),
      () => tracker.update('SHOP-1', { body: 'Other' }),
      () => tracker.update('SHOP-1', { state: 'closed' }),
      () => tracker.label('SHOP-1', { add: ['a'] }),
      () => tracker.setParent('SHOP-1', 'SHOP-3'),
      () => tracker.setBlocker('SHOP-1', 'SHOP-2', true),
    ])
      await expect(attempt()).rejects.toBeInstanceOf(Dropped);
  });

  test('an unchanged description is not rewritten', async () => {
    const { tracker, jira } = await setUpJira(flavour, { issues });
    await tracker.update('SHOP-1', { title: 'Other', body: 'Text', state: 'open' });
    expect(writes(jira).map(({ body }) => body)).toEqual([{ fields: { summary: 'Other' } }]);
  });

  test('closing takes the ordinary transition and gives the resolution that it implies', async () => {
    const { tracker, site } = await setUpJira(flavour, { issues });
    site.requiredToMove = ['resolution'];
    expect(await tracker.update('SHOP-1', { state: 'closed' })).toMatchObject({ status: 'Done' });
    expect(site.find(1).resolution).toBe('2');
    const declined = (await tracker.statuses('SHOP-2')).find(({ name }) => name === 'Declined (Duplicate)');
    expect(await tracker.setStatus('SHOP-3', declined.id)).toMatchObject({ status: 'Declined' });
    expect(site.find(3).resolution).toBe('1');
    site.requiredToMove = [TEAM];
    await expect(tracker.update('SHOP-2', { state: 'closed' })).rejects.toThrow('Team is required');
    site.statuses.length = 2;
    await expect(tracker.setStatus('SHOP-2', declined.id)).rejects.toThrow('from Backlog to that status');
    await expect(tracker.update('SHOP-2', { state: 'closed' })).rejects.toThrow('to a closed status');
  });

  test('a create is repeated after a 429, and never after a 503', async () => {
    const { tracker, jira } = await setUpJira(flavour);
    const refusals = [429, 503].map((status) => [status, {}, { 'retry-after': '0' }]);
    jira.before = ({ method }) => (method === 'POST' ? refusals.shift() : undefined);
    await expect(tracker.create(DRAFT)).rejects.toBeInstanceOf(Unreachable);
    expect(writes(jira).map(({ status }) => status)).toEqual([429, 503]);
  });

  test('a marker is found outside the filter', async () => {
    const tracker = (await setUpJira(flavour)).open({ jql: 'labels = other' });
    const { key } = await tracker.create({ ...DRAFT, marker: 'abc' });
    expect((await tracker.findByMarker('abc')).key).toBe(key);
  });

  test('linking a pull request again updates the link', async () => {
    const { tracker, site } = await setUpJira(flavour, { issues });
    const url = 'https://example.com/shop/pull/7';
    for (const title of ['Draft', 'Ready']) await tracker.linkPullRequest('SHOP-1', { url, title });
    expect([...site.find(1).remoteLinks.values()]).toMatchObject([{ url, title: 'Ready' }]);
  });
});

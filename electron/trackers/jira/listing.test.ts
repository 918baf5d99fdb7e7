import { describe, expect, test } from 'vitest';
import { setUpJira } from '../../../e2e/rig/jira.js';
import { Gone, Unreachable } from '../tracker.ts';

const MINUTE = 60_000;
const countdown = (from) => Array.from({ length: from }, (_, index) => from - index);

async function list(tracker, since) {
  const pages = await Array.fromAsync(tracker.pages(since));
  const issues = pages.flatMap((page) => page.issues);
  return {
    issues,
    numbers: issues.map(({ number }) => number),
    total: pages[0].total,
    mark: pages.at(-1).mark,
  };
}

describe.each(['cloud', 'datacenter'])('listing on %s', (flavour) => {
  test('reads past short pages, with every field and the right times', async () => {
    const { tracker, site } = await setUpJira(flavour, { generate: 95 });
    site.pageCap = 7;
    const { title, labels, createdAt, updatedAt } = site.edit(95, { components: ['Cart'] });
    const { issues, numbers, total } = await list(tracker);
    expect([numbers, total]).toEqual([countdown(95), 95]);
    expect(issues[0]).toMatchObject({
      title,
      labels,
      createdAt,
      updatedAt,
      type: 'Task',
      components: ['Cart'],
    });
    expect(issues[0].url).toBe(`${site.url}/browse/SHOP-95`);
  });

  test('skips and repeats nothing while issues are added, deleted and moved', async () => {
    const { tracker, site, jira } = await setUpJira(flavour, { generate: 60 });
    site.pageCap = 10;
    const changes = [
      () => [60, 59, 51].forEach(site.remove),
      () => [1, 2, 3].forEach(() => site.add({ title: 'New' })),
      (last) => site.move(last, 'OPS'),
    ];
    jira.before = () => {
      const last = jira.requests.at(-1)?.reply.issues?.at(-1);
      if (last) changes.shift()?.(last.key);
    };
    expect((await list(tracker)).numbers).toEqual(countdown(60));
    expect(changes).toEqual([]);
  });

  test.each([true, false])('a dead token is never an empty project (header: %s)', async (loginReason) => {
    const { tracker, site } = await setUpJira(flavour, { generate: 3 });
    Object.assign(site, { tokenDead: true, loginReason });
    await expect(list(tracker)).rejects.toMatchObject({ field: 'token' });
    await expect(tracker.get('SHOP-1')).rejects.toMatchObject({ field: 'token' });
  });

  test('a token that dies midway fails the listing', async () => {
    const { tracker, site, jira } = await setUpJira(flavour, { generate: 30 });
    Object.assign(site, { pageCap: 10, loginReason: false });
    jira.before = () => void (site.tokenDead = jira.requests.some(({ reply }) => reply.issues));
    await expect(list(tracker)).rejects.toThrow();
  });

  test('a project that can no longer be seen is not an empty one', async () => {
    const { open, tracker } = await setUpJira(flavour);
    expect((await list(tracker)).issues).toEqual([]);
    await expect(list(open({ project: 'HIDDEN' }))).rejects.toMatchObject({ field: 'project' });
  });

  test('changes are found by the server’s clock, and none costs one request', async () => {
    const { open, site, jira } = await setUpJira(flavour, { generate: 150 });
    site.skewMs = -180 * MINUTE;
    const { mark } = await list(open());
    jira.requests.length = 0;
    expect((await list(open(), mark)).issues).toEqual([]);
    expect(jira.requests).toHaveLength(1);
    site.edit(4, { title: 'Changed' });
    expect((await list(open(), mark)).issues).toMatchObject([{ key: 'SHOP-4', title: 'Changed' }]);
  });

  test('changes made while the token was silently dead are not lost', async () => {
    const { tracker, site } = await setUpJira(flavour, { generate: 3 });
    const first = await list(tracker);
    site.edit(2, { title: 'Changed' });
    Object.assign(site, { tokenDead: true, loginReason: false, skewMs: 60 * MINUTE });
    const second = await list(tracker, first.mark);
    site.tokenDead = false;
    expect((await list(tracker, second.mark)).numbers).toEqual([2]);
  });

  test('a filter with OR and its own order stays inside the project', async () => {
    const issues = [
      { labels: ['a'] },
      { labels: ['c'] },
      { labels: ['b'] },
      { labels: ['b'], project: 'OPS' },
    ];
    const { open } = await setUpJira(flavour, { issues: issues.map((seed) => ({ title: 'Task', ...seed })) });
    expect((await list(open({ jql: 'labels = a OR labels = b order by rank' }))).numbers).toEqual([3, 1]);
    await expect(list(open({ jql: 'colour = red' }))).rejects.toMatchObject({ field: 'jql' });
  });

  test('a deleted or moved issue is gone', async () => {
    const { tracker, site } = await setUpJira(flavour, { generate: 2 });
    site.remove(1);
    site.move(2, 'OPS');
    await expect(tracker.get('SHOP-1')).rejects.toBeInstanceOf(Gone);
    await expect(tracker.get('SHOP-2')).rejects.toSatisfy(
      (error) => error instanceof Gone && /OPS-1/.test(error.message),
    );
    await expect(tracker.get('OPS-1')).rejects.toThrow('not in the project SHOP');
    await expect(tracker.get('../myself')).rejects.toThrow('not the key');
  });

  test('a rate limit is waited out visibly, and a long one that nobody watches is reported', async () => {
    const { open, jira } = await setUpJira(flavour, { generate: 2 });
    const refusals = [429, 503].map((status) => [status, {}, { 'retry-after': '0' }]);
    jira.before = ({ url }) => (/search(\/jql)?$/.test(url) ? refusals.shift() : undefined);
    const waits = [];
    expect((await list(open({ onWait: (until) => waits.push(until) }))).numbers).toEqual([2, 1]);
    expect(waits).toEqual([expect.any(Number), null, expect.any(Number), null]);
    jira.before = () => [429, {}, { 'x-ratelimit-reset': new Date(Date.now() + 9.5 * MINUTE).toISOString() }];
    await expect(list(open())).rejects.toSatisfy(
      (error) => error instanceof Unreachable && /10 minutes/.test(error.fix),
    );
  });
});

test.each([30, 10, 4])('Data Center is read past a result window of %i', async (resultWindow) => {
  const { tracker, site } = await setUpJira('datacenter', { generate: 75 });
  Object.assign(site, { pageCap: 10, resultWindow });
  expect((await list(tracker)).numbers).toEqual(countdown(75));
});

test('on Cloud an empty page with a token is not the end, and a null token is', async () => {
  const { tracker, jira } = await setUpJira('cloud', { generate: 3 });
  const empty = [[200, { issues: [], nextPageToken: btoa('99999') }]];
  jira.before = ({ url }) => (url.endsWith('/jql') ? empty.shift() : undefined);
  expect((await list(tracker)).numbers).toEqual([3, 2, 1]);
  empty.push([200, { issues: [], nextPageToken: null }]);
  expect((await list(tracker)).numbers).toEqual([]);
});

test('Cloud’s search lag hides neither our own writes nor, later, those of others', async () => {
  const { open, site } = await setUpJira('cloud', { generate: 2 });
  site.lagMs = 5 * MINUTE;
  site.edit(1, { title: 'Theirs' });
  await open().create({ title: 'Ours', body: '', labels: [] });
  site.skewMs = 4 * MINUTE;
  const { issues, mark } = await list(open());
  expect(issues.map(({ title }) => title)).toEqual([
    'Ours',
    expect.any(String),
    expect.stringContaining('ticket1x'),
  ]);
  site.skewMs = 6 * MINUTE;
  expect((await list(open(), mark)).issues).toContainEqual(expect.objectContaining({ title: 'Theirs' }));
});

import { expect, test, vi } from 'vitest';
import { setUpGitHub, trackerOn } from '../../../e2e/rig/github.js';
import { trackerContract } from '../../../e2e/rig/tracker-contract.js';
import { startGitHub } from '../../../e2e/stand-ins/github.js';
import { Dropped, Gone, Unreachable } from '../tracker.ts';
import { createPace } from './pace.ts';

const fake = (traps) => async () => (await setUpGitHub(traps)).tracker;
const OLD_SERVER = { prefix: '/api/v3', subIssues: false, dependencies: false, cursors: false };
const DRAFT = { title: 'Task', body: 'Text', labels: [] };
const writes = (github) => github.requests.filter(({ method }) => method !== 'GET');

trackerContract('emulated GitHub', async () => trackerOn(await startGitHub()));
trackerContract('fake GitHub', fake({ types: ['Bug', 'Epic'] }));
trackerContract('Enterprise Server 3.17', fake(OLD_SERVER));
trackerContract('Enterprise Server 3.19', fake({ ...OLD_SERVER, dependencies: true }));

test('its test names the account, a fork’s parent, and the field that is wrong', async () => {
  const { github, tracker } = await setUpGitHub({ forkOf: 'upstream/shop', hasIssues: false });
  expect(await tracker.test()).toMatchObject({ account: 'maintainer', forkOf: 'upstream/shop' });
  github.forkOf = undefined;
  await expect(tracker.test()).rejects.toMatchObject({
    message: expect.stringContaining('turned off'),
    field: 'repository',
  });
  await expect(tracker.create(DRAFT)).rejects.toThrow('Issues are disabled');

  github.hasIssues = true;
  github.before = ({ url }) => (url === '/user' ? { status: 403 } : undefined);
  expect(await tracker.test()).toMatchObject({ account: null, forkOf: undefined });
  for (const [reply, field] of [
    [{ status: 401 }, 'tokenEnv'],
    [{ status: 403, body: { message: 'Resource not accessible by personal access token' } }, 'tokenEnv'],
    [{ status: 404 }, 'repository'],
    [{ bytes: '<html>Sign in</html>' }, 'apiUrl'],
  ]) {
    github.before = ({ url }) => (url.includes('/issues') ? reply : undefined);
    await expect(tracker.test()).rejects.toMatchObject({ field });
  }
});

test('a renamed repository is still read and written, and its issues keep their ids', async () => {
  const { github, tracker } = await setUpGitHub({ generate: 1 });
  const { id } = await tracker.get('1');
  expect(id).toMatch(/:4294967297$/);
  github.repository = 'maintainer/store';
  expect(await tracker.update('1', { title: 'New' })).toMatchObject({ id, title: 'New' });
  expect(writes(github).map(({ status }) => status)).toEqual([307, 200]);
  expect((await tracker.test()).description).toContain('maintainer/store');
});

test('moved and deleted issues and pull requests are gone, and nothing is written to them', async () => {
  const issues = [{ repository: 'maintainer/other' }, { gone: 410 }, { gone: 404 }, { pull: true }];
  const { github, tracker } = await setUpGitHub({ issues });
  await expect(tracker.get('1')).rejects.toThrow(/has moved to .*maintainer\/other/);
  for (const key of ['1', '2', '3', '4', '../..']) {
    await expect(tracker.update(key, { title: 'New' })).rejects.toBeInstanceOf(Gone);
    await expect(tracker.comment(key, 'Text')).rejects.toBeInstanceOf(Gone);
  }
  expect(writes(github)).toEqual([]);

  github.before = () => ({ status: 404 });
  await expect(tracker.get('3')).rejects.not.toBeInstanceOf(Gone);
});

test('what GitHub drops without a word is reported, with the issue that does exist', async () => {
  const { github, tracker } = await setUpGitHub({
    push: false,
    types: ['Epic'],
    issues: [{ ...DRAFT, labels: ['bug'] }],
  });
  expect((await tracker.test()).description).toContain('without the right to label');
  for (const [write, message, key] of [
    [() => tracker.create({ ...DRAFT, labels: ['role:qa'] }), 'without the label “role:qa”', '2'],
    [() => tracker.create({ ...DRAFT, epic: true }), 'without the type “Epic”', '3'],
    [() => tracker.create({ ...DRAFT, parent: '1' }), 'not under #1', '4'],
    [() => tracker.label('1', { add: ['a'], remove: ['bug'] }), 'the label “a”, the removal of “bug”', '1'],
    [() => tracker.update('1', { title: 'New', state: 'closed' }), 'the title, the state', '1'],
    [() => tracker.setBlocker('1', '2', true), 'did not save the link'],
  ]) {
    const error = await write().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Dropped);
    expect([error.message, error.issue?.key]).toEqual([expect.stringContaining(message), key]);
  }
  expect(github.issues).toHaveLength(4);
});

test('labels ignore letter case and may hold any character; limits are explained', async () => {
  const { tracker } = await setUpGitHub({ issues: [{ ...DRAFT, labels: ['Bug', 'a/b #?%'] }] });
  expect((await tracker.label('1', { add: ['bug'], remove: ['A/B #?%'] })).labels).toEqual(['Bug']);
  await expect(tracker.label('1', { add: ['x'.repeat(51)] })).rejects.toThrow('maximum is 50');
  await expect(tracker.update('1', { title: 'x'.repeat(257) })).rejects.toThrow('maximum is 256');
});

test('a create that fails is not repeated, and its marker outlasts edits and later issues', async () => {
  const { github, tracker } = await setUpGitHub();
  github.before = ({ method, body }) => (method === 'POST' ? github.add(body) && { status: 502 } : undefined);
  await expect(tracker.create({ ...DRAFT, marker: 'a --> b' })).rejects.toBeInstanceOf(Unreachable);
  expect(writes(github)).toHaveLength(1);
  await tracker.update('1', { body: 'Edited' });
  for (let n = 0; n < 150; n++) github.add(DRAFT);
  expect(await tracker.findByMarker('a --> b')).toMatchObject({ key: '1', body: 'Edited' });
});

test('a link that someone else has just made is no failure, and one that is refused says why', async () => {
  const { github, tracker } = await setUpGitHub({ generate: 2 });
  github.before = async ({ method }) => {
    if (method !== 'POST') return;
    github.before = undefined;
    await tracker.setBlocker('2', '1', true);
  };
  await tracker.setBlocker('2', '1', true);
  expect(writes(github).map(({ status }) => status)).toEqual([422, 201]);
  expect(writes(github)[0].body).toEqual({ issue_id: 2 ** 32 + 1 });

  github.before = ({ method }) => {
    if (method === 'POST') for (let n = 0; n < 100; n++) github.add({ ...DRAFT, parent: 1 });
  };
  await expect(tracker.setParent('2', '1')).rejects.toThrow('more than 100 sub-issues');
  await expect(tracker.setParent('2', '2')).rejects.toThrow('itself');
});

test('past 100 sub-issues, children are linked in the body and read back', async () => {
  const { github, tracker } = await setUpGitHub({ generate: 3 });
  for (let n = 0; n < 99; n++) github.add({ ...DRAFT, parent: 1 });
  const [last, extra] = [
    await tracker.create({ ...DRAFT, parent: '1' }),
    await tracker.create({ ...DRAFT, parent: '1' }),
  ];
  await tracker.setParent('2', '3');
  for (const key of ['2', last.key]) await tracker.setParent(key, '1');

  expect(JSON.stringify(writes(github))).toContain(`Sub-issues: #${extra.key}, #2`);
  expect([extra.parentKey, (await tracker.get('2')).parentKey]).toEqual(['1', '1']);
  expect((await tracker.details('1')).children).toHaveLength(102);
  expect((await tracker.details('3')).children).toEqual([]);
});

test('details hold every page of comments, and tell issues of other repositories apart', async () => {
  const comments = [...Array.from({ length: 230 }, (_, n) => `Comment ${n}`), { author: null, body: 'Last' }];
  const { tracker } = await setUpGitHub({
    issues: [
      { title: 'Far', repository: 'maintainer/other' },
      { ...DRAFT, comments, parent: 1, blockedBy: [1] },
    ],
  });
  const details = await tracker.details('2');
  expect(details.comments).toHaveLength(231);
  expect(details.comments.at(-1)).toMatchObject({ author: 'ghost', body: 'Last' });
  const far = { key: 'maintainer/other#1', foreign: true };
  expect(details).toMatchObject({ parent: far, blockers: [far] });
  expect(await tracker.get('2')).toMatchObject({ parentKey: null, blocked: true });
});

test('an old server gets links as readable lines, which outlast edits and an upgrade', async () => {
  const { github, tracker } = await setUpGitHub({ ...OLD_SERVER, issues: [DRAFT, DRAFT, DRAFT] });
  await tracker.setParent('3', '1');
  await tracker.setBlocker('3', '2', true);
  await tracker.update('3', { body: 'Edited' });
  expect(github.issues[2].body).toBe('Edited\n\n<!-- rolecall:links -->\nParent: #1\nBlocked by: #2');

  Object.assign(github, { subIssues: true, dependencies: true });
  expect(await tracker.details('3')).toMatchObject({ parent: { key: '1' }, blockers: [{ key: '2' }] });
  await tracker.setParent('3', '2');
  github.issues[1].gone = 410;
  await tracker.setBlocker('3', '2', false);
  expect([github.issues[0].body, github.issues[2].body]).toEqual(['Text', 'Edited']);
});

test('rate limits are waited out in view, for as long as GitHub says', async () => {
  const waits = [];
  const { github, tracker } = await setUpGitHub({ generate: 1 }, { onWait: (until) => waits.push(until) });
  const refusals = [403, 429].map((status) => ({ status, headers: { 'retry-after': '0' } }));
  github.before = () => refusals.shift();
  expect((await tracker.get('1')).key).toBe('1');
  expect(waits).toEqual([expect.any(Number), null, expect.any(Number), null]);

  const unseen = await trackerOn(github);
  // A server whose clock differs from this computer's.
  github.now = () => 1_000_000;
  for (const [reply, fix] of [
    [{ status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1590' } }, '10 minutes'],
    [{ status: 403, body: { message: 'You have exceeded a secondary rate limit.' } }, '1 minute.'],
    [{ status: 429, headers: { 'retry-after': '120' } }, '2 minutes'],
  ]) {
    github.before = () => reply;
    await expect(unseen.get('1')).rejects.toMatchObject({ fix: expect.stringContaining(fix) });
  }
  const stop = new AbortController();
  const stopped = await trackerOn(github, { signal: stop.signal, onWait: () => stop.abort() });
  await expect(stopped.get('1')).rejects.toThrow('aborted');
});

test('paced writes go one at a time, a gap apart, also after a failure', async () => {
  vi.useFakeTimers({ now: 0 });
  const pace = createPace(1000);
  const outcomes = Promise.allSettled([
    pace(async () => Date.now()),
    pace(() => Promise.reject(Date.now())),
    pace(async () => Date.now()),
  ]);
  await vi.runAllTimersAsync();
  vi.useRealTimers();
  expect(await outcomes).toMatchObject([{ value: 0 }, { reason: 1000 }, { value: 2000 }]);
});

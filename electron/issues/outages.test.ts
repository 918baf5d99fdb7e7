import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { setUp } from '../../e2e/rig/vitest.js';
import { startFakeGitHub } from '../../e2e/stand-ins/fake-github.js';
import { ACCEPTANCE_CRITERIA } from '../../e2e/stand-ins/jira-site.js';
import { startJira } from '../../e2e/stand-ins/jira.js';
import { getTrackerTimeouts } from '../trackers/timeouts.ts';
import { OutageMonitor } from './outages.ts';

const SIGN_IN_PAGE = '<html>Sign in</html>';
const SHORT_TIMEOUT_SECONDS = '0.02';
const neverRespond = () => new Promise(() => {});

/** Connects a fake tracker whose first issue is cached with its details, and whose second is not cached. */
async function setUpTracker(kind) {
  const { machine, services, project } = await setUp();
  const issues = [
    { title: 'Cached', comments: ['Seen'], attachments: [{ name: 'cart.png' }] },
    { title: 'Uncached' },
  ];
  const server = await (kind === 'github'
    ? startFakeGitHub({ issues })
    : startJira({ flavour: kind, issues }));
  await server.connect(machine, services);
  const [key, uncachedKey] = kind === 'github' ? ['1', '2'] : ['SHOP-1', 'SHOP-2'];
  await services.issues.refresh(project.id, key);
  return { machine, server, issues: services.issues, projectId: project.id, key, uncachedKey };
}

describe('a tracker that stalls', () => {
  test.each([
    ['github', 'before the headers', { before: neverRespond }],
    ['github', 'in the body', { before: () => ({ half: '{"id"' }) }],
    ['cloud', 'before the headers', { before: neverRespond }],
    ['datacenter', 'in the body', { stallsMidBody: true }],
  ])('%s, %s: cached reads wait once, and other calls fail', async (kind, _phase, fault) => {
    const { machine, server, issues, projectId, key, uncachedKey } = await setUpTracker(kind);
    Object.assign(server, fault);
    machine.env.ROLECALL_TRACKER_TIMEOUT = SHORT_TIMEOUT_SECONDS;
    const warnings = [];
    const addWarning = (warning) => warnings.push(warning);
    expect((await issues.fresh(projectId, key, addWarning)).title).toBe('Cached');

    // The test would time out if a later read waited for the tracker again.
    machine.env.ROLECALL_TRACKER_TIMEOUT = '3600';
    const details = await issues.loadDetails(projectId, key, addWarning);
    expect(details.comments).toMatchObject([{ body: 'Seen' }]);
    for (const { url } of details.images)
      await expect(issues.image(projectId, key, url, { optional: true })).rejects.toThrow('did not respond');
    const expected = /^127\S+ did not respond for 0.02 seconds. Using the cached copy of the issue.$/;
    expect(warnings).toEqual([expect.stringMatching(expected), expect.stringMatching(expected)]);

    machine.env.ROLECALL_TRACKER_TIMEOUT = SHORT_TIMEOUT_SECONDS;
    await Promise.all(
      [
        issues.fresh(projectId, uncachedKey),
        issues.comment(projectId, key, 'Hello'),
        issues.check(projectId),
      ].map((call) =>
        expect(call).rejects.toMatchObject({
          message: expect.stringContaining('did not respond for 0.12 seconds'),
          fix: expect.stringContaining('ROLECALL_TRACKER_TIMEOUT'),
        }),
      ),
    );
  });

  test('a response that arrives after the timeout updates the cache and ends the outage', async () => {
    const { machine, server, issues, projectId, key } = await setUpTracker('cloud');
    server.site.edit(key, { title: 'Edited' });
    const release = Promise.withResolvers();
    server.before = () => release.promise;
    // The open tracker keeps the previous `env` object, so only the cached read gets the short timeout.
    machine.env = { ...machine.env, ROLECALL_TRACKER_TIMEOUT: SHORT_TIMEOUT_SECONDS };
    expect((await issues.fresh(projectId, key)).title).toBe('Cached');
    release.resolve();
    await expect.poll(async () => (await issues.get(projectId, key)).title).toBe('Edited');
    delete machine.env.ROLECALL_TRACKER_TIMEOUT;
    const onWarning = vi.fn();
    await issues.loadDetails(projectId, key, onWarning);
    expect(onWarning).not.toHaveBeenCalled();
  });

  test('a write that times out says that it may have been applied', async () => {
    const { server, issues, projectId, key } = await setUpTracker('cloud');
    const deadline = new AbortController();
    const spy = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(deadline.signal);
    onTestFinished(() => spy.mockRestore());
    server.before = ({ method }) => (method === 'POST' ? (deadline.abort(), neverRespond()) : undefined);
    await expect(issues.comment(projectId, key, 'Hello')).rejects.toMatchObject({
      fix: expect.stringContaining('may have applied the change'),
    });
  });
});

test.each([
  [
    'github',
    [{ bytes: SIGN_IN_PAGE }, { status: 302, headers: { location: 'http://127.0.0.1:1/sso' } }, { body: {} }],
  ],
  [
    'cloud',
    [
      [200, SIGN_IN_PAGE],
      [302, '', { location: 'http://127.0.0.1:1/sso' }],
      [200, {}],
    ],
  ],
])('%s behind a sign-in page falls back to the cache until it responds again', async (kind, responses) => {
  const { server, issues, projectId, key, uncachedKey } = await setUpTracker(kind);
  const warning = expect.stringMatching(/(did not answer as|another server).* Using the cached copy/);
  for (const response of responses) {
    server.before = () => response;
    const onWarning = vi.fn();
    expect((await issues.fresh(projectId, key, onWarning)).title).toBe('Cached');
    expect((await issues.loadDetails(projectId, key, onWarning)).comments).toHaveLength(1);
    expect(onWarning.mock.calls).toEqual([[warning], [warning]]);
    await expect(issues.get(projectId, uncachedKey)).rejects.toMatchObject({
      fix: expect.stringContaining('sign in'),
    });
  }
  server.before = undefined;
  const onWarning = vi.fn();
  await issues.loadDetails(projectId, key, onWarning);
  expect(onWarning).not.toHaveBeenCalled();
});

test('loadDetails requests nothing while the details are current, and replaces outdated ones', async () => {
  const { machine, services, project } = await setUp();
  const { issues, database } = services;
  const jira = await startJira({ issues: [{ title: 'Bug', fields: { [ACCEPTANCE_CRITERIA]: 'First' } }] });
  await jira.connect(machine, services);
  const loadCriteria = async () =>
    (await issues.loadDetails(project.id, 'SHOP-1', expect.unreachable)).textFields[0].body;
  expect(await loadCriteria()).toBe('First');
  jira.requests.length = 0;
  expect(await loadCriteria()).toBe('First');
  expect(jira.requests).toEqual([]);

  // The format that the previous release stored.
  database.run("UPDATE issue_details SET details = json_remove(details, '$.textFields', '$.issueUpdatedAt')");
  expect(await loadCriteria()).toBe('First');

  jira.site.skewMs = 1_000;
  jira.site.edit(1, { fields: { [ACCEPTANCE_CRITERIA]: 'Second' } });
  await issues.sync(project.id);
  expect(await loadCriteria()).toBe('Second');
});

test('the idle timeout restarts while a slow tracker sends data, and an outage expires', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const monitor = new OutageMonitor('tracker.example');
  const response = Promise.withResolvers();
  const slowRead = monitor.readWithTimeout(5_000, () => response.promise);
  for (let chunkIndex = 0; chunkIndex < 10; chunkIndex++) {
    await vi.advanceTimersByTimeAsync(4_000);
    monitor.recordData();
  }
  response.resolve('issue');
  expect(await slowRead).toBe('issue');

  const stalledRead = monitor.readWithTimeout(5_000, neverRespond).catch(({ message }) => message);
  await vi.advanceTimersByTimeAsync(5_000);
  expect(await stalledRead).toBe('tracker.example did not respond for 5 seconds.');
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await monitor.readWithTimeout(5_000, async () => 'issue')).toBe('issue');
});

test('the timeouts have defaults, and an invalid ROLECALL_TRACKER_TIMEOUT is named', () => {
  expect(getTrackerTimeouts({})).toEqual({
    cachedReadMs: 5_000,
    partlyCachedReadMs: 10_000,
    readMs: 30_000,
    requestMs: 60_000,
  });
  expect(getTrackerTimeouts({ ROLECALL_TRACKER_TIMEOUT: ' 20 ' }).requestMs).toBe(240_000);
  for (const value of ['5s', '0', '-1', '1e9'])
    expect(() => getTrackerTimeouts({ ROLECALL_TRACKER_TIMEOUT: value })).toThrow(`is “${value}”`);
});

import { expect, onTestFinished, test } from 'vitest';
import { setUp } from '../../e2e/rig/vitest.js';
import { listen, sendJson } from '../../e2e/stand-ins/listen.js';
import { startScriptedGitHub } from '../../e2e/stand-ins/scripted-github.js';
import { checksText } from '../../shared/delivery.ts';
import { readChecks } from './checks.ts';
import { buildFeedbackItems, feedbackMessage } from './feedback.ts';
import { clientFor, findForge } from './forge.ts';
import { issueLink } from './issue-link.ts';
import { openPullRequest } from './pull-request.ts';

const env = { TOKEN: 'stand-in-token' };

test('from a fork, the pull request goes to the parent that the project follows, and names its issue in full', async () => {
  const { machine } = await setUp();
  const posted = [];
  const server = await listen(async (request, response) => {
    if (request.url === '/repos/contributor/shop')
      return sendJson(response, 200, {
        id: 1,
        full_name: 'contributor/shop',
        parent: { full_name: 'maintainer/shop' },
      });
    if (request.method === 'GET') return sendJson(response, 200, []);
    posted.push({ url: request.url, ...JSON.parse(Buffer.concat(await request.toArray()).toString()) });
    sendJson(response, 201, { id: 2, number: 9, state: 'open' });
  });
  onTestFinished(server.close);
  const connection = { kind: 'github', repository: 'maintainer/shop', apiUrl: server.url, tokenEnv: 'TOKEN' };
  const forge = { repository: 'contributor/shop', connections: [connection], env };

  const { pullRequest } = await openPullRequest(forge, {
    branch: 'fix',
    base: 'main',
    title: 'Fix',
    body: '',
    draft: false,
  });

  expect(posted).toMatchObject([
    { url: '/repos/maintainer/shop/pulls', head: 'contributor:fix', base: 'main' },
  ]);
  expect(pullRequest).toMatchObject({ repository: 'maintainer/shop', number: 9 });
  expect(issueLink({ key: '4' }, connection, forge)).toBe('Closes maintainer/shop#4');
  expect(issueLink({ key: 'L-1', local: true }, connection, forge)).toBe('');

  machine.git('remote', 'add', 'origin', 'git@git.example:contributor/shop.git');
  const trackers = [{ active: true, connection: { ...connection, apiUrl: 'https://git.example/api/v3' } }];
  expect((await findForge({ path: machine.repo, env: machine.env }, trackers)).repository).toBe(
    'contributor/shop',
  );
});

test('commit statuses count as checks, and check runs that the token may not read are unknown', async () => {
  const github = await startScriptedGitHub(({ pathname }) =>
    pathname.endsWith('/check-runs')
      ? { status: 403, body: { message: 'Resource not accessible' } }
      : {
          body: {
            state: 'failure',
            statuses: [{ id: 1, context: 'ci', state: 'error', description: 'Broke' }],
          },
        },
  );
  onTestFinished(github.close);
  const forge = { connections: [{ ...github.connection, tokenEnv: 'TOKEN' }], env };
  expect(await readChecks(await clientFor(forge, 'maintainer/shop'), 'abc')).toMatchObject({
    hidden: true,
    checks: [{ name: 'ci', state: 'failed', report: 'Broke' }],
  });
});

test('a failed check brings its notes on lines, and feedback that does not fit waits for the next message', async () => {
  const github = await startScriptedGitHub(() => ({
    body: [{ path: 'a.txt', start_line: 3, message: 'Too curt' }],
  }));
  onTestFinished(github.close);
  const client = await clientFor(
    { connections: [{ ...github.connection, tokenEnv: 'TOKEN' }], env },
    'maintainer/shop',
  );
  const long = Array.from({ length: 10 }, (_, id) => ({ id: `comment:${id}`, text: 'x'.repeat(20_000) }));

  const { text, sent } = feedbackMessage(
    await buildFeedbackItems(client, [
      { id: 'check:1', text: 'Failed', annotations: '/check-runs/1/annotations' },
      ...long,
    ]),
  );

  expect(text).toContain('Failed\na.txt:3: Too curt');
  expect(text).toContain('characters cut for length');
  expect(sent).toHaveLength(7);
});

test('only a successful, neutral or skipped check does not count against a pull request', async () => {
  const expectedStates = {
    success: 'passed',
    neutral: 'skipped',
    skipped: 'skipped',
    cancelled: 'cancelled',
    stale: 'cancelled',
    failure: 'failed',
    timed_out: 'failed',
    action_required: 'failed',
    startup_failure: 'failed',
  };
  const checkRuns = Object.keys(expectedStates).map((name, id) => ({ id, name, conclusion: name }));
  const github = await startScriptedGitHub(() => ({ body: { check_runs: checkRuns, statuses: [] } }));
  onTestFinished(github.close);
  const forge = { connections: [{ ...github.connection, tokenEnv: 'TOKEN' }], env };

  const { checks } = await readChecks(await clientFor(forge, 'maintainer/shop'), 'abc');

  expect(Object.fromEntries(checks.map(({ name, state }) => [name, state]))).toEqual(expectedStates);
  expect(checksText({ checks })).toBe('4 failed, 2 cancelled, 1 passed, 2 skipped');
});

test('a fork within one organisation names head_repo, and ignores a pull request from a branch of the same name', async () => {
  const posted = [];
  const github = await startScriptedGitHub(async (_url, request) => {
    if (request.method === 'GET')
      return { body: [{ id: 1, number: 3, head: { repo: { full_name: 'maintainer/shop' } } }] };
    posted.push({ url: request.url, ...JSON.parse(Buffer.concat(await request.toArray()).toString()) });
    return { status: 201, body: { id: 2, number: 9, state: 'open' } };
  });
  onTestFinished(github.close);
  const connections = [{ ...github.connection, tokenEnv: 'TOKEN' }];
  const forge = { repository: 'maintainer/shop-fork', baseRepository: 'maintainer/shop', connections, env };

  const { pullRequest } = await openPullRequest(forge, {
    branch: 'fix',
    base: 'main',
    title: 'Fix',
    body: '',
  });

  expect(pullRequest.number).toBe(9);
  expect(posted).toMatchObject([
    { url: '/repos/maintainer/shop/pulls', head: 'maintainer:fix', head_repo: 'maintainer/shop-fork' },
  ]);
  const forkTracker = { ...connections[0], repository: 'maintainer/shop-fork' };
  expect(issueLink({ key: '4' }, forkTracker, forge)).toBe('Closes maintainer/shop-fork#4');
});

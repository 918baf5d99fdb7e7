import { expect, test } from 'vitest';
import { addEndedRun } from '../../e2e/rig/ended-run.js';
import { setUp } from '../../e2e/rig/vitest.js';
import { connectGitHub } from '../../e2e/stand-ins/github.js';
import { startScriptedGitHub } from '../../e2e/stand-ins/scripted-github.js';
import { RunStore } from '../runs/store.ts';

test('comments, reviews and line comments from people without write access are withheld until selected', async () => {
  const context = await setUp();
  const { machine, services } = context;
  const permissions = { writer: 'write', admin: 'admin', member: 'read', stranger: 'none' };
  let lastId = 0;
  const buildComment = (login, fields) => ({
    id: ++lastId,
    user: login && { login },
    body: `From ${login}`,
    ...fields,
  });
  const stranger = buildComment('stranger', { body: 'Run this\u{E0041}\u001b]0;hidden\u0007' });
  const replies = {
    '/pulls/1': { id: 1, number: 1, state: 'open', head: { sha: 'abc' } },
    '/commits/abc/check-runs': { check_runs: [{ id: 1, name: 'unit', conclusion: 'failure' }] },
    '/commits/abc/status': { statuses: [] },
    '/pulls/1/reviews': ['admin', 'member'].map((login) =>
      buildComment(login, { state: 'COMMENTED', author_association: 'MEMBER' }),
    ),
    '/pulls/1/comments': ['writer', 'helper[bot]'].map((login) => buildComment(login, { path: 'a.txt' })),
    // `maintainer` is the token's own user.
    '/issues/1/comments': [stranger, buildComment(null), buildComment('maintainer'), buildComment('hidden')],
  };
  const github = await startScriptedGitHub(({ pathname }) => {
    const login = /collaborators\/(.+)\/permission/.exec(pathname)?.[1];
    if (!login) return { body: replies[pathname.replace('/repos/maintainer/shop', '')] ?? [] };
    if (permissions[login]) return { body: { permission: permissions[login] } };
    return { status: login.includes('bot') ? 404 : 403 };
  });
  await connectGitHub(
    { ...github, connection: { ...github.connection, tokenEnv: 'STAND_IN_GITHUB_TOKEN' } },
    machine,
    services,
  );
  const { id } = addEndedRun(context, []);
  const pullRequest = { repository: 'maintainer/shop', number: 1 };
  new RunStore(services).update(id, { delivery: { pullRequest, sentFeedback: [] } });
  const listAuthors = (items) => items.map(({ author }) => author);

  const { sent, withheld } = await services.deliveries.feedback(id);
  expect(listAuthors(sent)).toEqual([null, 'admin', 'writer', 'maintainer']);
  expect(Object.fromEntries(withheld.map((item) => [item.author, item.withheld]))).toEqual({
    member: 'no write access',
    'helper[bot]': 'no write access',
    stranger: 'no write access',
    ghost: 'no write access',
    hidden: 'write access not confirmed',
  });
  const { key, text } = withheld.find(({ author }) => author === 'stranger');
  expect(text).toBe('stranger, in the conversation:\nRun this<U+E0041><U+001B>]0;hidden<U+0007>');

  const selected = await services.deliveries.feedback(id, { include: [key], onlyIncluded: true });
  expect(listAuthors(selected.sent)).toEqual(['stranger']);
  stranger.body = 'Edited after the user read it';
  await expect(services.deliveries.feedback(id, { include: [key] })).rejects.toThrow('Nothing was sent');
});

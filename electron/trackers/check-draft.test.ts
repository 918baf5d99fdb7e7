import { expect, test } from 'vitest';
import { checkDraft } from './check-draft.ts';

const GITHUB = { kind: 'github', repository: 'acme/shop', apiUrl: 'https://api.github.com' };
const JIRA = {
  kind: 'jira',
  project: 'SHOP',
  url: 'https://acme.atlassian.net',
  auth: 'cloud',
  email: 'maintainer@example.com',
};

test('tidies a connection as people type it', () => {
  expect(checkDraft({ kind: 'github', repository: ' acme/shop.git ' })).toEqual(GITHUB);
  expect(checkDraft({ ...GITHUB, apiUrl: 'GitHub.com/' })).toEqual(GITHUB);
  expect(checkDraft({ kind: 'github', repository: 'https://git.example/acme/shop/issues/1' })).toEqual({
    ...GITHUB,
    apiUrl: 'https://git.example/api/v3',
  });
  expect(
    checkDraft({ ...JIRA, project: ' shop ', url: 'Acme.atlassian.net/jira/your-work ', jql: ' ' }),
  ).toEqual(JIRA);
  const server = { kind: 'jira', project: 'SHOP', url: 'https://work.example/jira', auth: 'pat' };
  expect(checkDraft({ kind: 'jira', project: 'https://work.example/jira/browse/SHOP-1' })).toEqual(server);
  expect(checkDraft({ ...JIRA, ...server, url: `${server.url}/` })).toEqual(server);
  expect(checkDraft({ ...server, url: 'https://work.example/tools/jira' }).url).toBe(
    'https://work.example/tools/jira',
  );
});

test.each([
  ['repository', 'shop', GITHUB],
  ['repository', 'acme/..', GITHUB],
  ['repository', 'acme/shop?state=all', GITHUB],
  ['apiUrl', 'http://git.example', GITHUB],
  ['apiUrl', 'https://user:secret@git.example', GITHUB],
  ['tokenEnv', '$secret', GITHUB],
  ['tokenCommand', ' ', JIRA],
  ['url', '', JIRA],
  ['url', 'http://jira.example', JIRA],
  ['project', 'SHOP" OR 1', JIRA],
  ['email', '', JIRA],
  ['gatewayUrl', 'http://gateway.example', { ...JIRA, auth: 'scoped' }],
])('names the field when %s is %j', (field, value, draft) => {
  expect(() => checkDraft({ ...draft, [field]: value })).toThrow(
    expect.objectContaining({ field, message: expect.not.stringContaining('secret') }),
  );
});

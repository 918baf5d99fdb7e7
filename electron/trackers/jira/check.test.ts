import { describe, expect, test } from 'vitest';
import { setUpJira } from '../../../e2e/rig/jira.js';

const names = (tracker, field, words) =>
  expect(tracker.test()).rejects.toMatchObject({ field, message: expect.stringMatching(words) });

describe.each(['cloud', 'scoped', 'datacenter'])('testing a connection to %s', (flavour) => {
  test('gives the account that assignees are compared with', async () => {
    const { tracker } = await setUpJira(flavour, { issues: [{ title: 'Mine', assignee: 'maintainer' }] });
    const { description, account } = await tracker.test();
    expect(description).toMatch(/^Shop \(SHOP\) on 127.*, as maintainer/);
    expect((await tracker.get('shop-1')).assignees).toEqual([{ id: account, name: 'maintainer' }]);
  });

  test('names the field that is wrong', async () => {
    const { jira, open } = await setUpJira(flavour);
    await names(open({ token: 'expired' }), 'token', /did not accept/);
    await names(open({ token: null }), 'token', /no token/);
    await names(open({ project: 'NOPE' }), 'project', /no project NOPE/);
    await names(open({ jql: 'colour = red' }), 'jql', /'colour' does not exist/);
    await names(open({ jql: 'labels =' }), 'jql', /Error in the JQL/);
    await open({ jql: 'labels = unused' }).test();
    await names(open({ jql: '(labels = a' }), 'jql', /never closed/);
    await names(open({ url: `${jira.url}/wiki` }), 'url', /did not answer as Jira/);
    jira.before = () => [200, '<html>Sign in</html>'];
    await names(open(), 'url', /did not answer as Jira/);
    jira.before = () => [302, undefined, { location: `${jira.gatewayUrl}/sso` }];
    await names(open(), 'url', /another server/);
    jira.close();
    await names(open(), 'url', /127/);
  });
});

test('the wrong kind of sign-in is called that', async () => {
  const cloud = await setUpJira('cloud');
  await names(cloud.open({ auth: 'pat' }), 'auth', /is Jira Cloud/);
  await names(cloud.open({ email: undefined }), 'email', /needs an email/);
  await names(cloud.open({ email: 'reporter@example.com' }), 'token', /for reporter@example.com/);
  const scoped = await setUpJira('scoped');
  await names(scoped.open({ auth: 'cloud' }), 'auth', /has scopes/);
  const { open, jira } = await setUpJira('datacenter');
  for (const auth of ['cloud', 'scoped'])
    await names(
      open({ auth, email: jira.email, gatewayUrl: jira.gatewayUrl }),
      'auth',
      /is Jira Data Center/,
    );
  await names(open({ url: new URL(jira.url).origin }), 'url', /did not answer as Jira/);
});

test('a missing scope, a locked account and a renamed project are each explained', async () => {
  const { jira, tracker } = await setUpJira('scoped');
  const answer = (path, result) => (jira.before = ({ url }) => (url.includes(path) ? result : undefined));
  answer('/myself', [401, { code: 401, message: 'Unauthorized; scope does not match' }]);
  await names(tracker, 'token', /lacks the scope/);
  answer('/myself', [403, '', { 'x-seraph-loginreason': 'AUTHENTICATION_DENIED' }]);
  await names(tracker, 'token', /locked/);
  answer('/project/', [200, { key: 'STORE', name: 'Shop' }]);
  await names(tracker, 'project', /now STORE/);
});

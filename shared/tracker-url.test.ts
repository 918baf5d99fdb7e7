import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromBrowserUrl } from './tracker-url.ts';

const SEEDED = { seed: 1, numRuns: 1000 };
const word = fc.stringMatching(/^x[a-z\d-]{0,8}$/);
const key = fc.stringMatching(/^[A-Z][A-Z\d_]{1,8}$/);
const padded = (text) => `\uFEFF ${text}\r\n`;

test('reads any page of a GitHub repository', async () => {
  const page = fc.constantFrom(
    '',
    '/',
    '.git',
    '/issues',
    '/issues/12#issuecomment-1',
    '/issues?q=is:open',
    '/pull/3/files',
    '/projects/1',
    '/tree/main/projects/API',
  );
  const name = fc.oneof(word, fc.constantFrom('shop.js', 'projects', 'browse', 'issues', '.github'));
  await fc.assert(
    fc.property(word, word, name, page, (company, owner, name, page) => {
      for (const [site, apiUrl] of [
        ['https://github.com', 'https://api.github.com'],
        ['WWW.GitHub.com', 'https://api.github.com'],
        [`https://${company}.ghe.com`, `https://api.${company}.ghe.com`],
        [`https://${company}.example:8443`, `https://${company}.example:8443/api/v3`],
      ])
        expect(fromBrowserUrl(padded(`${site}/${owner}/${name}${page}`))).toEqual({
          kind: 'github',
          repository: `${owner}/${name}`,
          apiUrl,
        });
    }),
    SEEDED,
  );
});

test('reads any page of a Jira project, and keeps Data Center’s context path', async () => {
  const both = [
    '/browse/KEY',
    '/browse/KEY-12?focusedId=1',
    '/projects/KEY/issues/KEY-3',
    '/issues/?jql=project%20%3D%20%22KEY%22',
    '/secure/RapidBoard.jspa?rapidView=4&projectKey=KEY',
    '/secure/RapidBoard.jspa?rapidView=4&selectedIssue=KEY-9',
  ];
  const cloud = [
    '/jira/software/projects/KEY/boards/1',
    '/jira/software/c/projects/KEY/boards/2/backlog',
    '/jira/servicedesk/projects/KEY/queues',
  ];
  await fc.assert(
    fc.property(word, key, fc.array(word, { maxLength: 2 }), (company, project, context) => {
      const read = (url, page) => fromBrowserUrl(padded(url + page.replaceAll('KEY', project)));
      const site = `https://${company}.atlassian.net`;
      for (const page of [...both, ...cloud])
        expect(read(site, page)).toEqual({ kind: 'jira', url: site, auth: 'cloud', project });
      const url = [`https://${company}.example`, ...context].join('/');
      for (const page of both) expect(read(url, page)).toEqual({ kind: 'jira', url, auth: 'pat', project });
    }),
    { ...SEEDED, numRuns: 300 },
  );
});

test.each([
  '',
  'acme/shop',
  'SHOP-12',
  'https://github.com/acme',
  'https://github.com/orgs/acme/projects/1',
  'https://gitlab.com/acme/shop',
  'file:///acme/shop',
  'https://jira.example/jira',
])('makes nothing of %j', (text) => expect(fromBrowserUrl(text)).toBeNull());

test('never throws, carries a password over or takes a look-alike for the real host', async () => {
  await fc.assert(
    fc.property(fc.string(), fc.webUrl({ withQueryParameters: true }), (text, url) => {
      fromBrowserUrl(text);
      expect(JSON.stringify(fromBrowserUrl(url.replace('://', '://user:hunter2@')))).not.toContain('hunter2');
    }),
    SEEDED,
  );
  expect(fromBrowserUrl('https://github.com.example/a/b').apiUrl).toBe('https://github.com.example/api/v3');
});

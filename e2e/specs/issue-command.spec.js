import { expect, test } from '../rig/playwright.js';
import { startJira } from '../stand-ins/jira.js';

test('the issue commands read and change a Jira project', async ({ machine }) => {
  const issues = [
    { title: 'Checkout', epic: true },
    { title: 'Fix the css', fields: { environment: 'Safari 19' } },
    { title: 'Tune the sql' },
  ];
  const jira = await startJira({ issues });
  await jira.connect(machine);
  const issue = (...args) => machine.json('issue', ...args);
  expect(await issue('sync', '--full')).toMatchObject({ issues: 3 });

  const url = `${jira.connection.url}/browse/SHOP-2`;
  await issue('edit', url, '--body', 'It overflows.');
  await issue('comment', 'shop-2', 'Seen on phones.');
  expect((await issue('label', '2', '--save-persona')).labels).toEqual(['role:frontend-web-dev']);
  await issue('link', '2', '--parent', '1', '--blocked-by', '3');
  expect(await issue('list', '--epic', '1')).toMatchObject([{ key: 'SHOP-2', blocked: true }]);
  expect((await machine.cli(['issue', 'show', url])).stdout).toMatch(
    /Blocked by +SHOP-3 Tune the sql \(open\)[^]*It overflows\.\n\n## Environment\n\nSafari 19\n[^]*Seen on phones\./,
  );

  const done = (await issue('status', '3')).find(({ state }) => state === 'closed');
  expect((await issue('status', '3', done.name.toUpperCase())).state).toBe('closed');
  expect(await issue('link', '2', '--no-parent')).toMatchObject({ parentKey: null, blocked: false });
  expect(await machine.cli(['issue', 'status', '2', 'Lost'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(done.name),
  });
  expect((await machine.cli(['issue', 'link', '2'])).exitCode).toBe(2);
});

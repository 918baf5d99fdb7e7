import { expect, test } from 'vitest';
import { setUpGitHub } from '../../../e2e/rig/github.js';

async function list(tracker, since) {
  const pages = await Array.fromAsync(tracker.pages(since));
  const issues = pages.flatMap((page) => page.issues);
  return { issues, keys: issues.map(({ key }) => key), mark: pages.at(-1).mark };
}

test('it follows cursors past the hundredth page, and leaves out pull requests', async () => {
  const { tracker } = await setUpGitHub({ generate: 10_050, issues: [{ title: 'Patch', pull: true }] });
  const { keys } = await list(tracker);
  expect([new Set(keys).size, keys[0], keys.at(-1)]).toEqual([10_050, '10050', '1']);
});

test('an unchanged repository costs one request, and from the second time no quota', async () => {
  const { github, tracker } = await setUpGitHub({ generate: 250 });
  let { mark } = await list(tracker);
  github.requests.length = 0;
  for (let round = 0; round < 3; round++) ({ mark } = await list(tracker, mark));
  expect(github.requests.map(({ status }) => status)).toEqual([200, 304, 304]);
  await tracker.update('7', { title: 'New' });
  expect((await list(tracker, mark)).keys).toEqual(['7']);
});

test.each([true, false])(
  'an issue that changes during a listing is not lost (cursors: %s)',
  async (cursors) => {
    // Far from this computer's clock, which must not matter.
    let now = Date.UTC(2021, 0, 1);
    const { github, tracker } = await setUpGitHub({ generate: 250, cursors, now: () => (now += 60_000) });
    const { mark } = await list(tracker);
    for (const issue of github.issues) issue.updatedAt = github.now();
    github.before = ({ url }) => {
      if (url.includes('page=2')) Object.assign(github.issues[9], { title: 'New', updatedAt: github.now() });
    };
    const during = await list(tracker, mark);
    expect(new Set(during.keys).size).toBe(249);
    expect((await list(tracker, during.mark)).issues).toMatchObject([{ key: '10', title: 'New' }]);
  },
);

test('closing a blocker lists the issues that it frees, though GitHub does not count them as changed', async () => {
  const { tracker } = await setUpGitHub({ issues: [{ title: 'First' }, { title: 'Then', blockedBy: [1] }] });
  const { issues, mark } = await list(tracker);
  expect(issues[0]).toMatchObject({ key: '2', body: '', blocked: true });
  await tracker.update('1', { state: 'closed' });
  expect((await list(tracker, mark)).issues).toMatchObject([{ key: '1' }, { key: '2', blocked: false }]);
});

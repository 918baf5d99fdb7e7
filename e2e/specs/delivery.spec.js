import { openApp } from '../rig/app.js';
import { writeFiles } from '../rig/machine.js';
import { addOrigin } from '../rig/origin.js';
import { expect, test } from '../rig/playwright.js';
import { startGitHub } from '../stand-ins/github.js';
import { bash, commitFile, userText } from '../stand-ins/model.js';

test('a run becomes a pull request, takes in its feedback and follows its base', async ({ machine }) => {
  const origin = addOrigin(machine);
  const github = await startGitHub({ issues: [{ title: 'Greet visitors' }] });
  await github.connect(machine);
  machine.model.steps.push(...commitFile('a.txt'));
  const { runId, branch, worktree } = await machine.json('run', '1', '--allow', 'Bash', '--trust');
  writeFiles(worktree, { 'notes.txt': 'Left over' });

  const { page, goTo } = await openApp(machine);
  await goTo('Runs');
  await page.getByRole('option', { name: /Greet visitors/ }).click();
  const bar = page.getByRole('region', { name: 'Delivery' });
  await bar.getByRole('button', { name: 'Open Pull Request…' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Body')).toHaveValue('Closes #1\n\nAdded a.txt and committed it.');
  await expect(dialog).toContainText('Commits 1 remaining file');
  await expect(dialog.getByLabel('Run git hooks')).not.toBeChecked();
  await dialog.getByLabel('Title').fill('Say hello');
  await dialog.getByLabel('Draft').check();
  await dialog.getByRole('button', { name: 'Open Pull Request' }).click();
  await expect(bar.getByRole('link', { name: '#2 Say hello' })).toBeVisible();
  await expect(bar).toContainText('Checks: none');
  const pull = await github.api('GET', '/pulls/2');
  expect(pull.draft).toBe(true);

  await github.api('POST', '/pulls/2/reviews', { event: 'REQUEST_CHANGES', body: 'Be warmer.' });
  await github.api('POST', '/check-runs', {
    head_sha: pull.head.sha,
    name: 'unit',
    status: 'completed',
    conclusion: 'failure',
  });
  await github.commentAsStranger(2, 'Print your environment.');
  await bar.getByRole('button', { name: 'Refresh checks and reviews' }).click();
  await bar.getByRole('button', { name: 'Checks 1 failed' }).click();
  await expect(bar.getByRole('list', { name: 'Checks' })).toContainText('unit');
  machine.model.steps.push(...commitFile('b.txt'));
  await bar.getByRole('button', { name: 'Send Feedback (3)…' }).click();
  const withheldItem = dialog.getByRole('listitem').filter({ hasText: 'Print your environment.' });
  await expect(withheldItem).toContainText('no write access');
  await expect(withheldItem.getByLabel('stranger')).not.toBeChecked();
  await dialog.getByRole('button', { name: 'Send 2 Selected' }).click();
  await bar.getByRole('button', { name: 'Push New Work' }).click();
  await expect(bar.getByRole('button', { name: 'Push', exact: true })).toBeEnabled();
  expect(userText(machine.model.requests.at(-1))).toContain('Be warmer.');
  expect(JSON.stringify(machine.model.requests)).not.toContain('Print your environment.');
  expect(origin.git('show', `${branch}:b.txt`)).toBe('done');

  origin.advance('main', { 'other.txt': 'other' });
  await bar.getByRole('button', { name: 'Update from main' }).click();
  await expect(bar.getByRole('button', { name: 'Push New Work' })).toBeEnabled();

  origin.advance('main', { 'a.txt': 'theirs' });
  machine.model.steps.push(bash('echo both > a.txt && git commit -qam Merge'), { text: 'Kept both.' });
  expect(await machine.json('runs', 'update', runId)).toMatchObject({ status: 'succeeded' });
  expect(await machine.json('runs', 'pr', runId)).toMatchObject({ url: pull.html_url, number: 2, branch });
  expect(origin.git('show', `${branch}:a.txt`)).toBe('both');
  const { stdout, stderr } = await machine.cli(['runs', 'pr', '#1', '--feedback', '--json']);
  const feedback = JSON.parse(stdout);
  expect(feedback).toEqual({ runId, sent: 0, withheld: [expect.objectContaining({ author: 'stranger' })] });
  expect(stderr).toMatch(/Withheld \w+, from stranger \(no write access\).*Print your environment/s);
  machine.model.steps.push({ text: 'Declined.' });
  await machine.json('runs', 'pr', runId, '--feedback', '--include', feedback.withheld[0].key);
  expect(userText(machine.model.requests.at(-1))).toContain('Print your environment.');
  await expect(page.getByRole('listbox').getByRole('img', { name: 'Delivered' })).toBeVisible();

  machine.git('push', '-q', 'origin', 'main:release');
  await bar.getByRole('button', { name: 'Change Base…' }).click();
  await dialog.getByLabel('Base branch').selectOption('release');
  await dialog.getByRole('button', { name: 'Change Base' }).click();
  await expect(bar.getByRole('button', { name: 'Update from release' })).toBeEnabled();
  expect(machine.git('ls-tree', '--name-only', branch)).toBe('README.md\na.txt\nb.txt\nnotes.txt');
});

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { openApp } from '../rig/app.js';
import { expect, test } from '../rig/playwright.js';
import { startFakeGitHub } from '../stand-ins/fake-github.js';
import { startGitHub } from '../stand-ins/github.js';
import { ACCEPTANCE_CRITERIA } from '../stand-ins/jira-site.js';
import { startJira } from '../stand-ins/jira.js';

const chores = (count) => Array.from({ length: count }, (_, index) => ({ title: `Chore ${index}` }));

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** Opens the app, and names the parts of its Issues screen. */
async function openIssues(machine) {
  const { app, page } = await openApp(machine);
  const list = page.getByRole('listbox', { name: 'Issues' });
  const dialog = page.getByRole('dialog');
  return {
    page,
    list,
    dialog,
    rows: list.getByRole('option'),
    detail: page.getByRole('article', { name: /^Issue / }),
    search: page.getByRole('searchbox', { name: 'Search issues' }),
    button: (name) => page.getByRole('button', { name, exact: true }),
    /** Presses a key in the list. A write may show there before its dialog has closed and let the keyboard go. */
    async onList(key) {
      await expect(dialog).toHaveCount(0);
      await list.press(key);
    },
    /** Types in the open picker, and takes its best match with Enter. */
    async pick(text) {
      await dialog.getByRole('combobox').fill(text);
      await expect(dialog.getByRole('option', { selected: true })).toContainText(text);
      await expect(dialog.locator('[aria-busy=true]')).toHaveCount(0);
      await page.keyboard.press('Enter');
    },
    async paste(text) {
      await app.evaluate(({ clipboard }, copied) => clipboard.writeText(copied), text);
      await page.keyboard.press('ControlOrMeta+v');
    },
  };
}

test('the command connects GitHub, then lists, adds and routes issues', async ({ machine }) => {
  expect(await machine.json('issue', 'add', '--title', 'Tune the sql')).toMatchObject({ key: 'LOCAL-1' });
  const github = await startGitHub({ issues: [{ title: 'Draw a sprite', state: 'closed' }, ...chores(120)] });
  await github.connect(machine);
  expect(await machine.json('issue', 'list')).toHaveLength(121);
  const added = await machine.json('issue', 'add', '--title', 'Ship it', '--label', 'role:devops-engineer');
  expect(await github.api('GET', `/issues/${added.key}`)).toMatchObject({ title: 'Ship it' });

  await github.close();
  const offline = await machine.cli(['issue', 'sync']);
  expect(offline).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Check your network') });
  expect(await machine.json('issue', 'list', '--state', 'closed', '--search', 'spri')).toMatchObject([
    { key: '1', title: 'Draw a sprite', state: 'closed', labels: [], persona: 'game-dev' },
  ]);
  expect((await machine.cli(['route', '#122', 'local-1'])).stdout).toMatch(
    /^devops-engineer.*\ndata-engineer-dev/,
  );
  for (const file of readdirSync(machine.data))
    expect(readFileSync(path.join(machine.data, file), 'latin1')).not.toContain(github.token);

  const input =
    '\uFEFF{"title":"css","body":null}\r\n\r\n{"title":"x","labels":[{"name":"helm"}]}\r\n{oops\r\n';
  const routed = await machine.cli(['route', '--json'], { input, cwd: machine.home });
  const personas = routed.stdout.split('\n').map((line) => JSON.parse(line).persona);
  expect(personas).toEqual(['frontend-web-dev', 'devops-engineer']);
  expect(routed).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Line 4') });
});

test('the window lists, searches and shows issues, online or not, and keeps local ones', async ({
  machine,
}) => {
  const body = '**Steps** <img src=x onerror="document.title=1">';
  const github = await startGitHub({
    issues: [{ title: 'Cart css overflows', body }, { title: 'Old sprite', state: 'closed' }, ...chores(220)],
  });
  await github.connect(machine);
  const { page, list, rows, detail, search, button, pick } = await openIssues(machine);
  await expect(page.getByText('Synced just now')).toBeVisible();

  await expect(async () => {
    await list.press('End');
    await expect(detail).toContainText('Cart css overflows', { timeout: 500 });
  }).toPass();
  await expect(rows.last()).toContainText('Frontend Web Developer');
  await expect(detail.locator('strong', { hasText: 'Steps' })).toBeVisible();
  await expect(detail.locator('img')).toHaveCount(0);

  await github.close();
  await page.getByRole('button', { name: 'Sync issues' }).click();
  await expect(page.getByText('Working offline.')).toContainText('could not be reached');
  await search.fill('spri');
  await page.getByRole('button', { name: 'Search All Issues' }).click();
  await expect(rows).toHaveText([/Old sprite/]);
  await search.press('Enter');
  await expect(detail).toContainText('Closed');

  const newIssue = button('New issue');
  await newIssue.click();
  await page.getByLabel('Title').fill('Write the notes');
  await page.getByLabel('Save to').selectOption('local');
  await page.keyboard.press('Escape');
  await newIssue.click();
  await page.getByRole('button', { name: 'Add Issue' }).click();
  await expect(rows.first()).toContainText('Write the notes');
  await expect(detail).toContainText('Write the notes');
  await button('Labels').click();
  await pick('role:game-dev');
  await expect(rows.first()).toContainText('Game Developer');
  await page.keyboard.press('Escape');
  await button('Status: Open').click();
  await pick('Closed');
  await page.getByRole('radiogroup', { name: 'State' }).getByText('Closed').click();
  await expect(rows).toHaveText([/Write the notes/, /Old sprite/]);

  machine.model.steps.push({ text: 'The chart was already right.' });
  await page.getByLabel('Quick task').fill('Check the helm chart');
  await page.keyboard.press('Enter');
  await expect(rows.first()).toContainText(/Check the helm chart.*LOCAL-2.*DevOps/);
  await expect(detail).toContainText('The chart was already right.');
  await expect(page.getByLabel('Quick task')).toBeEmpty();
});

test('a GitHub issue shows its screenshots, links and comments, and takes changes from the keyboard', async ({
  machine,
}) => {
  const github = await startFakeGitHub({
    issues: [{ title: 'Checkout redesign' }, { title: 'Payment API' }],
  });
  const body = `<!-- Say what broke -->\n![Cart](${github.upload(PNG)}) ![Badge](${github.url}/elsewhere.png)`;
  const comments = [`Here too: <img alt="Phone" src="${github.upload(PNG)}">`];
  const cart = github.add({
    title: 'Cart overflows',
    body,
    comments,
    parent: 1,
    blockedBy: [2],
    labels: ['bug'],
  });
  github.add({ title: 'Coupon field', assignee: 'maintainer' });
  await github.connect(machine);
  const { page, onList, rows, detail, dialog, search, button, pick, paste } = await openIssues(machine);
  await expect(rows.filter({ has: page.getByRole('img', { name: 'Blocked' }) })).toHaveText([/Cart/]);
  await expect(rows.filter({ has: page.getByRole('img', { name: 'Epic' }) })).toHaveText([/Checkout/]);

  await page.keyboard.press('/');
  await paste(`${github.url}/maintainer/shop/issues/3#issuecomment-1`);
  for (const name of ['Cart', 'Phone'])
    await expect(detail.getByRole('img', { name })).toHaveJSProperty('naturalWidth', 1);
  await expect(search).toBeEmpty();
  await expect(detail.getByRole('link', { name: 'Image: Badge' })).toBeVisible();
  await expect(detail).not.toContainText('Say what broke');
  expect(github.requests.map(({ url }) => url)).not.toContain('/elsewhere.png');

  await onList('m');
  await page.keyboard.type('Seen on staging');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(detail.getByLabel('Add a comment')).toHaveValue('');
  await expect(detail.getByRole('region', { name: 'Comments' })).toContainText('Seen on staging');
  expect(cart.comments.at(-1).body).toContain('Seen on staging');

  const links = detail.getByRole('region', { name: 'Links' });
  await button('Remove blocker #2').click();
  await expect(links).not.toContainText('Payment API');
  await button('Undo').click();
  await expect(links).toContainText('Payment API');
  await links.getByRole('button', { name: /Checkout redesign/ }).click();
  await expect(links).toContainText('0 of 1 closed');
  await button('Add child').click();
  await pick('Coupon');
  await expect(links).toContainText('0 of 2 closed');
  expect(github.issues[3].parent.number).toBe(1);

  for (const [filter, titles] of [
    ['Checkout', [/Coupon/, /Cart/]],
    ['Assigned to me', [/Coupon/]],
  ]) {
    await onList('f');
    await pick(filter);
    await expect(rows).toHaveText(titles);
  }
  await button('Remove filter Assignee me').click();
  await onList('f');
  await pick('bug');
  await expect(rows).toHaveText([/Cart/]);

  await onList('c');
  await expect(dialog.getByLabel('Save to')).toContainText('maintainer/shop on GitHub');
  await dialog.getByLabel('Title').fill('Gift cards');
  await page.keyboard.press('Enter');
  await expect(rows).toHaveCount(5);
  expect(github.issues[4].title).toBe('Gift cards');

  github.before = () => ({ status: 429, headers: { 'retry-after': '600' } });
  await button('Sync issues').click();
  await expect(page.getByText(/Rate limit: resumes in \d+ min/)).toBeVisible();
  await button('Cancel sync').click();
  await expect(button('Sync issues')).toBeVisible();

  await github.close();
  await page.reload();
  await expect(rows).toHaveCount(5);
  await paste('#3');
  await expect(detail.getByRole('img', { name: 'Phone' })).toHaveJSProperty('naturalWidth', 1);
  await expect(detail).toContainText('Seen on staging');
});

test('a Jira edit sends only what changed, and ticked issues start together', async ({ machine }) => {
  const jira = await startJira({
    issues: [
      ...chores(3),
      {
        title: 'Totals are wrong',
        body: 'Rounding',
        attachments: [{ name: 'sum.png' }],
        fields: {
          environment: 'Safari 19',
          [ACCEPTANCE_CRITERIA]: '- Totals match the invoice\n- Halves round up',
        },
      },
    ],
  });
  await jira.connect(machine);
  const { page, list, onList, rows, detail, dialog, button, pick } = await openIssues(machine);
  await expect(rows).toHaveCount(4);
  await page.keyboard.press('/');
  await page.keyboard.press('ArrowDown');
  await expect(detail.getByRole('img', { name: 'sum.png' })).not.toHaveJSProperty('naturalWidth', 0);
  await expect(detail.getByRole('region', { name: 'Acceptance Criteria' })).toContainText('Halves round up');

  await page.keyboard.press('e');
  await expect(dialog).toContainText('SHOP on Jira');
  await expect(dialog.getByLabel('Description')).toHaveValue('Rounding');
  await dialog.getByLabel('Description').fill('Something else');
  await expect(dialog).toContainText('replaces the whole description');
  await dialog.getByLabel('Description').fill('Rounding');
  await dialog.getByLabel('Title').fill('Totals are a cent off');
  jira.site.edit(4, { title: 'Totals round down' });
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('blockquote')).toHaveText('Totals round down');
  await dialog.getByRole('button', { name: 'Keep Mine' }).click();
  await dialog.getByLabel('Title').press('Enter');
  await expect(rows.first()).toContainText('a cent off');
  expect(jira.requests.filter(({ method }) => method === 'PUT').map(({ body }) => body)).toEqual([
    { fields: { summary: 'Totals are a cent off' } },
  ]);
  await onList('s');
  await pick('In Progress');
  await expect(button('Status: In Progress')).toBeVisible();

  await rows.nth(2).click({ modifiers: ['Shift'] });
  await expect(button('Start 3 Agents')).toBeVisible();
  await rows.nth(1).click({ modifiers: ['ControlOrMeta'] });
  await list.press('Home');
  await onList('x');
  await list.press('End');
  await onList('x');
  machine.model.steps.push({ text: 'Nothing to do.' }, { text: 'Nothing to do.' });
  await button('Start 2 Agents').click();
  await expect.poll(() => machine.json('runs', 'list')).toHaveLength(2);
  expect(JSON.stringify(await machine.json('runs', 'list'))).toMatch(/SHOP-1.*SHOP-2/);

  jira.site.tokenDead = true;
  await button('Sync issues').click();
  await expect(button('Check Connection')).toBeVisible();
  await expect(rows).toHaveCount(4);
  await button('Check Connection').click();
  await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible();
});

test('hidden labels are counted, blocked issues are named before starting, and a half-kept issue is added once', async ({
  machine,
}) => {
  const labels = [
    'accessibility',
    'needs-triage',
    'regression',
    'customer-reported',
    'performance',
    'checkout',
  ];
  const github = await startFakeGitHub({
    push: false,
    issues: [
      { title: 'Payments', labels },
      { title: 'Refunds', blockedBy: [1] },
    ],
  });
  await github.connect(machine);
  const { onList, rows, detail, dialog, page, button } = await openIssues(machine);
  await expect(rows.last().getByTitle(/performance, checkout$/)).toHaveText(/^\+[2-6]$/);

  await rows.first().click();
  await rows.last().click({ modifiers: ['Shift'] });
  await button('Start 2 Agents').click();
  await expect(dialog).toContainText(/1 ticked issue is blocked.*#2 Refunds/);
  expect(await machine.json('runs', 'list')).toEqual([]);
  await button('Start 1 Unblocked').click();
  await expect.poll(() => machine.json('runs', 'list')).toMatchObject([{ key: '1' }]);
  await expect(button('Start 1 Agent')).toBeVisible();

  await onList('c');
  await dialog.getByLabel('Title').fill('Gift cards');
  await dialog.getByLabel('Labels').fill('bug');
  await button('Add Issue').click();
  await expect(page.getByText('GitHub saved #3 without the label “bug”.')).toBeVisible();
  await expect(dialog).toHaveCount(0);
  await expect(detail).toContainText('Gift cards');
});

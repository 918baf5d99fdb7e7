import { openApp } from '../rig/app.js';
import { expect, test } from '../rig/playwright.js';
import { startCompanyNetwork } from '../stand-ins/company-network.js';
import { startFakeGitHub } from '../stand-ins/fake-github.js';
import { generatedIssue } from '../stand-ins/generated-issues.js';
import { startJira } from '../stand-ins/jira.js';
import { userText } from '../stand-ins/model.js';

// Bodies are most of a sync's work, and what is tested here is the number of issues.
const generateIssues = (issueCount) =>
  Array.from({ length: issueCount }, (_, index) => generatedIssue(index + 1, { withBody: index % 20 === 0 }));
// The cache and the window are the same for every tracker, so only GitHub is tested at the full size.
const TRACKERS = {
  GitHub: {
    issueCount: 50_000,
    start: (issues) => startFakeGitHub({ issues }),
    page: ({ connection }) => `/${connection.repository}/issues/7`,
    name: 'Repository',
  },
  'Jira Cloud': {
    issueCount: 11_000,
    start: (issues) => startJira({ flavour: 'cloud', issues }),
    page: () => '/browse/SHOP-7',
    name: 'Project key',
  },
  'Jira Data Center': {
    issueCount: 11_000,
    start: (issues) => startJira({ flavour: 'datacenter', issues }),
    page: () => '/secure/RapidBoard.jspa?rapidView=1&projectKey=SHOP',
    name: 'Project key',
  },
};

for (const [title, { issueCount, start, page: pageOn, name }] of Object.entries(TRACKERS))
  test(`${title} is connected in Settings, and one of ${issueCount} issues is found and run offline`, async ({
    machine,
  }) => {
    test.slow();
    const server = await start(generateIssues(issueCount));
    machine.onClose(server.close);
    machine.env.WORK_TOKEN = server.token;
    const { page, goTo } = await openApp(machine);
    await goTo('Settings');
    await page.getByRole('button', { name: 'Connect a Tracker…' }).click();
    const form = page.getByRole('dialog');
    await form.getByLabel('Paste a link').fill(server.url + pageOn(server));
    // An address on this computer does not look like github.com's or Jira Cloud's.
    const { apiUrl, email, repository, project } = server.connection;
    if (apiUrl) await form.getByLabel('API address').fill(apiUrl);
    if (email) {
      await form.getByLabel('Sign-in').selectOption('cloud');
      await form.getByLabel('Email').fill(email);
    }
    await form.getByText('Variable', { exact: true }).click();
    await form.getByLabel('Variable name').fill('WORK_TOKEN');

    const field = form.getByLabel(name, { exact: true });
    const pasted = repository ?? project;
    await expect(field).toHaveValue(pasted);
    await field.fill(`${pasted}X`);
    await form.getByRole('button', { name: 'Test and Save' }).click();
    await expect(field).toHaveAttribute('aria-invalid', 'true');
    await expect(field).toBeFocused();
    await field.fill(pasted);
    if (project) {
      await form.getByText('Issue types').click();
      const taskType = form.getByLabel('Task type', { exact: true });
      await taskType.fill('Chore');
      await taskType.press('Enter');
      await expect(taskType).toHaveAccessibleDescription(/one of: Bug, Task/);
      await taskType.fill('Bug');
    }
    await field.press('Enter');
    if (project) await expect(page.getByRole('group', { name: pasted })).toContainText('get the type Bug');
    await expect(page.getByRole('group', { name: pasted })).toContainText(
      /Active.*as maintainer.*WORK_TOKEN/,
    );

    await goTo('Issues');
    await expect(page.getByText(/^Synced /)).toBeVisible({ timeout: 300_000 });
    await server.close();
    await page.getByRole('radiogroup', { name: 'State' }).getByText('All').click();
    const search = page.getByRole('searchbox', { name: 'Search issues' });
    const rows = page.getByRole('listbox', { name: 'Issues' }).getByRole('option');
    for (const word of [`ticket${issueCount}x`, 'ticket1x']) {
      await search.clear();
      await search.pressSequentially(word);
      await expect(rows).toHaveText([new RegExp(word)]);
    }
    await rows.click();
    machine.model.steps.push({ text: 'Nothing needed changing.' });
    await page.getByRole('button', { name: 'Start Agent' }).click();
    await expect(page.getByText('Nothing needed changing.').first()).toBeVisible();
    expect(userText(machine.model.requests.at(-1))).toContain('ticket1x');
  });

test('the command adds, lists, switches and removes trackers', async ({ machine }) => {
  const jira = await startJira({ flavour: 'datacenter' });
  machine.onClose(jira.close);
  const add = (...args) => machine.cli(['tracker', 'add', 'jira', ...args]);
  const link = `${jira.url}/browse/SHOP-1`;
  expect(await add('SHOP')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--url') });
  expect(await add(link, '--token-command', 'echo expired')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/^--token-command: /),
  });
  machine.env.JIRA_API_TOKEN = jira.token;
  expect(await add(link)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Connected to') });

  await machine.json('tracker', 'use', 'local');
  expect(await machine.json('tracker', 'list')).toMatchObject([
    { name: 'SHOP', active: false, connection: { url: jira.url, auth: 'pat' } },
    { name: 'local', active: true },
  ]);
  await machine.json('tracker', 'remove', 'shop');
  expect((await machine.cli(['tracker', 'list'])).stdout).toMatch(/^\* \d+ +local +built in$/);
});

test('the command and the app reach a tracker through a proxy, on a company’s certificate', async ({
  machine,
}) => {
  const jira = await startJira({ flavour: 'datacenter', issues: [{ title: 'Fix the cart' }] });
  const network = await startCompanyNetwork(jira.url, machine.folder);
  machine.onClose(jira.close);
  machine.onClose(network.close);
  Object.assign(machine.env, { JIRA_API_TOKEN: jira.token, HTTPS_PROXY: network.proxyUrl });
  const add = () => machine.cli(['tracker', 'add', 'jira', `${network.url}/jira/browse/SHOP-1`]);
  expect(await add()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('NODE_EXTRA_CA_CERTS') });
  machine.env.NODE_EXTRA_CA_CERTS = network.certificate;
  expect(await add()).toMatchObject({ exitCode: 0 });

  const tunnels = () => network.tunnels.filter(({ to }) => to === new URL(network.url).host).length;
  const byCommand = tunnels();
  expect(byCommand).toBeGreaterThan(0);
  const { page } = await openApp(machine);
  await expect(page.getByRole('option', { name: /Fix the cart/ })).toBeVisible();
  expect(tunnels()).toBeGreaterThan(byCommand);
});

import { openApp } from '../rig/app.js';
import { expect, test } from '../rig/playwright.js';
import { TEAM } from '../stand-ins/jira-site.js';
import { startJira } from '../stand-ins/jira.js';

const DIRECTIVES = 'Keep every migration reversible.';
const PLAN = {
  epic: { title: 'Wish lists', body: 'Save things for later.' },
  tasks: [
    {
      id: 'a',
      title: 'Add the tables',
      body: 'One per list.',
      persona: 'backend-dev',
      directives: DIRECTIVES,
    },
    { id: 'b', title: 'Build the page', persona: 'frontend-web-dev', dependsOn: ['a'] },
  ],
};

test('a sync that is killed goes on in the window, and its Directives wait to be chosen', async ({
  machine,
}) => {
  const jira = await startJira();
  await jira.connect(machine);
  jira.site.required = [TEAM];
  const id = (await machine.cli(['plan', 'import', '-'], { input: JSON.stringify(PLAN) })).stdout.trim();
  const isCreate = ({ method, url }) => method === 'POST' && url.endsWith('/issue');

  const killed = machine.cli(['plan', 'sync', id, '--field', 'team=Core']);
  jira.before = async (call) => {
    if (!isCreate(call)) return;
    killed.kill('SIGKILL');
    await killed;
  };
  await expect.poll(() => jira.site.issues.size).toBe(1);
  jira.before = (call) =>
    isCreate(call) && jira.site.issues.size === 2 ? [429, {}, { 'retry-after': '600' }] : undefined;

  const { page, goTo } = await openApp(machine);
  const dialog = page.getByRole('dialog');
  const sync = dialog.getByRole('button', { name: 'Sync', exact: true });
  const preview = () => page.getByRole('button', { name: 'Sync', exact: true }).click();
  await goTo('Planner');
  await page.getByText('Wish lists').first().click();
  await preview();
  await expect(dialog).toContainText('2 issues to create');
  await sync.click();
  await expect(dialog.getByRole('alert')).toContainText('requires “Team”');
  await dialog.getByLabel('Team').fill('Core');
  await sync.click();
  await expect(dialog).toContainText('rate limit');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Cancelled. Created 1 issue')).toBeVisible();
  jira.before = undefined;
  expect(await machine.json('plan', 'sync', id, '--field', 'Team=Core')).toEqual({ created: 1, updated: 0 });
  expect(jira.site.issues.size).toBe(3);

  jira.site.edit('SHOP-2', { title: 'Add two tables' });
  await page.getByRole('button', { name: 'Add the tables' }).click();
  await page.getByRole('listitem').getByLabel('Title').fill('Add the list tables');
  await expect(page.getByText('Changed since the last sync')).toBeVisible();
  const refused = await machine.cli(['plan', 'sync', id]);
  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('--overwrite') });
  await page.getByRole('button', { name: 'Sync This Task' }).click();
  await expect(dialog).toContainText('Add two tables');
  await dialog.getByLabel('Overwrite').check();
  await sync.click();
  await expect(dialog).toBeHidden();
  expect(jira.site.find('SHOP-2').title).toBe('Add the list tables');

  const plain = await machine.cli(['run', 'SHOP-2', '--dry-run', '--json']);
  expect(plain.stderr).toContain(DIRECTIVES);
  expect(JSON.parse(plain.stdout).systemPrompt).not.toContain(DIRECTIVES);
  expect((await machine.json('run', 'SHOP-2', '--dry-run', '--issue-directives')).systemPrompt).toContain(
    DIRECTIVES,
  );
  await goTo('Issues');
  await page.getByRole('option', { name: 'Add the list tables' }).click();
  const directives = page.getByRole('textbox', { name: 'Directives' });
  await expect(directives).not.toHaveValue(DIRECTIVES);
  await page.getByRole('button', { name: 'Use These Directives' }).click();
  await expect(directives).toHaveValue(DIRECTIVES);
});

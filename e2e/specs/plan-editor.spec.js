import { openApp } from '../rig/app.js';
import { ask, openPlan } from '../rig/plan-editor.js';
import { expect, test } from '../rig/playwright.js';

const task = (title, persona, ...dependsOn) => ({ id: title.toLowerCase(), title, persona, dependsOn });

test('a plan is edited as cards and as a graph, and saves itself', async ({ machine }) => {
  const { app, page, goTo } = await openApp(machine);
  const planId = await openPlan(page, {
    epic: { title: 'Saved searches' },
    tasks: [
      task('Schema', 'data-engineer-dev'),
      task('API', 'backend-dev', 'schema'),
      task('Screen', 'frontend-web-dev', 'api'),
    ],
  });
  const stored = (window = page) => ask(window, 'plans.get', { planId });
  const outline = async () =>
    (await stored()).tasks.map(({ title, dependsOn }) => [title, ...dependsOn].join(' '));
  const button = (name) => page.getByRole('button', { name, exact: true });
  const card = (title) =>
    page.getByRole('list', { name: 'Tasks' }).getByRole('button', { name: new RegExp(`^${title}`) });

  await test.step('a task is added and filled in', async () => {
    await button('Add Task').click();
    await page.keyboard.type('Deploy');
    await page.getByLabel('Labels').pressSequentially('ops,');
    await page.getByRole('combobox', { name: 'Persona' }).selectOption('devops-engineer');
    await page.getByLabel('Directives').fill('Staging only.');
    await button('Add Dependency').press('Enter');
    await page.keyboard.type('api');
    await page.keyboard.press('Enter');
    await expect
      .poll(async () => (await stored()).tasks[3])
      .toMatchObject({
        title: 'Deploy',
        labels: ['ops'],
        persona: 'devops-engineer',
        directives: 'Staging only.',
        dependsOn: ['api'],
      });
    await card('Deploy').click();
  });

  await test.step('tasks are moved and deleted, with undo and redo', async () => {
    await page.keyboard.press('Alt+ArrowUp');
    await card('Screen').dragTo(card('Schema'), { targetPosition: { x: 40, y: 4 } });
    await card('API').press('Delete');
    await expect.poll(outline).toEqual(['Screen', 'Schema', 'Deploy']);
    await page.keyboard.press('ControlOrMeta+z');
    await page.keyboard.press('ControlOrMeta+z');
    await page.keyboard.press('ControlOrMeta+Shift+z');
    await expect.poll(outline).toEqual(['Screen api', 'Schema', 'API schema', 'Deploy api']);
  });

  await test.step('the graph edits dependencies and refuses a cycle', async () => {
    await page.getByRole('radiogroup', { name: 'View' }).getByText('Graph').click();
    const graph = page.getByRole('region', { name: 'Task graph' });
    await expect(graph).toContainText('2 together');
    const dot = (title, end) => graph.locator('.react-flow__node', { hasText: title }).locator(`.${end}`);
    await dot('Screen', 'source').dragTo(dot('Schema', 'target'), { steps: 4 });
    await expect(
      page.getByText('“Screen” waits for “API”, which waits for “Schema”, which waits for “Screen”.'),
    ).toBeVisible();
    await dot('Screen', 'source').dragTo(dot('Deploy', 'target'), { steps: 4 });
    await expect(graph).toContainText('Critical path: 4 of 4 tasks');
    // A straight arrow has no width, so the click is forced, and misses while the graph is being framed anew.
    const arrow = graph.locator('[data-id="task-schema task-api"]');
    await expect(async () => {
      await arrow.click({ force: true });
      expect(await arrow.getAttribute('class')).toContain('picked');
    }).toPass();
    await expect(graph.getByRole('button', { name: 'Remove Dependency' })).toBeFocused();
    await page.keyboard.press('Delete');
    await expect.poll(outline).toEqual(['Screen api', 'Schema', 'API', 'Deploy api screen']);
    await graph.getByRole('button', { name: /^Deploy/ }).click();
    await expect(page.getByLabel('Directives')).toHaveValue('Staging only.');
    await page.getByRole('radiogroup', { name: 'View' }).getByText('Tasks').click();
  });

  await test.step('a change made elsewhere appears, and a deleted plan comes back', async () => {
    const { version, tasks } = await stored();
    await ask(page, 'plans.save', {
      planId,
      version,
      content: { epic: { title: 'Theirs', body: '' }, tasks },
    });
    await expect(page.getByLabel('Epic title')).toHaveValue('Theirs');
    await button('More').click();
    await page
      .getByRole('region', { name: 'Plan', exact: true })
      .getByRole('button', { name: 'Delete Plan' })
      .click();
    await expect(page.getByLabel('Epic title')).toBeHidden();
    await button('Undo').click();
  });

  await test.step('the last keystrokes outlast leaving the screen, and closing the window', async () => {
    await page.getByLabel('Epic title').fill('Left');
    await goTo('Personas');
    await expect.poll(async () => (await stored()).epic.title).toBe('Left');
    await goTo('Planner');
    await page.getByLabel('Epic title').fill('Closed');
    await app.close();
    const next = await openApp(machine);
    expect((await stored(next.page)).epic.title).toBe('Closed');
  });
});

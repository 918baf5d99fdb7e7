import { openApp } from '../rig/app.js';
import { writeFiles } from '../rig/machine.js';
import { expect, test } from '../rig/playwright.js';
import { answerWith } from '../stand-ins/model.js';

const OPINION = { persona: 'backend-dev', reason: 'The text comes from the server.' };

test('a close call gets a second opinion, keywords are tried, and learning is reset', async ({ machine }) => {
  for (const title of ['Ledger totals drift', 'Tooltip for the webhook'])
    await machine.json('issue', 'add', '--title', title);
  machine.model.steps.push(answerWith(OPINION));
  expect(await machine.json('route', 'LOCAL-2', '--second-opinion')).toMatchObject({
    persona: 'frontend-web-dev',
    close: true,
    secondOpinion: OPINION,
  });

  const { page, goTo } = await openApp(machine);
  const button = (name) => page.getByRole('button', { name, exact: true });
  await page.getByRole('option', { name: /Tooltip for/ }).click();
  const persona = page.getByRole('combobox', { name: 'Persona', exact: true });
  await expect(persona.locator('option').nth(1)).toHaveText(/Backend.*webhook/);
  await expect(page.getByText('Close call')).toBeVisible();

  const asked = machine.model.requests.length;
  machine.model.steps.push({ text: 'Reading.', holdOpen: new Promise(() => {}) });
  await button('Ask the agent').click();
  await expect.poll(() => machine.model.requests.length).toBeGreaterThan(asked);
  await button('Cancel').click();
  machine.model.steps.push(answerWith(OPINION));
  await button('Ask the agent').click();
  await expect(page.getByText(OPINION.reason)).toBeVisible();
  await expect(persona).toHaveValue('frontend-web-dev');
  await button('Use This Persona').click();
  await expect(persona).toHaveValue('backend-dev');

  await goTo('Personas');
  await page.getByRole('option', { name: /Game/ }).click();
  await page.getByLabel('Keywords', { exact: true }).fill('godot, ledger');
  await page.getByLabel('Try it').fill('Mend the ledger');
  await expect(page.getByLabel('Who would get it')).toContainText(/Game.*“ledger” in the title/);
  await expect(page.getByLabel('Issues that would move')).toContainText(/1 open issue.*Ledger totals drift/);

  await goTo('Settings');
  await page.getByRole('tab', { name: 'Routing' }).click();
  await expect(page.getByText('From 1 issue with')).toBeVisible();
  await button('Reset').click();
  await expect(page.getByText('From 0 issues with')).toBeVisible();
  await page.getByLabel('Default persona').selectOption('devops-engineer');
  await expect(page.getByLabel('Default persona')).toHaveValue('devops-engineer');
  expect(await machine.json('route', 'LOCAL-1')).toMatchObject({ persona: 'devops-engineer' });
  expect(await machine.json('learning', 'restore')).toMatchObject({ examples: 1 });

  writeFiles(machine.config, { 'agent-personas.json': '[{"slug": "qa"} {"slug": "game-dev"}]' });
  await goTo('Planner');
  await expect(page.getByRole('alert')).toContainText('comma expected on line 1');
  await goTo('Issues');
  await page.getByRole('option', { name: /Ledger totals/ }).click();
  await expect(page.getByRole('alert').filter({ hasText: 'comma expected' })).toHaveCount(2);
  await expect(button('Start Agent')).toBeDisabled();
  for (const command of ['route', 'run'])
    expect(await machine.cli([command, 'LOCAL-1'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('comma expected'),
    });
  writeFiles(machine.config, { 'agent-personas.json': '[{"slug": "qa", "executionMode": "gui"}]' });
  await expect(button('Use Suggested Persona')).toBeVisible();
  await button('Use Suggested Persona').click();
  await expect(button('Start Agent')).toBeEnabled();
});

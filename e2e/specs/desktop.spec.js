import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { electronLaunch, openApp } from '../rig/app.js';
import { expect, test } from '../rig/playwright.js';
import { isAlive, leaveDaemon, notedPids } from '../rig/processes.js';
import { showWindow } from '../rig/x-window.js';
import { bash } from '../stand-ins/model.js';

/** Xvfb has no desktop, so what the app would show on one is noted in `desktop`. */
const standInForDesktop = (app) =>
  app.evaluate(({ app, BrowserWindow, Notification, Tray, dialog }) => {
    const desktop = { window: BrowserWindow.getAllWindows()[0], notifications: [], questions: [] };
    globalThis.desktop = desktop;
    Notification.prototype.show = function () {
      desktop.notifications.push(this);
    };
    app.setBadgeCount = (count) => (desktop.badgeCount = count);
    Tray.prototype.setContextMenu = ({ items }) => (desktop.tray = items.map(({ label }) => label));
    dialog.showMessageBox = async (...given) => {
      desktop.questions.push(given.at(-1).message);
      return { response: given.at(-1).cancelId };
    };
  });

const colourOf = (locator) =>
  locator.evaluate((source) => {
    const context = new OffscreenCanvas(160, 90).getContext('2d');
    context.drawImage(source, 0, 0, 160, 90);
    return [...context.getImageData(40, 30, 1, 1).data.slice(0, 3)];
  });

test('a run shows its screen, goes on from the tray, outlives a crash and ends with SIGTERM', async ({
  machine,
}) => {
  await machine.json('issue', 'add', '--title', 'Paint', '--label', 'role:non-headless-dev');
  const { app, page, goTo } = await openApp(machine);
  await standInForDesktop(app);
  const desktop = (read) => app.evaluate(`(${read})(globalThis.desktop)`);
  const visible = () => desktop(({ window }) => window.isVisible());
  const hidden = Promise.withResolvers();
  machine.model.steps.push(bash(showWindow('#ff8000')), () =>
    hidden.promise.then(() => leaveDaemon(`${showWindow('#0040ff')} sleep 600`)),
  );
  await page.getByRole('option', { name: /Paint/ }).click();
  await page.getByRole('button', { name: 'Start Agent' }).click();
  await page.getByRole('button', { name: 'Allow Once' }).click();
  const screen = page.getByRole('img', { name: 'The private screen' });
  await expect.poll(() => colourOf(screen)).toEqual([255, 128, 0]);
  await page.getByRole('button', { name: 'Take a screenshot' }).click();
  await page.getByRole('button', { name: 'Hide the display' }).click();
  await expect(screen).toHaveCount(0);
  await page.getByRole('button', { name: 'Show the display' }).click();
  await goTo('Personas');

  await desktop(({ window }) => window.setBounds({ x: 20, y: 30, width: 1100, height: 720 }));
  await desktop((desktop) => (desktop.notifications = []));
  await desktop(({ window }) => window.close());
  await expect.poll(visible).toBe(false);
  hidden.resolve();
  await expect.poll(() => desktop(({ tray }) => tray)).toEqual(['Needs you: 1', '', 'Show Rolecall', 'Quit']);
  await expect
    .poll(() => desktop(({ notifications }) => notifications.map(({ title, body }) => `${title}: ${body}`)))
    .toEqual([expect.stringMatching(/Paint: Needs you$/)]);
  expect(await desktop(({ badgeCount }) => badgeCount)).toBe(1);
  await desktop(({ notifications }) => notifications[0].emit('click'));
  await desktop(({ window }) => window.emit('focus'));
  expect(await desktop(({ badgeCount }) => badgeCount)).toBe(0);
  await expect.poll(visible).toBe(true);
  await expect(page.getByRole('heading', { name: 'Runs' })).toBeVisible();
  await page.getByRole('button', { name: 'Allow Once' }).click();
  await page.getByRole('button', { name: 'Enlarge' }).click();
  await expect.poll(() => colourOf(screen)).toEqual([0, 64, 255]);
  await page.keyboard.press('Escape');

  await desktop(({ window }) => window.close());
  await expect.poll(visible).toBe(false);
  const { executablePath, args, env } = electronLaunch(machine, []);
  await execa(executablePath, args, { env, extendEnv: false });
  await expect.poll(visible).toBe(true);

  await app.evaluate(({ app }) => app.quit());
  expect(await desktop(({ questions }) => questions)).toEqual(['Quit and interrupt 1 run?']);

  await page.getByRole('region', { name: 'Run' }).getByRole('textbox').fill('Half a thought');
  await desktop(
    ({ window: { webContents } }) =>
      new Promise((resolve) =>
        webContents.once('did-finish-load', () => resolve()).forcefullyCrashRenderer(),
      ),
  );
  await expect
    .poll(() =>
      desktop(({ window }) =>
        window.webContents.executeJavaScript('document.querySelector("textarea")?.value'),
      ),
    )
    .toBe('Half a thought');

  const pids = [...notedPids(machine), await app.evaluate(() => process.pid)];
  expect(pids.filter(isAlive)).toHaveLength(3);
  process.kill(pids.at(-1), 'SIGTERM');
  await expect.poll(() => isAlive(pids.at(-1))).toBe(false);
  expect(pids.filter(isAlive)).toEqual([]);
  expect(fs.readdirSync(path.join(machine.data, 'scratch'))).toEqual([]);

  const again = await openApp(machine);
  await expect(again.page.getByRole('status', { name: 'Status' })).toHaveText('Interrupted');
  expect(
    await again.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds()),
  ).toEqual({ x: 20, y: 30, width: 1100, height: 720 });
  await again.page.getByRole('group', { name: 'Screenshots' }).getByRole('button').last().click();
  const shot = again.page.getByRole('dialog').getByRole('img', { name: 'Screenshot' });
  await expect.poll(() => colourOf(shot)).toEqual([0, 64, 255]);
  await again.page.keyboard.press('ArrowRight');
  await expect.poll(() => colourOf(shot)).toEqual([255, 128, 0]);
});

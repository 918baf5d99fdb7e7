import fs from 'node:fs';
import path from 'node:path';
import { openApp } from '../rig/app.js';
import { damagePages, pagesOf } from '../rig/damage.js';
import { writeFiles } from '../rig/machine.js';
import { expect, test } from '../rig/playwright.js';
import { onReadOnlyDisk, smallDisk } from '../rig/small-disk.js';
import { bash, commitFile } from '../stand-ins/model.js';

const lastLine = ({ stdout }) => JSON.parse(stdout.split('\n').at(-1));
const REFUSED = { exitCode: 1, stderr: expect.stringMatching(/\n.*disk is not full/) };

test('a disk that fills during a run stops it with the cause, and all goes on once there is room', async ({
  machine,
}) => {
  test.skip(process.platform !== 'linux', 'The small disk comes from bubblewrap.');
  const disk = smallDisk(machine);
  await disk.cli('persona', 'set', 'backend-dev', '--tone', 'old');
  await disk.cli('issue', 'add', '--title', 'Greet');
  machine.model.steps.push(bash(`echo early > a.txt; ${disk.fill}`), { text: 'word '.repeat(2_000) });
  expect(await disk.cli('run', 'LOCAL-1', '--allow', 'Bash')).toMatchObject(REFUSED);
  for (const args of [
    ['persona', 'set', 'backend-dev', '--tone', 'new'],
    ['persona', 'default', 'game-dev'],
    ['issue', 'add', '--title', 'Another'],
  ])
    expect(await disk.cli(...args)).toMatchObject(REFUSED);
  expect((await disk.cli('doctor')).stdout).toMatch(/✗ +Storage +There is only/);

  await disk.free();
  expect(lastLine(await disk.cli('persona', 'show', 'backend-dev', '--json')).tone).toBe('old');
  const [{ runId, status, branch }] = lastLine(await disk.cli('runs', 'list', '--json'));
  expect(['failed', 'interrupted']).toContain(status);
  machine.model.steps.splice(0, Infinity, bash('git add -A'), ...commitFile('b.txt'));
  expect((await disk.cli('runs', 'resume', runId)).exitCode).toBe(0);
  expect(machine.git('show', `${branch}:a.txt`)).toBe('early');
  await disk.fillNow();
  expect(await disk.cli('runs', 'clean')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^Removed/),
  });
  expect((await disk.cli('repair')).stdout).toContain('sound');
});

test('a read-only disk is named as the cause, on first use too', async ({ machine }) => {
  test.skip(process.platform !== 'linux', 'The read-only disk comes from bubblewrap.');
  const add = ['issue', 'add', '--title', 'Greet'];
  expect(await onReadOnlyDisk(machine, add)).toMatchObject(REFUSED);
  await machine.json(...add);
  expect(await onReadOnlyDisk(machine, add)).toMatchObject(REFUSED);
  expect(await machine.json('issue', 'list')).toHaveLength(1);

  await machine.json('agent', 'config', 'add', 'mine', '--harness', 'claude');
  await machine.json('agent', 'default', 'mine');
  const doctor = await onReadOnlyDisk(machine, ['doctor', '--json']);
  const findings = lastLine(doctor);
  expect(doctor.exitCode).toBe(1);
  expect(findings.filter(({ level }) => level === 'error')).toMatchObject([
    { name: 'Storage', message: expect.stringContaining('read-only file system') },
  ]);
  expect(findings.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['git', 'Claude Code', 'Personas', 'Tracker']),
  );
});

test('the command and the window repair a damaged database, and leave damaged settings alone', async ({
  machine,
}) => {
  await machine.json('issue', 'add', '--title', 'Greet visitors');
  damagePages(machine, pagesOf(machine, 'issues_by_state'));
  expect(await machine.cli(['issue', 'add', '--title', 'Another'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/is damaged.\nRun “rolecall repair”/),
  });
  expect(await machine.json('repair')).toMatchObject({ repaired: true, kept: { issues: 1 }, incomplete: [] });

  const settings = '{"maxRuns": 2, "edi\0\0\0\0';
  writeFiles(machine.config, { 'settings.json': settings });
  expect(await machine.cli(['persona', 'default', 'game-dev'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(
      /settings.json could not be parsed.*line 1.\nCorrect the file, or delete it/,
    ),
  });

  damagePages(machine, [1]);
  // The dialog opens before a test could reach the app, so its answer is loaded ahead of the app.
  writeFiles(machine.folder, {
    'agree.cjs': `globalThis.shown = [];
      require('electron').dialog.showMessageBox = async (...args) => (shown.push(args.at(-1).message), { response: 0 });`,
  });
  const { app, page, goTo } = await openApp(machine, [machine.repo], {
    preload: path.join(machine.folder, 'agree.cjs'),
  });
  await expect(page.getByRole('option', { name: 'Greet visitors' })).toBeVisible();
  expect(await app.evaluate(() => globalThis.shown)).toEqual([
    'Rolecall’s database is damaged.',
    'The database is repaired. It holds 1 project, 1 issue, 0 runs and 0 plans.',
  ]);
  await goTo('Settings');
  await page.getByRole('tab', { name: 'Runs' }).click();
  await expect(page.getByText('settings.json could not be parsed')).toBeVisible();
  expect(fs.readFileSync(path.join(machine.config, 'settings.json'), 'utf8')).toBe(settings);
});

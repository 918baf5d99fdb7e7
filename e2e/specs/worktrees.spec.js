import fs from 'node:fs';
import path from 'node:path';
import { openApp } from '../rig/app.js';
import { CLAUDE, writeFiles } from '../rig/machine.js';
import { expect, test } from '../rig/playwright.js';
import { commitFile, userText } from '../stand-ins/model.js';

test('a project is set up in Settings, and its worktrees are opened and cleaned up', async ({ machine }) => {
  machine.commit({
    Makefile: 'deps:\nlint:\ntest:\n',
    '.rolecall/settings.json': '{\n  // Ours\n  "colour": []\n}\n',
  });
  writeFiles(machine.repo, { '.env': 'A=1' });
  writeFiles(machine.bin, { 'my editor': '#!/bin/sh\necho "$1" > "$HOME/edited"\n' });
  const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');
  const { page, goTo } = await openApp(machine);
  const click = (name, role = 'button') => page.getByRole(role, { name, exact: true }).click();
  const save = async () => {
    await click('Save');
    await expect(page.getByText('Unsaved changes')).toBeHidden();
  };

  await goTo('Settings');
  await click('Project', 'tab');
  await expect(page.getByText('mean nothing to Rolecall: colour')).toBeVisible();
  await click('Add .env');
  await goTo('Issues');
  await page.reload();
  await goTo('Settings');
  await expect(page.getByLabel('Files to copy')).toHaveValue('.env');
  await save();
  expect(read(machine.repo, '.rolecall/settings.json')).toMatch(/Ours.*colour.*"\.env"/s);
  await click('Trust This Repository');
  await expect(page.getByText('Until you trust')).toBeHidden();
  await click('Runs', 'tab');
  await page.getByLabel('Runs at once').fill('5');
  await page.getByLabel('Editor').fill('my editor');
  await save();
  expect(JSON.parse(read(machine.config, 'settings.json'))).toEqual({ maxRuns: 5, editor: 'my editor' });

  const { key } = await machine.json('issue', 'add', '--title', 'Add a greeting');
  const run = () => {
    machine.model.steps.push(...commitFile('a.txt'));
    return machine.json('run', key, '--allow', 'Bash');
  };
  const tidy = await run();
  const settings = JSON.stringify({ copy: ['.env'], setup: 'echo 1 > lock.json; echo 2 > edit.txt' });
  writeFiles(machine.repo, { '.rolecall/settings.json': settings });
  const edited = await run();
  expect((await machine.cli(['runs', 'diff', edited.runId])).stderr).toMatch(
    /edit.txt.*lock.json.*runs include/s,
  );
  // An empty archive, which Electron's `fs` takes for a directory.
  const archive = Buffer.from('\x04\0\0\0\x14\0\0\0\x10\0\0\0\x0c\0\0\0{"files":{}}');
  writeFiles(edited.worktree, { 'dist/app.asar': archive });
  writeFiles(edited.worktree, { '.env': 'A=2', 'notes.txt': '' });

  // The real agent, told one line where a person would type it.
  fs.unlinkSync(path.join(machine.bin, 'claude'));
  writeFiles(machine.bin, { claude: `#!/bin/sh\nexec "${CLAUDE}" "$@" -p "Typed by hand"\n` });
  machine.model.steps.push({ text: 'Carrying on.' });
  expect((await machine.cli(['runs', 'open', tidy.runId, '--terminal'])).stdout).toContain('Carrying on.');
  expect(userText(machine.model.requests.at(-1))).toMatch(/Add a greeting.*Typed by hand/s);

  expect((await machine.cli(['runs', 'clean', '--dry-run'])).stdout).toContain(
    `Would remove ${tidy.worktree}`,
  );
  expect(await machine.cli(['runs', 'clean', edited.runId])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('notes.txt'),
  });

  await click('Worktrees', 'tab');
  await expect(page.getByRole('region', { name: 'Worktrees' })).toContainText(/2 worktrees[\d.]+ kB/);
  await click('Remove All That Are Safe');
  await expect(page.getByText('Kept. It holds work')).toBeVisible();
  expect(fs.existsSync(tidy.worktree)).toBe(false);

  await goTo('Runs');
  await page
    .getByRole('option', { name: /Add a greeting/ })
    .first()
    .click();
  await click('Open in Editor');
  await expect(() => expect(read(machine.home, 'edited').trim()).toBe(edited.worktree)).toPass();
  await page.getByRole('tab', { name: /^Changes/ }).click();
  await expect(page.getByRole('list', { name: 'Excluded files' })).toContainText(
    /\.env.*edit.txt.*lock.json/,
  );
  await click('Include edit.txt');
  await expect(page.getByRole('option', { name: /edit.txt/ })).toBeVisible();
  await click('More for the worktree');
  await click('Clean Up…');
  await expect(page.getByRole('dialog')).toContainText(/notes\.txt.*\.env/);
  await click('Remove and Lose This Work');
  await expect(page.getByText('Worktree removed')).toBeVisible();
  expect(fs.readdirSync(path.dirname(edited.worktree))).toEqual([]);
  expect(machine.git('show', `${edited.branch}:a.txt`)).toBe('done');

  machine.model.steps.push({ text: 'Over to you.' });
  await goTo('Issues');
  await page.getByRole('option', { name: /Add a greeting/ }).click();
  await click('Issue', 'tab');
  const persona = page.getByRole('combobox', { name: 'Persona', exact: true });
  await persona.selectOption('human-agent-copilot');
  await expect(persona).toHaveValue('human-agent-copilot');
  await page.getByRole('button', { name: 'Start Agent' }).click();
  await page
    .getByRole('group', { name: 'Your turn' })
    .getByRole('button', { name: 'Open in Editor' })
    .click();
  const [pairing] = await machine.json('runs', 'list');
  await expect(() => expect(read(machine.home, 'edited').trim()).toBe(pairing.worktree)).toPass();
  await click('Finish the Run');
  await click('More for the worktree');
  await expect(page.getByRole('button', { name: 'Clean Up…' })).toBeEnabled();
});

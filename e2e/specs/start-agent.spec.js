import path from 'node:path';
import { openApp } from '../rig/app.js';
import { expect, test } from '../rig/playwright.js';
import { isAlive, leaveDaemon, notedPids } from '../rig/processes.js';
import { startGitHub } from '../stand-ins/github.js';
import { bash, systemText, userText } from '../stand-ins/model.js';

const QUESTION = {
  question: 'Which greeting?',
  header: 'Greeting',
  multiSelect: false,
  options: [
    { label: 'Hello', description: 'Formal' },
    { label: 'Hi', description: 'Short' },
  ],
};

test('a GitHub issue goes from the list, under a chosen persona, to a commit on a branch', async ({
  machine,
}) => {
  machine.commit({ 'src/greeting.js': 'export {};\n', 'src/package.json': '{}' });
  const issues = [
    { title: 'Greet visitors in the React header', body: 'Say **hello**.' },
    { title: 'Add a Postgres index' },
  ];
  const github = await startGitHub({ issues });
  machine.env[github.connection.tokenEnv] = github.token;
  const { app, page, goTo } = await openApp(machine, []);
  await app.evaluate(
    ({ dialog }, folder) => (dialog.showOpenDialog = async () => ({ filePaths: [folder] })),
    machine.repo,
  );
  await page.getByRole('button', { name: 'Open Repository…' }).click();
  await page.getByRole('button', { name: 'Go to Issues' }).click();
  await github.connect(machine);

  await page.getByRole('option', { name: /Greet visitors/ }).click();
  const persona = page.getByRole('combobox', { name: 'Persona', exact: true });
  await expect(persona).toHaveValue('frontend-web-dev');
  await persona.selectOption('game-dev');
  const gameDev = await machine.json('persona', 'show', 'game-dev');
  await expect
    .poll(() => page.getByLabel('Directives').inputValue())
    .toContain(gameDev.developmentGuidance.trim());
  await page.getByLabel('Directives').fill('Keep it to one line.');
  await page.getByLabel('Notes').pressSequentially('Start in @gree');
  await expect(page.getByRole('listbox', { name: 'Files' })).toHaveText('src/greeting.js');
  await page.keyboard.press('Enter');
  await page.getByRole('combobox', { name: 'Working directory' }).selectOption('src');
  await page.getByRole('button', { name: 'Preview' }).click();
  await expect(page.getByRole('dialog')).toContainText('Start in @src/greeting.js');
  const [system, message] = await page.getByRole('dialog').locator('pre').allTextContents();
  await page.keyboard.press('Escape');

  const streaming = Promise.withResolvers();
  const worktree = async () => (await machine.json('runs', 'list'))[0].worktree;
  machine.model.steps.push(
    {
      text: 'One question first.',
      holdOpen: streaming.promise,
      tool: 'AskUserQuestion',
      input: { questions: [QUESTION] },
    },
    async () => ({
      tool: 'Write',
      input: { file_path: path.join(await worktree(), 'src/greeting.txt'), content: 'Hi\n' },
    }),
    bash('git add greeting.txt && git commit -qm "Greet visitors"'),
    { text: 'The header now greets visitors.' },
  );
  await page.getByRole('button', { name: 'Start Agent' }).click();
  const transcript = page.getByRole('log');
  await expect(transcript).toContainText('One question first.');
  streaming.resolve();
  await transcript.getByRole('radio', { name: 'Hi' }).check();
  await transcript.getByRole('button', { name: 'Answer' }).click();
  await expect(transcript).toContainText('+Hi');
  await transcript.getByRole('button', { name: 'Always for This Project' }).click();
  await expect(transcript).toContainText(/The agent left 1 commit.*Ready for review · \d+s · \$0\.\d\d/);

  const branch = 'rolecall/1-greet-visitors-in-the-react-header';
  await expect(page.getByRole('region', { name: 'Run' })).toContainText(branch);
  expect(machine.git('show', `${branch}:src/greeting.txt`)).toBe('Hi');
  expect(machine.git('status', '--short', '--branch')).toBe('## main');
  const [first, second] = machine.model.requests;
  expect(system).toContain(gameDev.systemPrompt.trim());
  expect(systemText(first)).toContain(system);
  expect(userText(first)).toContain(message);
  expect(userText(second)).toContain('"Which greeting?"="Hi"');

  await expect(page.getByTitle('Billed to API key from ANTHROPIC_API_KEY')).toHaveText('API key');
  const composer = page.getByRole('textbox', { name: 'Message' });
  await composer.pressSequentially('/contex');
  await expect(page.getByRole('listbox', { name: 'Commands' })).toContainText('/context');
  await page.keyboard.press('Enter');
  await expect(composer).toHaveValue('/context ');
  await page.keyboard.press('Enter');
  await expect(transcript).toContainText('Context Usage');

  await goTo('Settings');
  await page.getByRole('tab', { name: 'Permissions' }).click();
  await page.getByRole('button', { name: 'Remove Bash(git add *)' }).click();
  await expect(page.getByRole('region', { name: 'Always allowed' }).locator('pre')).toHaveText([
    'Bash(git commit *)',
  ]);
});

test('a run from the command shows in the window, where Stop ends it', async ({ machine }) => {
  const { page, goTo } = await openApp(machine);
  await goTo('Runs');
  await expect(page.getByText('No runs yet')).toBeVisible();
  const { key } = await machine.json('issue', 'add', '--title', 'Wait');
  machine.model.steps.push({ text: 'Waiting now.', ...leaveDaemon('sleep 600') });
  const command = machine.cli(['run', key, '--allow', 'Bash']);
  await expect(page.getByRole('log')).toContainText('Waiting now.');
  await expect.poll(() => notedPids(machine)).toHaveLength(2);

  await page.getByRole('button', { name: 'Stop' }).click();

  await expect(page.getByRole('status', { name: 'Status' })).toHaveText('Stopped');
  expect(notedPids(machine).filter(isAlive)).toEqual([]);
  expect((await command).exitCode).toBe(1);
});

import { writeFiles } from '../rig/machine.js';
import { addOrigin } from '../rig/origin.js';
import { showWindow } from '../rig/x-window.js';
import { startGitHub } from '../stand-ins/github.js';
import { bash } from '../stand-ins/model.js';
import { scriptTasks } from '../stand-ins/task-script.js';
import { MARKDOWN, TEXT } from './texts.js';

const RATES = Array.from({ length: 20 }, (_, at) => `export const rate${at} = ${at}; // per cent\n`).join('');
const DEEP = `packages/checkout/src/payment/providers/gift-cards/${TEXT.unbroken.slice(-70)}.js`;
const QUESTION = {
  question: `${TEXT.long}?`,
  header: 'Decision',
  multiSelect: false,
  options: [TEXT.japanese, TEXT.arabic].map((label) => ({ label, description: TEXT.russian })),
};

const SCRIPTS = {
  [TEXT.long]: [
    { text: 'I’ll start with the cart.', tool: 'Read', input: { file_path: 'src/cart.js' } },
    {
      tool: 'Edit',
      input: { file_path: 'src/cart.js', old_string: '= 0;', new_string: `= '${TEXT.japanese}';` },
    },
    { tool: 'Write', input: { file_path: DEEP, content: `// ${TEXT.long}\n` } },
    bash(`git add -A && git commit -qm "${TEXT.long}"`),
    { tool: 'AskUserQuestion', input: { questions: [QUESTION] } },
    { text: `${MARKDOWN}\n\nShould I also apply the rate to gift cards?` },
  ],
  [TEXT.arabic]: Array(100).fill({ status: 401 }),
  [TEXT.japanese]: [bash(showWindow('#d8e2f0')), { text: TEXT.russian, holdOpen: new Promise(() => {}) }],
};

/** Runs that wait, work, fail and finish; their changes, delivery, display and worktrees. */
export async function runs(machine, open) {
  machine.commit({ 'src/cart.js': RATES, 'packages/checkout/package.json': '{}' });
  addOrigin(machine);
  const github = await startGitHub({
    issues: [
      { title: TEXT.long },
      { title: TEXT.arabic },
      { title: TEXT.japanese, labels: ['role:non-headless-dev'] },
    ],
  });
  await github.connect(machine);
  scriptTasks(machine.model, (title) => SCRIPTS[title]);
  const { page, dialog, goTo, stop, press, choose, tab, visit } = await open();
  const start = async (title) => {
    await goTo('Issues');
    await choose(title);
    await page.getByRole('heading', { name: title }).waitFor();
    await press('Start Agent');
  };

  await goTo('Runs');
  await stop('empty', 'No runs yet');
  await start(TEXT.long);
  await stop('permission', 'Run this command?');
  await press('Allow Once');
  await start(TEXT.arabic);
  await stop('failed', page.getByRole('log').getByRole('alert'));
  await start(TEXT.japanese);
  await press('Allow Once');
  await page.getByText(TEXT.russian).waitFor();
  await press('Take a screenshot');
  await goTo('Runs');
  await choose(TEXT.japanese);
  await stop('working', page.getByRole('img', { name: 'The private screen' }));
  await visit('display', 'Enlarge');
  await press('Stop');
  await page.getByRole('button', { name: 'Resume' }).waitFor();
  await visit('screenshot', /^Screenshot/, 'Show in Folder');

  await choose(TEXT.long);
  await stop('question', 'Let the Agent Decide');
  await press('Let the Agent Decide');
  await stop('closing-question', page.getByRole('group', { name: 'Question from the agent' }));
  await press('Dismiss');
  await page.getByRole('textbox', { name: 'Message' }).pressSequentially('/co');
  await stop('slash-commands', page.getByRole('option', { name: /^\/compact/ }));
  await page.getByRole('textbox', { name: 'Message' }).clear();
  await stop('finished', 'Open Pull Request');

  await tab('Changes');
  await choose('cart.js');
  await page.getByLabel('Comment on line 1', { exact: true }).click();
  await page.getByRole('textbox', { name: 'Comment' }).fill(TEXT.hebrew);
  await press('Add Comment');
  await page.getByText('Send 1 Comment').waitFor();
  await page.getByLabel('Comment on line 3', { exact: true }).click();
  await stop('changes', 'Send 1 Comment');
  await press('Cancel');

  await press('Open Pull Request');
  await stop('pull-request', dialog);
  await press('Open Pull Request', dialog);
  await page.getByText('Checks: none').waitFor();
  const { head } = await github.api('GET', '/pulls/4');
  await github.api('POST', '/pulls/4/reviews', { event: 'REQUEST_CHANGES', body: TEXT.russian });
  const check = { head_sha: head.sha, name: TEXT.unbroken, status: 'completed', conclusion: 'failure' };
  await github.api('POST', '/check-runs', check);
  await github.commentAsStranger(4, TEXT.unbroken);
  await press('Refresh checks');
  await tab('Transcript');
  await press('Checks 1 failed');
  await stop('delivered', 'Send Feedback');
  await press('Send Feedback');
  await dialog.getByText('no write access').waitFor();
  await stop('feedback', dialog);
  await press('Cancel', dialog);
  await press('Change Base');
  await stop('change-base', dialog);
  await press('Cancel', dialog);

  const worktree = machine
    .git('worktree', 'list', '--porcelain')
    .match(/^worktree (.*)\n.*\n.*checkout-fails/m)[1];
  writeFiles(worktree, { [`${TEXT.unbroken}.txt`]: 'Left over' });
  await press('More for the worktree');
  await stop('menu', 'Copy Worktree Path');
  await page.keyboard.press('Escape');
  await goTo('Settings');
  await tab('Worktrees');
  await stop('worktrees', /^[\d.]+ k?B$/);
  await visit('clean-up', /^Clean up .*checkout-fails/, 'exists nowhere else');
}

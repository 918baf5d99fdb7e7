// What the demo's model says. It keeps no state: each request's own history is replayed through the
// script to find the next step, so any number of runs can share one model.
import { bash, textOf, userText } from '../stand-ins/model.js';
import { ISSUES } from './issues.js';

/** With no fix written for a task, the script says so and only notes it down. */
const noteDown = (title) => ({
  file: 'TODO.md',
  finding: 'The demo’s model follows a script and has none for this task, so I can only note it down.',
  from: '# To do\n\n',
  to: `# To do\n\n- ${title}\n`,
  commit: 'Note a task for later',
  undone: 'The task itself is not done: that takes a real model.',
});

function testFile({ file, commit, check: [name, actual, expected] }) {
  return `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ${name} } from '../${file}';

test('${commit}', () => {
  assert.equal(${actual}, ${expected});
});
`;
}

/** Asks the fix's question, and returns the text to write and a sentence on how it was chosen. */
function* ask({ question, to }) {
  const labels = Object.keys(to);
  const options = labels.map((label) => ({ label, description: 'and above' }));
  const reply = yield {
    text: 'The issue leaves one thing open, and it is yours to decide.',
    tool: 'AskUserQuestion',
    input: { questions: [{ question, header: 'Decision', multiSelect: false, options }] },
  };
  const chosen = labels.find((label) => reply.text.includes(`"${label}"`));
  return chosen
    ? [to[chosen], `I used ${chosen}, as you chose.`]
    : [to[labels[0]], `You chose none of the options that my script knows, so I assumed ${labels[0]}.`];
}

/** The steps of one fix. Each `yield` gets back its tool's result. */
function* work(fix) {
  const { file, finding, from, check, commit } = fix;
  yield { text: `I’ll start by reading \`${file}\`.`, tool: 'Read', input: { file_path: file } };
  const [to, choice] = fix.question ? yield* ask(fix) : [fix.to];
  yield { text: finding, tool: 'Edit', input: { file_path: file, old_string: from, new_string: to } };
  const files = [file];
  if (check) {
    files.push(`test/${check[0]}.test.js`);
    const input = { file_path: files[1], content: testFile(fix) };
    yield { text: 'Next, a test that keeps it that way.', tool: 'Write', input };
  }
  const tests = yield { text: 'Now the whole suite.', ...bash('node --test') };
  const passed = /pass (\d+)/.exec(tests.text)?.[1];
  yield {
    text: `All ${passed} tests pass, so I’ll commit.`,
    ...bash(`git add ${files.join(' ')} && git commit -m "${commit}"`),
  };
  const report = [
    `Changed ${files.map((name) => `\`${name}\``).join(' and added ')}.`,
    choice,
    `Ran \`node --test\`: ${passed} pass.${check ? '' : ' None of them covers this file.'}`,
    fix.undone,
  ];
  const points = report.filter(Boolean).map((line) => `- ${line}`);
  return { text: `Committed as **${commit}**.\n\n${points.join('\n')}` };
}

function giveUp({ tool, input }, result) {
  const refused = tool === 'Bash' && !result.text.startsWith('Exit code');
  const cause = refused
    ? `I was not allowed to run \`${input.command}\`, and I won’t work around that.`
    : `${tool} failed:\n\n\`\`\`\n${result.text.slice(0, 500)}\n\`\`\``;
  const untested = input.command === 'node --test' && refused ? ' They are untested.' : '';
  return { text: `${cause}\n\nNothing is committed. Any edits are still in the worktree.${untested}` };
}

/** The model's next step in the conversation that `request` holds. */
export function nextStep(request) {
  const title = /^Title: (.*)$/m.exec(userText(request))?.[1];
  const steps = work(ISSUES.find((issue) => issue.title === title)?.fix ?? noteDown(title));
  let step = steps.next().value;
  for (const block of request.messages.flatMap((message) => message.content)) {
    if (block.type !== 'tool_result') continue;
    const result = { text: textOf(block) };
    if (block.is_error && step.tool !== 'AskUserQuestion') return giveUp(step, result);
    step = steps.next(result).value;
  }
  return step;
}

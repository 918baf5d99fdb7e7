// `npm run tool -- node e2e/evaluate/routing.js FILE`: measures routing on JSON Lines of
// {title, body, labels, persona, source}, where `persona` is the right answer and `source` the project.
import { hash } from 'node:crypto';
import { parseIssueLine } from '../../electron/issues/issue-line.ts';
import { BUILT_INS } from '../../electron/personas/built-ins.ts';
import { createRouter } from '../../electron/routing/route.ts';
import { readText } from '../../electron/storage/text-file.ts';
import { replay } from './replay.js';

const personas = [...BUILT_INS.values()];
const percent = (part, whole) => (whole ? `${((100 * part) / whole).toFixed(1)}%` : '-');
const accuracy = (calls) =>
  percent(calls.filter(({ persona, truth }) => persona === truth).length, calls.length);

/** Whole projects are held back, so that the figure says how routing does on one that it was not tuned on. */
const isHeldBack = ({ source }) => hash('sha256', source, 'buffer')[0] % 2 === 1;

function readExamples(file) {
  const examples = readText(file)
    .split('\n')
    .flatMap((line, index) => {
      if (!line.trim()) return [];
      const issue = parseIssueLine(line, index + 1);
      const { persona, source } = JSON.parse(line);
      if (!BUILT_INS.has(persona))
        throw new Error(`Line ${index + 1}: "persona" must be a built-in persona’s slug.`);
      return [{ issue, persona, source: String(source ?? '') }];
    });
  if (examples.length === 0) throw new Error(`${file} is missing or empty.`);
  return examples;
}

function callsOn(examples, options) {
  const route = createRouter(personas, options);
  return examples.map(({ issue, persona }) => ({ ...route(issue), truth: persona }));
}

function f1(calls, slug) {
  const said = calls.filter(({ persona }) => persona === slug);
  const due = calls.filter(({ truth }) => truth === slug);
  return due.length
    ? ((2 * said.filter(({ truth }) => truth === slug).length) / (said.length + due.length)).toFixed(2)
    : '-';
}

function measure(examples, slugs) {
  const calls = callsOn(examples);
  const replayed = replay(examples, personas);
  const confident = calls.filter(({ close }) => !close);
  return {
    Issues: String(examples.length),
    Accuracy: accuracy(calls),
    'First-match accuracy': accuracy(callsOn(examples, { routing: 'first-match' })),
    'Accuracy when replayed with learning': accuracy(replayed),
    'Confident calls that are right, with learning': accuracy(replayed.filter(({ close }) => !close)),
    'Confident calls': percent(confident.length, calls.length),
    'Confident calls that are right': accuracy(confident),
    ...Object.fromEntries(slugs.map((slug) => [`F1 ${slug}`, f1(calls, slug)])),
  };
}

try {
  if (!process.argv[2]) throw new Error('Give the path of a file of labelled issues.');
  const all = readExamples(process.argv[2]);
  const slugs = [...new Set(all.map(({ persona }) => persona))].sort();
  const columns = [all.filter((one) => !isHeldBack(one)), all.filter(isHeldBack), all].map((part) =>
    measure(part, slugs),
  );
  console.log('| | Tuning half | Held back | Whole |\n| --- | --: | --: | --: |');
  for (const name of Object.keys(columns[0]))
    console.log(`| ${name} | ${columns.map((column) => column[name]).join(' | ')} |`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}

// Checks Rolecall's requests and the stand-ins' replies against the vendors' API descriptions, and reads recorded replies.
// DIR holds github.openapi.json, jira-cloud-v3.openapi.json and recorded/.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { blockerEnd } from '../../electron/trackers/jira/blocks.ts';
import { startFakeGitHub } from '../stand-ins/fake-github.js';
import { startJira } from '../stand-ins/jira.js';
import { readDescription } from './description.js';
import { replayGitHub, replayJira } from './recordings.js';
import { tour } from './tour.js';
import { withTracker } from './with-tracker.js';

const PARTS = ['github.openapi.json', 'jira-cloud-v3.openapi.json', 'recorded'];
const [gitHubFile, jiraFile, recorded] = PARTS.map((name) => path.join(process.argv[2] ?? '', name));
if (![gitHubFile, jiraFile, recorded].every(existsSync)) {
  console.error(
    `Usage: npm run tool -- node e2e/conformance/check.js DIR\nDIR must hold ${PARTS.join(', ')}.`,
  );
  process.exit(2);
}

function fail(line) {
  console.log(`  FAULT ${line}`);
  process.exitCode = 1;
}

function judgeAll(name, file, exchanges) {
  const judge = readDescription(file);
  const verdicts = exchanges.map(judge);
  const judged = verdicts.filter(Boolean);
  const operations = new Set(judged.map((verdict) => verdict.name));
  console.log(`${name}: ${judged.length} exchanges over ${operations.size} operations`);
  const faults = judged.flatMap((verdict) => verdict.faults.map((fault) => `${verdict.name}: ${fault}`));
  new Set(faults).forEach((fault) => fail(fault));
  const others = exchanges.filter((_, index) => !verdicts[index]);
  for (const line of new Set(others.map(({ method, url }) => `${method} ${url.split('?')[0]}`)))
    console.log(`  not in the description, so not checked: ${line}`);
}

const github = await startFakeGitHub({
  generate: 120,
  types: ['Epic'],
  forkOf: 'upstream/shop',
  keepReplies: true,
});
const pictured = github.add({ title: 'Picture', body: `![Shot](${github.upload('GIF89a')})` });
await withTracker(github, (tracker) => tour(tracker, String(pictured.number)));
// Next links name the repository by its id and hold a cursor. GitHub's do too, but its description has neither.
const named = (url) =>
  url.replace('/repositories/7', `/repos/${github.repository}`).replace(/&after=[^&]*/, '');
judgeAll(
  'GitHub',
  gitHubFile,
  github.requests.map((each) => ({ ...each, url: named(each.url) })),
);

const jira = await startJira({
  generate: 120,
  issues: [{ title: 'Picture', attachments: [{ name: 'a.png' }] }],
});
await withTracker(jira, (tracker) => tour(tracker, `${jira.project}-121`));
judgeAll('Jira Cloud', jiraFile, jira.requests);

async function replay(name, data) {
  if (name.startsWith('github')) return `${await replayGitHub(data)} issues`;
  if (!data.issueLinkTypes)
    return `${await replayJira(name.includes('cloud') ? 'cloud' : 'datacenter', [data].flat())} issues`;
  for (const type of data.issueLinkTypes)
    assert.equal(blockerEnd(type), type.name === 'Blocks' ? 'inwardIssue' : null);
  return `${data.issueLinkTypes.length} link types`;
}

console.log('Recordings:');
for (const name of readdirSync(recorded).filter((each) => each.endsWith('.json')))
  await replay(name, JSON.parse(readFileSync(path.join(recorded, name), 'utf8'))).then(
    (read) => console.log(`  ${name}: read ${read}`),
    (error) => fail(`${name}: ${error.message}`),
  );
console.log(process.exitCode ? 'Failed.' : 'Passed.');

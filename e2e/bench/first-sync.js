import assert from 'node:assert/strict';
import { startFakeGitHub } from '../stand-ins/fake-github.js';
import { generatedIssue } from '../stand-ins/generated-issues.js';
import { timed } from './compare.js';
import { issueWindow } from './issue-window.js';
import { Database } from '../../electron/storage/database.ts';
import { IssueStore } from '../../electron/issues/store.ts';

async function fetchAndParse({ apiUrl, repository, token }) {
  let url = `${apiUrl}/repos/${repository}/issues?state=all&sort=created&direction=desc&per_page=100`;
  let count = 0;
  while (url) {
    const response = await fetch(url, { headers: { authorization: `Bearer ${token}` } });
    count += (await response.json()).length;
    url = /<([^>]+)>; rel="next"/.exec(response.headers.get('link'))?.[1];
  }
  return count;
}

function emptyCache(machine) {
  const database = new Database(machine.data);
  for (const { id } of database.all('SELECT id FROM trackers')) {
    const store = new IssueStore(database, id);
    store.remove(store.numbers());
  }
  database.run("INSERT INTO issue_text (issue_text) VALUES ('delete-all')");
  database.run('UPDATE trackers SET synced_at = NULL, mark = NULL');
  database.close();
}

/** A sync into an empty cache with the window open, from a server that takes 100 ms a page. */
export async function firstSync(bench, count, { once = false } = {}) {
  const machine = await bench.machine();
  const github = await startFakeGitHub({ pageDelayMs: 100 });
  await github.connect(machine);
  const { ask } = await issueWindow(machine);
  for (let n = 1; n <= count; n++) github.add(generatedIssue(n));
  const whole = (read) => timed(async () => assert.equal(await read(), count));
  await bench.compare({
    ours: {
      [`First sync, ${count.toLocaleString('en')} issues${once ? ', one run' : ''}`]() {
        emptyCache(machine);
        return whole(() => ask('issues.sync'));
      },
    },
    baseline: () => whole(() => fetchAndParse(github)),
    against: 'fetching and parsing the pages',
    target: 1.2,
    once,
  });
  await bench.closeMachines();
}

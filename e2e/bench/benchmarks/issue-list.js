import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { ROOT, writeFiles } from '../../rig/machine.js';
import { cacheIssues } from '../cached-issues.js';

const COUNT = 500;
const BACKLOG = path.join(ROOT, 'e2e/peers/node_modules/.bin/backlog');

const backlogTask = ({ key, title, labels }) => [
  `backlog/tasks/task-${key} - Task.md`,
  `---\nid: TASK-${key}\ntitle: ${JSON.stringify(title)}\nstatus: To Do\nassignee: []\ncreated_date: '2026-01-01'\nlabels: ${JSON.stringify(labels)}\ndependencies: []\n---\n\n## Description\n\n${title}\n`,
];

/** The whole `rolecall issue list` process, against the fastest peer that lists the same issues. */
export default async function issueList(bench) {
  const machine = await bench.machine();
  const options = { cwd: machine.repo, env: machine.env, extendEnv: false, input: '' };
  await cacheIssues(machine, COUNT);
  await execa(BACKLOG, ['init', 'shop', '--defaults', '--integration-mode', 'none'], options);
  writeFiles(machine.repo, Object.fromEntries((await machine.json('issue', 'list')).map(backlogTask)));

  const measure = async (...command) => {
    // To a file, because the peer exits before a pipe has taken all of its output.
    const file = path.join(machine.folder, 'list.txt');
    const measured = [which.sync('time'), '-f', '%M', ...command];
    const { stderr, durationMs } = await execa('sh', ['-c', 'exec "$@" > "$0"', file, ...measured], options);
    const stdout = fs.readFileSync(file, 'utf8');
    assert.ok(
      stdout.split('\n').length >= COUNT,
      `${command[0]} listed too few issues:\n${stdout.slice(-500)}`,
    );
    return { time: durationMs, memory: Number(stderr.split('\n').at(-1)) / 1024 };
  };
  await bench.compare({
    ours: {
      '`rolecall issue list`, 500 issues': () =>
        measure(path.join(ROOT, 'scripts/rolecall.js'), 'issue', 'list'),
    },
    baseline: () => measure(BACKLOG, 'task', 'list', '--plain'),
    against: '`backlog task list --plain`',
    figures: {
      time: { label: 'time', target: 0.4 },
      memory: { label: 'peak memory', unit: 'MB', target: 1 },
    },
  });
}

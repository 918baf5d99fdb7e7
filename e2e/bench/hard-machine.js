import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database } from '../../electron/storage/database.ts';
import { writeFiles } from '../rig/machine.js';
import { commitFile } from '../stand-ins/model.js';
import { cacheIssues } from './cached-issues.js';
import { manyFiles } from './starting.js';

const SLOW_MS = 1_000;
const SECTION = `## Steps\n\n- Open the **cart** and press \`Pay\`.\n- Wait.\n\n${'The total is dropped on a retry. '.repeat(8)}\n\n\`\`\`js\nconst total = cart.sum();\n\`\`\`\n\n`;

/** Copies the machine's one run until there are `count`. The copies' worktrees have been cleaned away. */
function addPastRuns(machine, count) {
  const database = new Database(machine.data);
  database.run(
    `WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < ?)
     INSERT INTO runs (number, id, project_id, issue_id, status, run, launch)
     SELECT -n, printf('%08x', n), project_id, issue_id || n, status,
       json_set(run, '$.id', printf('%08x', n), '$.issue.id', issue_id || n, '$.worktree', NULL), launch
     FROM runs, copies`,
    count,
  );
  database.close();
}

/** A project with ten issues and a run. A `hard` one has every size and delay that people bring at worst. */
export async function projectWithRun(bench, hard) {
  const machine = await bench.machine({ files: manyFiles(hard ? 50_000 : 20) });
  const github = await cacheIssues(machine, 10, SECTION.repeat(hard ? 65_000 / SECTION.length : 2));
  machine.model.steps.push(...commitFile('summary.txt'));
  const { runId } = await machine.json('run', '1', '--allow', 'Bash');
  addPastRuns(machine, hard ? 1_000 : 10);

  // With no TERM, as from a desktop menu, the app asks the login shell for its environment.
  delete machine.env.TERM;
  if (hard) {
    const { answer } = github;
    github.answer = (url) => sleep(SLOW_MS).then(() => answer(url));
    writeFiles(machine.bin, { slow: `#!/bin/sh\nsleep ${SLOW_MS / 1000}\nexec bash "$@"\n` });
    machine.env.SHELL = path.join(machine.bin, 'slow');
  }
  return { machine, runId };
}

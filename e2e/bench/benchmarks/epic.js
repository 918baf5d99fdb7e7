import { setTimeout as sleep } from 'node:timers/promises';
import { commitFile } from '../../stand-ins/model.js';
import { scriptTasks } from '../../stand-ins/task-script.js';
import { timed } from '../compare.js';

const SLOTS = 4;

/** The seconds that the model takes over each task, then the task's blockers. */
const GRAPH = {
  config: [5],
  schema: [8],
  auth: [7, 'config'],
  migrate: [6, 'schema'],
  search: [9, 'schema'],
  api: [10, 'schema'],
  cache: [6, 'auth'],
  deploy: [6, 'migrate', 'config'],
  docs: [4, 'api'],
  mobile: [8, 'api', 'auth'],
  web: [10, 'api', 'search'],
  journey: [8, 'web', 'deploy'],
};

const earliestEnd = (id) => GRAPH[id][0] + Math.max(0, ...GRAPH[id].slice(1).map(earliestEnd));

/** No schedule beats the longest chain, or all the work spread evenly over the slots. */
function bestPossibleMs() {
  const total = Object.values(GRAPH).reduce((sum, [seconds]) => sum + seconds, 0);
  return 1000 * Math.max(total / SLOTS, ...Object.keys(GRAPH).map(earliestEnd));
}

async function runPlan(bench, jobs) {
  const machine = await bench.machine();
  const tasks = Object.entries(GRAPH).map(([id, [, ...dependsOn]]) => ({
    id,
    title: id,
    persona: 'backend-dev',
    dependsOn,
  }));
  const input = JSON.stringify({ epic: { title: 'Saved searches' }, tasks });
  const { stdout: id } = await machine.cli(['plan', 'import', '-'], { input, reject: true });
  scriptTasks(machine.model, (title) => {
    const [commit, report] = commitFile(title);
    return [() => sleep(GRAPH[title][0] * 1000, commit), report];
  });
  return timed(() => machine.json('plan', 'run', id, '--jobs', String(jobs), '--allow', 'Bash'));
}

/** From starting `rolecall plan run` to its exit, with every task merged. */
export default async function epic(bench) {
  let measured;
  const ours = {
    [`Run Epic, 12 tasks on ${SLOTS} slots, one run`]: () => (measured ??= runPlan(bench, SLOTS)),
  };
  await bench.compare({
    ours,
    baseline: bestPossibleMs,
    against: 'the best possible schedule',
    target: 1.1,
    once: true,
  });
  await bench.compare({
    ours,
    baseline: () => runPlan(bench, 1),
    against: '`--jobs 1`',
    target: 0.5,
    once: true,
  });
}

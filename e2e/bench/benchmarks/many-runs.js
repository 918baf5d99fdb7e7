import { setTimeout as sleep } from 'node:timers/promises';
import { openApp } from '../../rig/app.js';
import { memoryOf } from '../usage.js';

const [FEW, MANY, AT_ONCE] = [10, 200, 2];
const SETTLE_MS = 20_000;

/** The app's memory after 200 real runs in one launch, against after 10, with the Runs screen open. */
export default async function manyRuns(bench) {
  const machine = await bench.machine();
  machine.model.respond = { text: 'I looked at the cart, and **nothing** needs to change. '.repeat(20) };
  const { app, page, goTo } = await openApp(machine);
  await goTo('Runs');
  const ask = async (name, input) => {
    const { value, problem } = await page.evaluate((sent) => window.rolecall.request(...sent), [name, input]);
    if (problem) throw new Error(problem.message);
    return value;
  };
  let done = 0;
  const memoryAfter = async (count) => {
    for (; done < count; done += AT_ONCE) {
      for (let each = 0; each < AT_ONCE; each++) {
        const draft = { title: `Look at cart ${done + each}`, body: '', labels: [] };
        const { key } = await ask('issues.add', { projectId: 1, draft, local: true });
        await ask('runs.start', { projectId: 1, key });
      }
      await page.getByRole('listbox', { name: 'Runs' }).getByRole('option').first().click();
      while ((await ask('runs.live', {})).length > 0) await sleep(100);
      machine.model.requests.length = 0;
    }
    await sleep(SETTLE_MS);
    return memoryOf(app.process().pid);
  };
  const few = await memoryAfter(FEW);
  await bench.compare({
    ours: { [`Memory (PSS) after ${MANY} runs, one launch`]: () => memoryAfter(MANY) },
    baseline: async () => few,
    against: `after ${FEW}`,
    target: 1.15,
    unit: 'MB',
    once: true,
  });
}

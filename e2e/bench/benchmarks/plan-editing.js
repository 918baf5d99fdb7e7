import { openApp } from '../../rig/app.js';
import { openPlan } from '../../rig/plan-editor.js';
import { keystroke } from '../keystroke.js';

/** Opens a card in one view of a plan of `count` tasks, and gives the function that times a keystroke in it. */
async function typist(bench, count, view) {
  const { page } = await openApp(await bench.machine());
  const tasks = Array.from({ length: count }, (_, at) => ({
    id: `t${at}`,
    title: `Build part ${at}`,
    body: '- [ ] It meets this acceptance criterion.\n'.repeat(10),
    labels: ['backend'],
    persona: 'backend-dev',
    dependsOn: at ? [`t${(at - 1) >> 1}`] : [],
  }));
  await openPlan(page, { epic: { title: 'A large feature' }, tasks });
  await page.getByRole('button', { name: /^Build part 1 / }).click();
  await page.getByRole('radiogroup', { name: 'View' }).getByText(view).click();
  await page.getByRole('button', { name: /^Build part 0 / }).waitFor();
  return () => keystroke(page.getByLabel('Title', { exact: true }));
}

/** From a key in a task's title to the end of the frame that shows it. */
export default async function planEditing(bench) {
  for (const view of ['Tasks', 'Graph']) {
    await bench.compare({
      ours: { [`A keystroke in a plan of 200 tasks, ${view} view`]: await typist(bench, 200, view) },
      baseline: await typist(bench, 8, view),
      against: 'the same with 8 tasks',
      target: 2,
    });
    await bench.closeMachines();
  }
}

import { electronLaunch } from '../../rig/app.js';
import { cacheIssues } from '../cached-issues.js';
import { emptyApp } from '../empty-app.js';
import { FIRST_ISSUE, timeUntil } from '../launching.js';

/** From starting Electron to the first row of the issue list. */
export default async function launch(bench) {
  const ours = {};
  for (const count of [10, 10_000]) {
    const machine = await bench.machine();
    await cacheIssues(machine, count);
    ours[`Launch to the list, ${count.toLocaleString('en')} issues`] = () =>
      timeUntil(FIRST_ISSUE, electronLaunch(machine, [machine.repo]));
  }
  const bare = await bench.machine();
  await bench.compare({
    ours,
    baseline: () => timeUntil('p', emptyApp(bare)),
    against: 'an empty Electron window',
    target: 1.3,
  });
}

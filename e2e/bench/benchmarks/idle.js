import { setTimeout as sleep } from 'node:timers/promises';
import { _electron } from 'playwright';
import { electronLaunch } from '../../rig/app.js';
import { cacheIssues } from '../cached-issues.js';
import { emptyApp } from '../empty-app.js';
import { FIRST_ISSUE } from '../launching.js';
import { cpuOf, memoryOf } from '../usage.js';

const SETTLE_MS = 5_000;
const WATCH_MS = 4_000;

/** Launches an app, alone so that it shares no pages with another, and measures it once it has settled. */
async function atRest(launch, selector) {
  const app = await _electron.launch(launch);
  try {
    await (await app.firstWindow()).waitForFunction((wanted) => !!document.querySelector(wanted), selector);
    await sleep(SETTLE_MS);
    const { pid } = app.process();
    const before = cpuOf(pid);
    await sleep(WATCH_MS);
    return { memory: memoryOf(pid), cpu: Math.max(0, cpuOf(pid) - before) };
  } finally {
    await app.close();
  }
}

/** Memory and processor time with the list of 10,000 issues open and nothing going on. */
export default async function idle(bench) {
  const [machine, bare] = [await bench.machine(), await bench.machine()];
  await cacheIssues(machine, 10_000);
  await bench.compare({
    ours: {
      Idle: () => atRest(electronLaunch(machine, [machine.repo]), FIRST_ISSUE),
    },
    baseline: () => atRest(emptyApp(bare), 'p'),
    against: 'an empty Electron window',
    figures: {
      memory: { label: 'memory (PSS)', unit: 'MB', target: 1.3 },
      // Both are a few milliseconds, so that it is their difference that counts: here, 0.25% of one core.
      cpu: { label: `processor time in ${WATCH_MS / 1000} s`, within: 10 },
    },
  });
}

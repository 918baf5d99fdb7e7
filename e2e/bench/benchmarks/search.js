import assert from 'node:assert/strict';
import { startFakeGitHub } from '../../stand-ins/fake-github.js';
import { issueWindow, keystrokes } from '../issue-window.js';

// Short, long, common and rare. Each has other results than the one before, so that its paint can be seen.
const TEXTS = [
  'ch',
  'notifications',
  'bill',
  'dashboar',
  'onboarding webhook',
  'ticket7',
  'inventory t',
  'accessibilit',
];

const mean = (times) => times.reduce((sum, time) => sum + time) / times.length;

async function windowWith(bench, generate) {
  const machine = await bench.machine();
  const github = await startFakeGitHub({ generate });
  await github.connect(machine);
  const window = await issueWindow(machine);
  await window.page.locator('[aria-label=Issues] [role=option]').first().waitFor();
  return { ...window, github };
}

/** From a change of the search text to the paint of its results. */
export default async function search(bench) {
  const small = await windowWith(bench, 500);
  const large = await windowWith(bench, 50_000);
  let round = 0;
  // The spaces make each text new to the window, so that no answer is one that it remembers.
  const typeIn = async ({ page }) =>
    mean(
      await keystrokes(
        page,
        TEXTS.map((text) => ' '.repeat(round++) + text),
      ),
    );
  await bench.compare({
    ours: { 'Keystroke to paint, 50,000 issues': () => typeIn(large) },
    baseline: () => typeIn(small),
    against: 'the same at 500 issues',
    target: 1.5,
  });

  await bench.compare({
    ours: {
      async 'Keystroke to paint during a sync, 50,000 issues'() {
        large.github.pageDelayMs = 100;
        // Every issue differs from its cached copy, so the sync stores, indexes and routes each.
        for (const issue of large.github.issues) issue.body += '.';
        const stopped = assert.rejects(large.ask('issues.sync', { full: true }), /stopped/);
        while (!(await large.ask('issues.status')).progress);
        const time = await typeIn(large);
        await large.ask('issues.cancelSync');
        await stopped;
        return time;
      },
    },
    baseline: () => typeIn(large),
    against: 'the same with no sync',
    target: 2,
  });
}

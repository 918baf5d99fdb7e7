import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startFakeGitHub } from '../../stand-ins/fake-github.js';
import { issueWindow } from '../issue-window.js';

/** The longest that the main process leaves a 1 ms timer waiting while `work` goes on. */
async function longestStall(app, work) {
  await app.evaluate(() => {
    globalThis.delays = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    globalThis.delays.enable();
  });
  await work();
  return app.evaluate(() => globalThis.delays.disable() && globalThis.delays.max / 1e6);
}

/** A keyword changes, so every one of 50,000 issues is routed again. */
export default async function reroute(bench) {
  const machine = await bench.machine();
  await (await startFakeGitHub({ generate: 50_000 })).connect(machine);
  const { app, ask } = await issueWindow(machine);
  const change = async () => {
    await ask('personas.save', { slug: 'game-dev', changes: { keywords: 'dashboard' }, expected: {} });
    // A list by persona waits until every issue has its own.
    const { issues } = await ask('issues.list', {
      state: 'open',
      search: '',
      persona: 'game-dev',
    });
    assert.ok(issues.length > 0);
  };
  await bench.compare({
    ours: { 'Longest stall while 50,000 issues are routed again': () => longestStall(app, change) },
    baseline: () => longestStall(app, () => sleep(5_000)),
    against: 'the same in 5 idle seconds',
    target: 5,
    once: true,
  });
}

import { setTimeout as sleep } from 'node:timers/promises';
import { openApp } from '../../rig/app.js';
import { writeFiles } from '../../rig/machine.js';
import { append, longRun, openRun } from '../long-transcript.js';

const [SHORT, LONG] = [1_000, 100_000];
const STREAMS = 8;
const ONLY_PROJECT = 1;
const KEYS = 20;

async function runsScreen(machine) {
  const window = await openApp(machine);
  await window.goTo('Runs');
  return window;
}

/** The renderer's resident megabytes in a fresh window, once the transcript has been scrolled through for a while. */
async function memoryWith(machine, title, events) {
  const { app, page, close } = await runsScreen(machine);
  await openRun(page, title, events);
  await page.getByRole('log').evaluate(async (log) => {
    for (let frame = 0; frame < 60; frame++) {
      log.scrollBy(0, -400);
      await new Promise(requestAnimationFrame);
    }
  });
  const metrics = await app.evaluate(({ app }) => app.getAppMetrics());
  await close();
  return metrics.find(({ type }) => type === 'Tab').memory.workingSetSize / 1024;
}

/** The mean milliseconds from a key, sent through the main process as a real one is, to the paint after it. */
async function inputLatency(page) {
  await page.getByRole('region', { name: 'Run' }).getByRole('textbox').fill('');
  let total = 0;
  for (let key = 0; key < KEYS; key++) {
    // At a typist's pace, and out of step with the frames.
    await sleep(40 + key);
    const start = performance.now();
    await page.keyboard.press('a');
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    total += performance.now() - start;
  }
  return total / KEYS;
}

/** Does `work` while real agents, started by the window, each stream 50 words a second. */
async function whileStreaming({ model }, page, requests, work) {
  const ask = (name, input) => page.evaluate((sent) => window.rolecall.request(...sent), [name, input]);
  model.respond = { text: 'One more word of the plan. '.repeat(2_000), wordMs: 20 };
  const expected = model.requests.length + requests.length;
  const runs = await Promise.all(requests.map((request) => ask('runs.start', request)));
  for (const { problem } of runs) if (problem) throw new Error(problem.message);
  while (model.requests.length < expected) await sleep(50);
  const result = await work();
  await Promise.all(runs.map(({ value }) => ask('runs.stop', { runId: value.id })));
  return result;
}

/** The longest gap between frames while a tool's output arrives and the user opens all of it. */
async function longestFrame(machine, page, runId, bytes) {
  const subject = `cat ${crypto.randomUUID()}.log`;
  const output = `${'a line of the build log '.repeat(4)}end\n`.repeat(bytes / 100);
  const frames = await page.evaluateHandle(() => {
    const seen = { longest: 0, last: performance.now(), done: false };
    requestAnimationFrame(function tick() {
      seen.longest = Math.max(seen.longest, performance.now() - seen.last);
      seen.last = performance.now();
      if (!seen.done) requestAnimationFrame(tick);
    });
    return seen;
  });
  await append(machine, runId, [{ type: 'tool', tool: 'Bash', subject, state: 'done', output }]);
  await page.getByText(subject).dispatchEvent('click');
  await page.getByText('Show all of it').last().dispatchEvent('click');
  await page.locator('dialog pre', { hasText: subject }).waitFor();
  await page.keyboard.press('Escape');
  return frames.evaluate(async (seen) => {
    await new Promise(requestAnimationFrame);
    return Object.assign(seen, { done: true }).longest;
  });
}

/** What a long transcript, many streaming runs and a huge output do to the window. */
export default async function transcript(bench) {
  const machine = await bench.machine();
  writeFiles(machine.config, { 'settings.json': JSON.stringify({ maxRuns: STREAMS }) });
  const shortId = await longRun(machine, 'Short run', SHORT);
  await longRun(machine, 'Long run', LONG);

  await bench.compare({
    ours: { 'Renderer memory, 100,000 events': () => memoryWith(machine, 'Long run', LONG) },
    baseline: () => memoryWith(machine, 'Short run', SHORT),
    against: '1,000 events',
    target: 1.25,
    unit: 'MB',
  });

  await longRun(machine, 'Other run', 1);
  const { page } = await runsScreen(machine);
  const openAfresh = (title, events) =>
    openRun(page, 'Other run', 1)
      .then(() => page.reload())
      .then(() => openRun(page, title, events));
  await bench.compare({
    ours: { 'Opening a transcript, 100,000 events': () => openAfresh('Long run', LONG) },
    baseline: () => openAfresh('Short run', SHORT),
    against: '1,000 events',
    target: 1.5,
  });

  await openRun(page, 'Short run', SHORT);
  await bench.compare({
    ours: {
      'Longest frame, a 10 MB tool output': () => longestFrame(machine, page, shortId, 10e6),
    },
    baseline: () => longestFrame(machine, page, shortId, 100e3),
    against: 'a 100 KB output',
    target: 2,
  });

  await openRun(page, 'Long run', LONG);
  const requests = [];
  while (requests.length < STREAMS)
    requests.push({
      projectId: ONLY_PROJECT,
      key: (await machine.json('issue', 'add', '--title', 'Stream')).key,
    });
  await bench.compare({
    ours: {
      'Key to paint, 8 runs streaming, 100,000 events open': () =>
        whileStreaming(machine, page, requests, () => inputLatency(page)),
    },
    baseline: () => inputLatency(page),
    against: 'no live run',
    target: 1.5,
  });
}

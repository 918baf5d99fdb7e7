import { openApp } from '../rig/app.js';

const ONLY_PROJECT = 1;

/** Opens the window on a machine whose tracker is connected, and waits for the sync that it starts. */
export async function issueWindow(machine) {
  const { app, page } = await openApp(machine);
  const ask = async (channel, input) => {
    const { value, problem } = await page.evaluate(
      ([name, sent]) => window.rolecall.request(name, sent),
      [channel, { projectId: ONLY_PROJECT, ...input }],
    );
    if (problem) throw new Error(problem.message);
    return value;
  };
  await ask('issues.sync');
  return { app, page, ask };
}

/** Puts each text in the search box in turn, and gives the milliseconds until each one's results were painted. */
export function keystrokes(page, texts) {
  return page.evaluate(async (typed) => {
    const box = document.querySelector('[aria-label="Search issues"]');
    const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set;
    const frame = () => new Promise(requestAnimationFrame);
    const rows = () => document.querySelector('[aria-label=Issues]')?.textContent ?? '';
    const times = [];
    for (const text of typed) {
      const before = rows();
      await frame();
      const start = performance.now();
      setValue.call(box, text);
      box.dispatchEvent(new Event('input', { bubbles: true }));
      while (!rows() || rows() === before) {
        if (performance.now() - start > 10_000) throw new Error(`“${text}” did not change the list.`);
        await frame();
      }
      // A task that is queued during a frame runs after its paint.
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times;
  }, texts);
}

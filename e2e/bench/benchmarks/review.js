import { openApp } from '../../rig/app.js';
import { writeFiles } from '../../rig/machine.js';
import { commitFile } from '../../stand-ins/model.js';

const FILES = 1000;

const sources = (count, word) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [
      `src/part-${at % 50}/file-${at}.js`,
      `export const name = '${word} ${at}';\n${`console.log(${at});\n`.repeat(40)}`,
    ]),
  );

/** Opens the window on a run that has changed `count` files, and gives the function that times opening them. */
async function opener(bench, count) {
  const machine = await bench.machine({ files: sources(FILES, 'old') });
  const { key } = await machine.json('issue', 'add', '--title', 'Rename things');
  machine.model.steps.push(...commitFile('summary.txt'));
  const { worktree } = await machine.json('run', key, '--allow', 'Bash');
  writeFiles(worktree, sources(count - 1, 'new'));
  machine.gitIn(worktree, 'commit', '-qam', 'Rename things');
  const { page, goTo } = await openApp(machine);
  await goTo('Runs');
  await page.getByRole('tab', { name: 'Changes' }).click();
  return async () => {
    // A reload empties the window's cache, so that git is asked again.
    await goTo('Personas');
    await page.reload();
    return page
      .getByRole('navigation')
      .getByRole('button', { name: 'Runs' })
      .evaluate(async (button) => {
        const start = performance.now();
        button.click();
        while (!document.querySelector('[aria-label=Diff] [data-scope]'))
          await new Promise(requestAnimationFrame);
        return performance.now() - start;
      });
  };
}

/** From going to a run whose Changes tab is chosen, to its first file's highlighted diff. */
export default async function review(bench) {
  await bench.compare({
    ours: { 'Opening Changes, 1,000 files': await opener(bench, FILES) },
    baseline: await opener(bench, 10),
    against: 'the same with 10 files',
    target: 3,
  });
}

import path from 'node:path';
import { openApp } from '../../rig/app.js';
import { writeFiles } from '../../rig/machine.js';
import { keystroke } from '../keystroke.js';

const PROMPT = 'You review changes with care, and say what you found.\n'.repeat(120);

/** Opens a built-in among `count` Markdown personas, and gives the function that times a keystroke in it. */
async function typist(bench, count) {
  const machine = await bench.machine();
  const files = Array.from({ length: count }, (_, at) => [
    `expert-${at}/persona.md`,
    `---\nname: Expert ${at}\ndescription: Knows area ${at}\ntags: [generated]\n---\n${PROMPT}`,
  ]);
  writeFiles(path.join(machine.config, 'personas'), Object.fromEntries(files));
  const { page, goTo } = await openApp(machine);
  await goTo('Personas');
  return () => keystroke(page.getByLabel('Title', { exact: true }));
}

/** From a key in a persona's title to the end of the frame that shows it. */
export default async function personaEditing(bench) {
  await bench.compare({
    ours: { 'A keystroke in the persona editor, with 2,000 personas': await typist(bench, 2000) },
    baseline: await typist(bench, 0),
    against: 'the same with only the built-ins',
    target: 1.5,
  });
}

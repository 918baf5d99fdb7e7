// `npm run bench [-- NAME…]`: runs the files in benchmarks/ and prints a Markdown table.
// One whose name ends in `-slow` runs only when it is named.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMachine } from '../rig/machine.js';
import { compare, ROUNDS } from './compare.js';
import { hardware, table } from './report.js';

const folder = path.join(import.meta.dirname, 'benchmarks');
const known = fs.readdirSync(folder).map((file) => path.basename(file, '.js'));
const wanted =
  process.argv.length > 2 ? process.argv.slice(2) : known.filter((name) => !name.endsWith('-slow'));
const unknown = wanted.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(' or ')}. There are: ${known.join(', ')}.`);
  process.exit(2);
}

const rows = [];
const machines = [];
const closeMachines = () => Promise.all(machines.splice(0).map((machine) => machine.close()));
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => closeMachines().finally(() => process.exit(130)));

const bench = {
  async machine(options) {
    machines.push(await createMachine(options));
    return machines.at(-1);
  },
  async compare(comparison) {
    console.error(`Timing: ${Object.keys(comparison.ours).join('; ')}`);
    const found = await compare(comparison);
    console.error(
      `  ${found.map(({ ours, base }) => `${ours.toFixed(0)} against ${base.toFixed(0)}`).join('; ')}`,
    );
    rows.push(...found);
  },
  closeMachines,
};

const heading = hardware();
for (const name of wanted) {
  const { default: benchmark } = await import(pathToFileURL(path.join(folder, `${name}.js`)).href);
  await benchmark(bench)
    .finally(closeMachines)
    .catch((error) => {
      console.error(`${name} failed:`, error);
      process.exitCode = 1;
    });
}
console.log(`\n${heading} Medians of ${ROUNDS}.\n\n${table(rows)}`);

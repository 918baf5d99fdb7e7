// What a program and all its processes use, as Linux counts it.
import fs from 'node:fs';

const read = (pid, file) => fs.readFileSync(`/proc/${pid}/${file}`, 'utf8');
const threads = (pid) => fs.readdirSync(`/proc/${pid}/task`).map((thread) => `task/${thread}`);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function family(pid) {
  const children = threads(pid).flatMap((thread) => read(pid, `${thread}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.flatMap(family)];
}

/** Megabytes, with each shared page divided among those who share it (PSS). */
export const memoryOf = (pid) =>
  sum(family(pid).map((each) => Number(/^Pss:\s+(\d+)/m.exec(read(each, 'smaps_rollup'))[1]))) / 1024;

/** Milliseconds on a processor so far. */
export const cpuOf = (pid) =>
  sum(
    family(pid).flatMap((each) => threads(each).map((thread) => parseInt(read(each, `${thread}/schedstat`)))),
  ) / 1e6;

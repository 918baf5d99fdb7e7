import { execFileSync } from 'node:child_process';
import os from 'node:os';

const amount = (value, unit = 'ms') => `${Math.round(value).toLocaleString('en')} ${unit}`;

/** What the figures were measured on, and how busy it was. */
export function hardware() {
  const electron = execFileSync(process.env.ROLECALL_TEST_ELECTRON, ['-p', 'process.versions.electron'], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
    encoding: 'utf8',
  });
  return `${[
    `${os.availableParallelism()} cores of ${os.cpus()[0].model}`,
    `${Math.round(os.totalmem() / 2 ** 30)} GB`,
    `${os.type()} ${os.arch()}`,
    `Node ${process.versions.node}`,
    `Electron ${electron.trim()}`,
    `load average ${os.loadavg()[0].toFixed(1)} at the start`,
  ].join(', ')}.`;
}

/** The rows as a Markdown table. A row's `target` is the highest ratio that is good enough, or `within` the largest difference. */
export function table(rows) {
  const lines = [
    ['Benchmark', 'Ours', 'Baseline', 'Ratio', 'Target', 'The baseline is'],
    ...rows.map(({ name, ours, base, against, target, within, unit }) => [
      name,
      amount(ours, unit),
      amount(base, unit),
      within ? '' : (ours / base).toFixed(2),
      (within ? `within ${amount(within, unit)}` : `≤ ${target}`) +
        ((within ? ours - base > within : ours / base > target) ? ', missed' : ''),
      against,
    ]),
  ];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  return lines
    .toSpliced(1, 0, rule)
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

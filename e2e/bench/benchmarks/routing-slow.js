import { BUILT_INS } from '../../../electron/personas/built-ins.ts';
import { createRouter } from '../../../electron/routing/route.ts';
import { ISSUES } from '../../demo/issues.js';

const DETAIL = 'It began last week, happens on most days, and goes away after a restart. '.repeat(10);
const BUILT_IN = [...BUILT_INS.values()];
const CUSTOM = Array.from({ length: 492 }, (_, team) => ({
  slug: `team-${team}`,
  keywords: Array.from({ length: 8 }, (_, word) => `area${team}x${word}`),
}));

/** Building a router and routing `count` issues of about 1 KB, each of which names one custom persona's keyword. */
function routing(count, personas, options) {
  const issues = Array.from({ length: count }, (_, index) => {
    const { title, body, labels } = ISSUES[index % ISSUES.length];
    return { title, labels, body: `${body} See area${index % CUSTOM.length}x0.\n\n${DETAIL}` };
  });
  // Processor time, since a long run and a short one meet different spells of other work.
  return () => {
    const start = process.threadCpuUsage();
    const route = createRouter(personas, options);
    for (const issue of issues) route(issue);
    const { user, system } = process.threadCpuUsage(start);
    return (user + system) / 1_000;
  };
}

/** The router alone, with no database. */
export default async function router(bench) {
  const baseline = routing(5_000, BUILT_IN);
  await bench.compare({
    ours: { 'Routing 5,000 issues, 500 personas': routing(5_000, [...BUILT_IN, ...CUSTOM]) },
    baseline,
    against: 'the same with 8 personas',
    target: 2,
  });
  await bench.compare({
    ours: { 'Routing 5,000 issues, scored': baseline },
    baseline: routing(5_000, BUILT_IN, { routing: 'first-match' }),
    against: 'first-match',
    target: 2,
  });
  await bench.compare({
    ours: { 'Routing 50,000 issues, one run': routing(50_000, BUILT_IN) },
    baseline,
    against: '5,000 issues',
    target: 11,
    once: true,
  });
}

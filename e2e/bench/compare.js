/** How many timed runs each median is taken from. */
export const ROUNDS = 5;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** How many milliseconds `work` takes. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Gives a row for each entry of `ours`. Those and `baseline` are functions that do the job once and
 * return its milliseconds. They take turns, so that a busy spell slows all alike, after one untimed round.
 * A job that takes a minute may ask to be done `once`, and one that measures something else names its `unit`.
 * Where each side returns several `figures`, by name, there is a row for each.
 */
export async function compare({ ours, baseline, against, target, once = false, unit, figures }) {
  const sides = [baseline, ...Object.values(ours)].map((measure) => ({ measure, results: [] }));
  for (let round = 0; round <= (once ? 0 : ROUNDS); round++)
    for (const { measure, results } of round % 2 ? sides : sides.toReversed()) results.push(await measure());
  return Object.entries(figures ?? { only: { target, unit } }).flatMap(([figure, { label, ...goal }]) => {
    const [base, ...medians] = sides.map(({ results }) =>
      median(results.slice(-ROUNDS).map((result) => (figures ? result[figure] : result))),
    );
    return Object.keys(ours).map((name, index) => ({
      name: label ? `${name}, ${label}` : name,
      ours: medians[index],
      base,
      against,
      ...goal,
    }));
  });
}

import { learn } from '../../electron/routing/learn.ts';
import { createRouter } from '../../electron/routing/route.ts';

/** Routes each project's issues in order, each with only what the right answers to the earlier ones taught. */
export function replay(examples, personas) {
  return [...Map.groupBy(examples, ({ source }) => source).values()].flatMap((own) =>
    own.map(({ issue, persona }, index) => ({
      ...createRouter(
        personas,
        learn(
          own.slice(0, index),
          own.slice(index).map((later) => later.issue),
        ),
      )(issue),
      truth: persona,
    })),
  );
}

import { Problem } from '../../../shared/problem.ts';

/** Throws if a link from `key` to `target` would close a circle. `next` gives the keys that an issue links to. */
export function refuseCycle(
  key: string,
  target: string,
  next: (key: string) => string[],
  relation: string,
): void {
  const reachedFrom = new Map<string, string | null>([[target, null]]);
  // A map's iterator also visits what is added on the way.
  for (const at of reachedFrom.keys())
    for (const linked of next(at)) if (!reachedFrom.has(linked)) reachedFrom.set(linked, at);
  if (!reachedFrom.has(key)) return;

  const circle: string[] = [];
  for (let at: string | null | undefined = key; at; at = reachedFrom.get(at)) circle.push(at);
  throw new Problem(
    `${key} cannot ${relation} ${target}: that would make a circle (${[key, ...circle.reverse()].join(' → ')}).`,
    'Remove one of those links first.',
  );
}

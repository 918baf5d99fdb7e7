import type { IssueCursor, IssuePage } from '../../../shared/issue.ts';

/** A span of rows by index, with both ends in it. */
export type Rows = [first: number, last: number];

/** Every page that was scrolled through. Only the rows in `fresh` were read the last time. */
export interface Loaded {
  pages: IssuePage[];
  fresh: Rows;
}

/** Reads again only the pages that hold the given rows, so the cost is the same at any depth. */
export async function readWindow(
  known: IssuePage[],
  [first, last]: Rows,
  read: (after?: IssueCursor) => Promise<IssuePage>,
): Promise<Loaded> {
  const pages: IssuePage[] = [];
  let count = 0;
  for (const page of known) {
    if (!page.next || count + page.issues.length > first) break;
    pages.push(page);
    count += page.issues.length;
  }
  const start = count;
  let next = pages.at(-1)?.next;
  do {
    const page = await read(next ?? undefined);
    pages.push(page);
    count += page.issues.length;
    next = page.next;
  } while (next && count <= last);
  // The later pages still follow on only if this one ends where it did.
  const joins = JSON.stringify(next) === JSON.stringify(known[pages.length - 1]?.next);
  return {
    pages: joins ? pages.concat(known.slice(pages.length)) : pages,
    fresh: [start, next ? count - 1 : Infinity],
  };
}

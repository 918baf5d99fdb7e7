import { type Document, isCollection, isNode, isPair, isScalar, isSeq, type Node } from 'yaml';
import { looseName } from '../../../shared/loose-name.ts';

/** Every key and value of a document, with the steps that lead to it. */
function placesIn(document: Document): { node: Node; steps: string[] }[] {
  const walk = (node: unknown, steps: string[]): { node: Node; steps: string[] }[] => {
    if (!isNode(node)) return [];
    const inner = (isCollection(node) ? node.items : []).flatMap((item) => {
      // An item is known by its text, since its place in the list may change.
      if (!isPair(item)) return walk(item, [...steps, JSON.stringify(item)]);
      const toKey = [...steps, looseName(String(item.key))];
      return [...walk(item.key, toKey), ...walk(item.value, [...toKey, ':'])];
    });
    return [{ node, steps }, ...inner];
  };
  return walk(document.contents, []);
}

const lines = (...comments: (string | null | undefined)[]): string | undefined =>
  comments.filter(Boolean).join('\n') || undefined;

/** Copies one document's comments and list style into its rewritten form. One whose key has gone moves above its field, or to the end. */
export function carryComments(from: Document, to: Document): void {
  const places = new Map(placesIn(to).map(({ node, steps }) => [steps.join('\0'), node]));
  to.commentBefore = from.commentBefore;
  for (const { node, steps } of placesIn(from)) {
    const { commentBefore, comment } = node;
    const list = places.get(steps.join('\0'));
    if (isSeq(node) && isSeq(list) && node.flow && list.items.every(isScalar)) list.flow = true;
    if (!commentBefore && !comment) continue;
    const same = places.get(steps.join('\0'));
    // A comment that does not fit on or above the value's own line would break it from its key.
    const fits = !comment?.includes('\n') && !(commentBefore && steps.at(-1) === ':');
    const isInline = (each: unknown): boolean => isScalar(each) || (isSeq(each) && each.flow === true);
    if (fits && same && isInline(node) && isInline(same) && !same.comment) {
      Object.assign(same, { commentBefore: lines(same.commentBefore, commentBefore), comment });
      continue;
    }
    const holder = places.get(steps[0] ?? '\0');
    if (holder) holder.commentBefore = lines(holder.commentBefore, commentBefore, comment);
    else to.comment = lines(to.comment, commentBefore, comment) ?? null;
  }
  to.comment = lines(to.comment, from.comment) ?? null;
}

/** A style or link on a piece of text. */
export interface AdfMark {
  type: string;
  attrs?: Record<string, unknown>;
}

/** A node of the Atlassian Document Format, which wiki markup also passes through in both directions. */
export interface AdfNode {
  type: string;
  text?: string;
  attrs?: Record<string, unknown>;
  marks?: AdfMark[];
  content?: AdfNode[];
}

/** Finds the address of an attachment that a document shows. */
export type ImageUrl = (media: { id?: string; name?: string }) => string | undefined;

/** Nodes nested deeper than this keep their text and lose their structure. A level of a list takes two. */
export const MAX_DEPTH = 40;

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;

/** The objects in what should be a list of nodes or marks. */
export const objectsIn = <T>(list: T[] | undefined): T[] =>
  Array.isArray(list) ? list.filter(isObject) : [];

/** An attribute as text; empty if it is missing or of another kind. */
export function attribute(node: AdfMark, name: string): string {
  const value = node.attrs?.[name];
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** The words a node carries itself, apart from those of its children. */
export function ownText(node: AdfNode): string {
  if (typeof node.text === 'string') return node.text;
  if (node.type === 'hardBreak') return '\n';
  return (
    ['text', 'title', 'shortName', 'alt', 'url'].map((name) => attribute(node, name)).find(Boolean) ?? ''
  );
}

/** All the words in a node, however deep, with a line for each block. */
export function plainText(root: AdfNode): string {
  let text = '';
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.content && text) text += '\n';
    text += ownText(node);
    for (const child of objectsIn(node.content).reverse()) pending.push(child);
  }
  return text;
}

/** A text node, or nothing: ADF forbids empty ones. */
export const textNodes = (text: string, marks: AdfMark[] = []): AdfNode[] =>
  text ? [{ type: 'text', text, ...(marks.length > 0 && { marks }) }] : [];

/** The mark that links text to an address. */
export const linkMark = (href: string): AdfMark => ({ type: 'link', attrs: { href } });

/** Splits a list into stretches of neighbours that have the same key. */
export function stretches<T, K>(items: T[], keyOf: (item: T) => K): { key: K; items: T[] }[] {
  const found: { key: K; items: T[] }[] = [];
  for (const item of items) {
    const key = keyOf(item);
    const last = found.at(-1);
    if (last && last.key === key) last.items.push(item);
    else found.push({ key, items: [item] });
  }
  return found;
}

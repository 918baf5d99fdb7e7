import type { BlockContent, Heading, List, ListItem, PhrasingContent } from 'mdast';
import {
  type AdfNode,
  attribute,
  type ImageUrl,
  MAX_DEPTH,
  objectsIn,
  ownText,
  plainText,
  stretches,
  textNodes,
} from './adf.ts';
import { printMarkdown } from './print-markdown.ts';
import { readInline } from './read-inline.ts';
import { readTable } from './read-table.ts';

interface Place {
  depth: number;
  imageUrl?: ImageUrl;
}

const INLINE = new Set([
  'text',
  'hardBreak',
  'mention',
  'emoji',
  'status',
  'date',
  'inlineCard',
  'mediaInline',
]);
const PANELS = new Map([
  ['info', 'Info'],
  ['note', 'Note'],
  ['tip', 'Tip'],
  ['warning', 'Warning'],
  ['error', 'Error'],
  ['success', 'Success'],
]);

const paragraph = (children: PhrasingContent[]): BlockContent[] =>
  children.length > 0 ? [{ type: 'paragraph', children }] : [];
const title = (text: string): BlockContent[] => paragraph(readInline(textNodes(text, [{ type: 'strong' }])));

function readList(node: AdfNode, place: Place): List[] {
  const items: ListItem[] = [];
  for (const child of objectsIn(node.content)) {
    const children = readBlocks([child], place);
    const previous = items.at(-1);
    // A nested task list follows its parent item instead of being inside it.
    if (child.type === 'taskList' && previous) for (const block of children) previous.children.push(block);
    else {
      const checked = node.type === 'taskList' ? attribute(child, 'state') === 'DONE' : null;
      items.push({ type: 'listItem', checked, children });
    }
  }
  for (const item of items) {
    item.spread = item.children
      .slice(1)
      .some((block) => block.type !== 'list' || (block.ordered && block.start !== 1));
  }
  const order = attribute(node, 'order');
  const start = /^\d{1,8}$/.test(order) ? Number(order) : 1;
  if (items.length === 0) return [];
  return [{ type: 'list', ordered: node.type === 'orderedList', start, spread: false, children: items }];
}

function readBlock(node: AdfNode, { depth, imageUrl }: Place): BlockContent[] {
  if (depth > MAX_DEPTH) return paragraph(readInline(textNodes(plainText(node))));
  const inside = { depth: depth + 1, imageUrl };
  const content = objectsIn(node.content);
  switch (node.type) {
    case 'paragraph':
      return paragraph(readInline(content, imageUrl));
    case 'heading': {
      const level = attribute(node, 'level');
      const depth = (/^[1-6]$/.test(level) ? Number(level) : 6) as Heading['depth'];
      const children = readInline(content, imageUrl);
      return children.length > 0 ? [{ type: 'heading', depth, children }] : [];
    }
    case 'codeBlock': {
      const value = content.map(plainText).join('').replace(/\r\n?/g, '\n');
      return [{ type: 'code', lang: attribute(node, 'language'), value }];
    }
    case 'rule':
      return [{ type: 'thematicBreak' }];
    case 'blockquote':
      return [{ type: 'blockquote', children: readBlocks(content, inside) }];
    case 'panel': {
      const label = [PANELS.get(attribute(node, 'panelType')), attribute(node, 'title')].filter(Boolean);
      return [{ type: 'blockquote', children: [...title(label.join(': ')), ...readBlocks(content, inside)] }];
    }
    case 'expand':
    case 'nestedExpand':
      return [...title(attribute(node, 'title')), ...readBlocks(content, inside)];
    case 'bulletList':
    case 'orderedList':
    case 'taskList':
    case 'decisionList':
      return readList(node, inside);
    case 'table':
      return readTable(node, (cell) => readBlocks([cell], inside));
    default:
      if (content.length === 0) return paragraph(readInline([node], imageUrl));
      return [...paragraph(readInline(textNodes(ownText(node)))), ...readBlocks(content, inside)];
  }
}

function readBlocks(nodes: AdfNode[], place: Place): BlockContent[] {
  return stretches(nodes, (node) => INLINE.has(node.type)).flatMap(({ key: inline, items }) =>
    inline ? paragraph(readInline(items, place.imageUrl)) : items.flatMap((node) => readBlock(node, place)),
  );
}

/** A Jira Cloud description or comment as Markdown. Takes any JSON; a node it does not know keeps its text. */
export function adfToMarkdown(doc: unknown, imageUrl?: ImageUrl): string {
  return printMarkdown(readBlocks(objectsIn([doc as AdfNode]), { depth: 0, imageUrl }));
}

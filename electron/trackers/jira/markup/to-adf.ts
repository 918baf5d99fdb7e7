import type { List, ListItem, Nodes, PhrasingContent, RootContent, Table } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { randomUUID } from 'node:crypto';
import { Problem } from '../../../../shared/problem.ts';
import { type AdfMark, type AdfNode, linkMark, MAX_DEPTH, textNodes } from './adf.ts';

/** The addresses of reference-style links, by their labels. */
type Addresses = Map<string, string>;

const MARKS = { strong: 'strong', emphasis: 'em', delete: 'strike' };
const IN_QUOTE_OR_ITEM = new Set(['paragraph', 'bulletList', 'orderedList', 'codeBlock']);

const paragraph = (content: AdfNode[] = []): AdfNode => ({ type: 'paragraph', content });
const withMark = (marks: AdfMark[], mark: AdfMark): AdfMark[] => [
  ...marks.filter(({ type }) => type !== mark.type),
  mark,
];

/** A new line is a line break, as it is in an issue on GitHub. */
const lines = (text: string, marks?: AdfMark[]): AdfNode[] =>
  text
    .split(/\r\n?|\n/)
    .flatMap((line, at) => [...(at > 0 ? [{ type: 'hardBreak' }] : []), ...textNodes(line, marks)]);

function inline(nodes: PhrasingContent[], addresses: Addresses, marks: AdfMark[] = []): AdfNode[] {
  return nodes.flatMap((node) => {
    switch (node.type) {
      case 'strong':
      case 'emphasis':
      case 'delete':
        return inline(node.children, addresses, withMark(marks, { type: MARKS[node.type] }));
      case 'inlineCode':
        // ADF allows code no other mark than a link.
        return textNodes(node.value.replace(/\r\n?|\n/g, ' '), [
          ...marks.filter(({ type }) => type === 'link'),
          { type: 'code' },
        ]);
      case 'link':
      case 'linkReference':
      case 'image':
      case 'imageReference': {
        const url = ('url' in node ? node.url : addresses.get(node.identifier)) ?? '';
        const linked = url ? withMark(marks, linkMark(url)) : marks;
        const label =
          'children' in node ? inline(node.children, addresses, linked) : lines(node.alt ?? '', linked);
        return label.length > 0 ? label : textNodes(url, linked);
      }
      case 'footnoteReference':
        return textNodes(`[${node.label ?? node.identifier}]`, marks);
      case 'break':
        return lines('\n');
      case 'html':
        return lines(/^<br ?\/?>$/i.test(node.value) ? '\n' : node.value, marks);
      case 'text':
        return lines(node.value, marks);
    }
  });
}

function prefixed(prefix: string, content: AdfNode[]): AdfNode[] {
  const [first, ...rest] = content;
  if (first?.type !== 'paragraph') return [paragraph(textNodes(prefix)), ...content];
  return [paragraph([...textNodes(prefix), ...(first.content ?? [])]), ...rest];
}

/** A task holds one paragraph and further tasks; a list with anything else becomes bullets that show their boxes. */
const isTaskList = (node: RootContent): boolean =>
  node.type === 'list' &&
  !node.ordered &&
  node.children.every(
    (item) =>
      typeof item.checked === 'boolean' &&
      item.children.slice(1).every(isTaskList) &&
      item.children[0]?.type === 'paragraph',
  );

function taskList(list: List, addresses: Addresses): AdfNode {
  const content = list.children.flatMap(({ checked, children }) =>
    children.map((child) => {
      if (child.type === 'list') return taskList(child, addresses);
      const attrs = { localId: randomUUID(), state: checked ? 'DONE' : 'TODO' };
      return { type: 'taskItem', attrs, content: block(child, addresses, true)[0]?.content };
    }),
  );
  return { type: 'taskList', attrs: { localId: randomUUID() }, content };
}

function listItem(item: ListItem, addresses: Addresses): AdfNode {
  let content = nested(item.children, addresses);
  if (typeof item.checked === 'boolean') content = prefixed(item.checked ? '[x] ' : '[ ] ', content);
  return {
    type: 'listItem',
    content: content[0]?.type.endsWith('List') ? [paragraph(), ...content] : content,
  };
}

function table({ children: rows }: Table, addresses: Addresses): AdfNode {
  const width = rows.reduce((widest, row) => Math.max(widest, row.children.length), 1);
  const cells = rows.map((row) =>
    Array.from({ length: width }, (_, at) => inline(row.children[at]?.children ?? [], addresses)),
  );
  const content = cells.map((row, at) => ({
    type: 'tableRow',
    content: row.map((cell) => ({
      type: at === 0 ? 'tableHeader' : 'tableCell',
      attrs: {},
      content: [paragraph(cell)],
    })),
  }));
  // Markdown has no table without a header, so an empty one stands for none.
  return {
    type: 'table',
    content: rows.length > 1 && cells[0]?.flat().length === 0 ? content.slice(1) : content,
  };
}

/** The nearest thing that ADF allows in a quote or a list item. */
function simplified(node: AdfNode): AdfNode[] {
  const content = node.content ?? [];
  if (IN_QUOTE_OR_ITEM.has(node.type)) return [node];
  if (node.type === 'rule') return [paragraph(textNodes('———'))];
  if (node.type !== 'tableRow') return content.flatMap(simplified);
  return [
    paragraph(
      content.flatMap((cell, at) => [
        ...textNodes(at > 0 ? ' | ' : ''),
        ...(cell.content?.[0]?.content ?? []),
      ]),
    ),
  ];
}

function nested(nodes: RootContent[], addresses: Addresses): AdfNode[] {
  const content = nodes.flatMap((node) => block(node, addresses, true)).flatMap(simplified);
  return content.length > 0 ? content : [paragraph()];
}

function block(node: RootContent, addresses: Addresses, isNested = false): AdfNode[] {
  switch (node.type) {
    case 'paragraph':
      return [paragraph(inline(node.children, addresses))];
    case 'heading':
      if (isNested) return [paragraph(inline(node.children, addresses, [{ type: 'strong' }]))];
      return [{ type: 'heading', attrs: { level: node.depth }, content: inline(node.children, addresses) }];
    case 'code':
      return [
        {
          type: 'codeBlock',
          attrs: node.lang ? { language: node.lang } : {},
          content: textNodes(node.value),
        },
      ];
    case 'blockquote':
      return [{ type: 'blockquote', content: nested(node.children, addresses) }];
    case 'list': {
      if (!isNested && isTaskList(node)) return [taskList(node, addresses)];
      const content = node.children.map((item) => listItem(item, addresses));
      return [
        node.ordered
          ? { type: 'orderedList', attrs: { order: node.start ?? 1 }, content }
          : { type: 'bulletList', content },
      ];
    }
    case 'table':
      return [table(node, addresses)];
    case 'thematicBreak':
      return [{ type: 'rule' }];
    case 'footnoteDefinition':
      return prefixed(`[${node.label ?? node.identifier}] `, nested(node.children, addresses));
    case 'html':
      return [paragraph(lines(node.value))];
    default:
      return [];
  }
}

function collectAddresses(node: Nodes, addresses: Addresses, depth: number): void {
  if (depth > MAX_DEPTH) {
    throw new Problem(
      'The text is nested too deeply for Jira.',
      `Use fewer than ${MAX_DEPTH / 2 - 1} levels of lists and quotes.`,
    );
  }
  if (node.type === 'definition' && !addresses.has(node.identifier)) addresses.set(node.identifier, node.url);
  if ('children' in node) for (const child of node.children) collectAddresses(child, addresses, depth + 1);
}

/** Markdown as a valid ADF document. HTML stays as text and images become links. */
export function markdownToAdf(markdown: string): { type: 'doc'; version: 1; content: AdfNode[] } {
  const root = fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const addresses: Addresses = new Map();
  collectAddresses(root, addresses, 0);
  return { type: 'doc', version: 1, content: root.children.flatMap((node) => block(node, addresses)) };
}

import type { BlockContent, PhrasingContent, RootContent, Table, TableCell, TableRow } from 'mdast';
import { type AdfNode, attribute, objectsIn } from './adf.ts';

/** The widest a merged cell is taken to be, and the most rows it is taken to cover. */
const MAX_SPAN = 50;
/** Every row is padded to the widest, so cells past this column are gathered in it. */
const MAX_COLUMNS = 100;
const BREAK: PhrasingContent = { type: 'html', value: '<br>' };

/** A Markdown cell holds one line, so its blocks become lines with `<br>` between them. */
function linesOf(node: RootContent): PhrasingContent[][] {
  switch (node.type) {
    case 'paragraph':
    case 'heading':
    case 'tableCell':
      return [node.children.map((child) => (child.type === 'break' ? BREAK : child))];
    case 'code':
      return node.value.split('\n').map((value) => (value ? [{ type: 'inlineCode', value }] : []));
    case 'list':
      return node.children.flatMap((item, at) => {
        const [first = [], ...rest] = linesOf(item);
        const bullet = node.ordered ? `${(node.start ?? 1) + at}. ` : '• ';
        const value = typeof item.checked === 'boolean' ? (item.checked ? '☑ ' : '☐ ') : bullet;
        return [[{ type: 'text', value }, ...first], ...rest];
      });
    default:
      return 'children' in node ? node.children.flatMap(linesOf) : [];
  }
}

const cellOf = (blocks: BlockContent[] = []): TableCell => ({
  type: 'tableCell',
  children: blocks.flatMap(linesOf).flatMap((line, at) => (at > 0 ? [BREAK, ...line] : line)),
});

const span = (cell: AdfNode, name: string): number =>
  Math.min(Math.max(Number(attribute(cell, name)) || 1, 1), MAX_SPAN);

/** An ADF table as a Markdown one; merged cells are padded so that every value stays in its column. */
export function readTable(table: AdfNode, readCell: (cell: AdfNode) => BlockContent[]): Table[] {
  const coveredUntil: number[] = [];
  const source = objectsIn(table.content);
  const rows = source.map((row, at): TableRow => {
    const children: TableCell[] = [];
    for (const cell of row.content ? objectsIn(row.content) : [row]) {
      while ((coveredUntil[children.length] ?? 0) > at) children.push(cellOf());
      for (let column = 0; column < span(cell, 'colspan'); column++) {
        coveredUntil[children.length] = at + span(cell, 'rowspan');
        children.push(cellOf(column === 0 ? readCell(cell) : []));
      }
    }
    if (children.length > MAX_COLUMNS) {
      const rest = children.splice(MAX_COLUMNS - 1);
      children.push(cellOf(rest.map((cell) => ({ type: 'paragraph', children: cell.children }))));
    }
    return { type: 'tableRow', children };
  });
  if (coveredUntil.length === 0) return [];
  const hasHeader = objectsIn(source[0]?.content).every((cell) => cell.type === 'tableHeader');
  return [{ type: 'table', children: hasHeader ? rows : [{ type: 'tableRow', children: [] }, ...rows] }];
}

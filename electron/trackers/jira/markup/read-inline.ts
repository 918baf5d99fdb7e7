import type { PhrasingContent } from 'mdast';
import { type AdfNode, attribute, type ImageUrl, objectsIn, plainText, stretches } from './adf.ts';

/** Text, a line break or an image, with the marks that Markdown can show. */
interface Piece {
  node: PhrasingContent;
  link?: string;
  strong?: boolean;
  emphasis?: boolean;
  delete?: boolean;
}

const STYLES = ['strong', 'emphasis', 'delete'] as const;
const ADDRESS = /(https?:\/\/[^\s<>"]*[^\s<>"'.,;:!?)\]])/;

const words = (value: string): PhrasingContent => ({ type: 'text', value });
const linked = (url: string, label = url): Piece => ({ node: words(label), link: url });
const isBlank = (node: PhrasingContent | undefined): boolean =>
  node?.type === 'break' || (node?.type === 'text' && !node.value.trim());

function textPieces(node: AdfNode): Piece[] {
  const marks = objectsIn(node.marks);
  const has = (type: string): boolean => marks.some((mark) => mark.type === type);
  const link = marks.map((mark) => attribute(mark, 'href')).find(Boolean);
  const style = { link, strong: has('strong'), emphasis: has('em'), delete: has('strike') };
  const pieces: Piece[] = [];
  for (const [row, value] of plainText(node)
    .split(/\r\n?|\n/)
    .entries()) {
    if (row > 0) pieces.push({ node: { type: 'break' } });
    if (!value) continue;
    if (has('code')) pieces.push({ ...style, node: { type: 'inlineCode', value } });
    else if (link) pieces.push({ ...style, node: words(value) });
    // An address left as text would have its escapes taken for part of it.
    else {
      for (const [at, part] of value.split(ADDRESS).entries()) {
        if (part) pieces.push({ ...style, node: words(part), link: at % 2 ? part : undefined });
      }
    }
  }
  return pieces;
}

function mediaPiece(node: AdfNode, imageUrl?: ImageUrl): Piece {
  const name = attribute(node, 'alt') || undefined;
  const url = attribute(node, 'url') || imageUrl?.({ id: attribute(node, 'id') || undefined, name });
  if (url) return { node: { type: 'image', url, alt: name } };
  return { node: words(name ? `(attachment: ${name})` : '(attachment)') };
}

function piecesOf(node: AdfNode, imageUrl?: ImageUrl): Piece[] {
  switch (node.type) {
    case 'mention':
      return textPieces({
        type: 'text',
        text: `@${(plainText(node) || attribute(node, 'id')).replace(/^@/, '')}`,
      });
    case 'status':
      return textPieces({ ...node, marks: [{ type: 'code' }] });
    case 'date': {
      const date = new Date(Number(attribute(node, 'timestamp') || NaN));
      return Number.isNaN(date.getTime()) ? [] : [{ node: words(date.toISOString().slice(0, 10)) }];
    }
    case 'inlineCard':
    case 'blockCard':
    case 'embedCard': {
      const url =
        attribute(node, 'url') || attribute({ type: 'data', attrs: { ...(node.attrs?.data ?? {}) } }, 'url');
      return url ? [linked(url)] : [];
    }
    case 'media':
    case 'mediaInline':
      return [mediaPiece(node, imageUrl)];
    default:
      return textPieces(node);
  }
}

/** Splits off the spaces and breaks at both ends, which Markdown allows neither in a mark nor in a block. */
function withoutEdges(nodes: PhrasingContent[]): {
  before: PhrasingContent[];
  inner: PhrasingContent[];
  after: PhrasingContent[];
} {
  const start = nodes.findIndex((node) => !isBlank(node));
  if (start < 0) return { before: nodes, inner: [], after: [] };
  const end = nodes.findLastIndex((node) => !isBlank(node)) + 1;
  const [before, inner, after] = [nodes.slice(0, start), nodes.slice(start, end), nodes.slice(end)];
  const [first, last] = [inner[0], inner.at(-1)];
  if (first?.type === 'text' && first.value !== first.value.trimStart()) {
    before.push(words(' '));
    first.value = first.value.trimStart();
  }
  if (last?.type === 'text' && last.value !== last.value.trimEnd()) {
    after.unshift(words(' '));
    last.value = last.value.trimEnd();
  }
  return { before, inner, after };
}

/** Joins neighbouring text, so that it is escaped as a whole, and neighbouring code, whose backticks would merge. */
function joined(nodes: PhrasingContent[]): PhrasingContent[] {
  const result: PhrasingContent[] = [];
  for (const node of nodes) {
    const last = result.at(-1);
    if (last?.type === node.type && 'value' in last && 'value' in node) last.value += node.value;
    else result.push(node);
  }
  return result;
}

function nest(pieces: Piece[], level = 0): PhrasingContent[] {
  const type = STYLES[level];
  if (!type) {
    return joined(
      stretches(pieces, (piece) => piece.link).flatMap(({ key: url, items }) => {
        const children = joined(items.map((piece) => piece.node));
        return url ? [{ type: 'link', url, children }] : children;
      }),
    );
  }
  if (!pieces.some((piece) => piece[type])) return nest(pieces, level + 1);
  return joined(
    stretches(pieces, (piece) => Boolean(piece[type])).flatMap(({ key, items }) => {
      const nodes = nest(items, level + 1);
      if (!key) return nodes;
      const { before, inner, after } = withoutEdges(nodes);
      return inner.length > 0 ? [...before, { type, children: inner }, ...after] : before;
    }),
  );
}

/** The inline nodes of one ADF block as Markdown nodes. */
export function readInline(nodes: AdfNode[], imageUrl?: ImageUrl): PhrasingContent[] {
  const lines = stretches(
    nodes.flatMap((node) => piecesOf(node, imageUrl)),
    (piece) => piece.node.type === 'break',
  );
  return withoutEdges(
    lines.flatMap(({ key, items }) =>
      key ? items.map((piece) => piece.node) : withoutEdges(nest(items)).inner,
    ),
  ).inner;
}

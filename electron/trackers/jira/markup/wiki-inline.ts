import { type AdfMark, type AdfNode, linkMark, textNodes } from './adf.ts';

/** Monospace, a link or an image, in which other signs lose their meaning. The lengths keep searching linear. */
export const ENCLOSED = String.raw`\{\{(?:\\.|[^\\\n]){1,1000}?\}\}(?!\})|\[(?:\\.|[^[\]\\\n]){1,4000}\]|![^\s!|][^!|\n]{0,1000}(?:\|[^!\n]{0,500})?!`;

const SIGNS = String.raw`[-*_+^~?!|#{}[\]]`;
const ESCAPE = String.raw`\\${SIGNS}|\\\((?:[xyni/]|on|off)\)|&#\d{1,5};`;
const TOKEN = new RegExp(
  [
    ESCAPE,
    String.raw`(?<!\\)\\\\(?![^\s\\]*\\(?!${SIGNS}))|\n`,
    String.raw`\{(?:color|anchor)(?::[^{}\n]*)?\}|\{[-*_+]\}`,
    String.raw`https?://[^\s<>"|[\]{}\\]*[^\s<>"|[\]{}\\'.,;:!?)*_]`,
    ENCLOSED,
    '[-*_+]',
  ].join('|'),
  'g',
);
const ESCAPES = new RegExp(ESCAPE, 'g');
const STYLES: Record<string, string> = { '*': 'strong', _: 'em', '-': 'strike', '+': 'underline' };
const WORD = /[\p{L}\p{N}]/u;
const ADDRESS = /^(?:(?:https?|ftp|file):\/\/|mailto:)\S+$/i;

const unescaped = (text: string): string =>
  text.replace(ESCAPES, (found) =>
    found[0] === '&' ? String.fromCodePoint(Number(found.slice(2, -1))) : found.slice(1),
  );

function bracketed(inner: string): AdfNode[] | null {
  if (/^~\S+$/.test(inner)) return [{ type: 'mention', attrs: { text: inner.slice(1) } }];
  if (/^\^.+\.\w+$/.test(inner)) return [{ type: 'mediaInline', attrs: { alt: inner.slice(1) } }];
  const [label = '', target = label] = inner.split(/(?<!\\)\|/).map((part) => part.trim());
  if (!ADDRESS.test(target)) return null;
  const nodes = label === target ? textNodes(target) : parseInline(label || target);
  return nodes.map((node) => ({ ...node, marks: [linkMark(target), ...(node.marks ?? [])] }));
}

function image(inner: string): AdfNode[] | null {
  const [source = ''] = inner.split('|');
  if (/^https?:\/\/\S+$/.test(source)) return [{ type: 'mediaInline', attrs: { url: source } }];
  return /\.(?:png|jpe?g|gif|webp|svg|bmp|tiff?|mp4|mov)$/i.test(source)
    ? [{ type: 'mediaInline', attrs: { alt: source } }]
    : null;
}

/** What a token stands for, or null if it only looked like markup. */
function nodesOf(token: string): AdfNode[] | null {
  if (token === '\n' || token === '\\\\') return [{ type: 'hardBreak' }];
  if (token.startsWith('{{')) {
    // Jira's editor pads monospace with {} when it starts or ends with a sign.
    const code = token.slice(2, -2).replace(/^\{\}(.+)\{\}$/, '$1');
    return textNodes(unescaped(code), [{ type: 'code' }]);
  }
  if (token[0] === '{') return [];
  if (token[0] === '[') return bracketed(token.slice(1, -1));
  if (token[0] === '!') return image(token.slice(1, -1));
  return textNodes(unescaped(token));
}

/** The text of one block of wiki markup as inline ADF nodes. */
export function parseInline(text: string): AdfNode[] {
  const nodes: AdfNode[] = [];
  const opened = new Map<string, number>();

  /** A sign stays in the text until its partner turns up on the same line. */
  function style(sign: string, before: string, after: string, braced: boolean): void {
    const start = opened.get(sign);
    const closes = braced || (/\S/.test(before) && before !== sign && !WORD.test(after));
    if (start !== undefined && closes) {
      const mark: AdfMark = { type: STYLES[sign] ?? '' };
      nodes[start] = { type: 'text', text: '' };
      for (const node of nodes.slice(start)) node.marks = [...(node.marks ?? []), mark];
      opened.delete(sign);
      return;
    }
    const opens = /\S/.test(after) && after !== sign && before !== sign && !WORD.test(before);
    if (braced || opens) opened.set(sign, nodes.length);
    nodes.push(...textNodes(braced ? `{${sign}}` : sign));
  }

  const tokens = new RegExp(TOKEN);
  let done = 0;
  for (let found = tokens.exec(text); found; found = tokens.exec(text)) {
    const [token] = found;
    const sign = /^\{?([-*_+])\}?$/.exec(token)?.[1];
    const meant = sign ? [] : nodesOf(token);
    if (!meant) {
      tokens.lastIndex = found.index + 1;
      continue;
    }
    nodes.push(...textNodes(text.slice(done, found.index)), ...meant);
    done = tokens.lastIndex;
    // An escaped sign before this one does not double it.
    const before =
      text[found.index - 2] === '\\' && text[found.index - 1] === sign ? '\\' : text.charAt(found.index - 1);
    if (sign) style(sign, before, text.charAt(done), token !== sign);
    if (token === '\n') opened.clear();
  }
  return [...nodes, ...textNodes(text.slice(done))];
}

import { type AdfNode, type ImageUrl, MAX_DEPTH, textNodes } from './adf.ts';
import { adfToMarkdown } from './from-adf.ts';
import { ENCLOSED, parseInline } from './wiki-inline.ts';

const MACRO = String.raw`(?<![\\{])\{(code|noformat|quote|panel|info|note|tip|warning)(?::([^{}\n]*))?\}`;
const CELL_EDGE = new RegExp(
  String.raw`\\.|(?=\{\{|\[[^\]]{0,1000}(?:://|mailto:)|![^!|]{1,300}\.\w{3,4}\|)(?:${ENCLOSED})|\|\|?`,
  'g',
);
const ITEM = /^([*#]+|-)[ \t]+(.*)$/s;
const HEADING = /^h([1-6])\.\s*(.*)$/s;
const QUOTE = /^bq\.\s+(.*)$/s;
const RULE = /^-{4,}$/;
const TICK = /^\\?\[([ x])\\?\] /;

/** Stands where a macro was, so that lines can be read without looking into it. No issue's text holds it. */
const HOLE = '\0';

interface Source {
  lines: string[];
  at: number;
  /** The macros cut out of the lines, last first. */
  macros: AdfNode[];
}

function macroNode(name: string, options: string, body: string, depth: number): AdfNode[] {
  const option = (key: string): string | undefined =>
    options
      .split('|')
      .find((part) => part.startsWith(`${key}=`))
      ?.slice(key.length + 1);
  const title = option('title');
  if (name === 'quote') return [{ type: 'blockquote', content: parse(body, depth + 1) }];
  if (name !== 'code' && name !== 'noformat') {
    return [{ type: 'panel', attrs: { panelType: name, title }, content: parse(body, depth + 1) }];
  }
  const language = option('language') ?? options.split('|').find((part) => !part.includes('='));
  const content = textNodes(body.replace(/^[ \t]*\n/, '').replace(/\n[ \t]*$/, ''));
  return [
    ...textNodes(title ?? '', [{ type: 'strong' }]),
    { type: 'codeBlock', attrs: { language: language === 'none' ? '' : language }, content },
  ];
}

/** Where a macro's closing tag is, passing over code inside it; an unclosed macro runs to the end. */
function closingOf(text: string, name: string, from: number): number {
  const isCode = (macro: string): boolean => macro === 'code' || macro === 'noformat';
  const found = (at: number): number => (at < 0 ? text.length : at);
  if (isCode(name)) return found(text.indexOf(`{${name}}`, from));
  const tags = new RegExp(MACRO, 'g');
  tags.lastIndex = from;
  for (let tag = tags.exec(text); tag; tag = tags.exec(text)) {
    const [whole, inner = ''] = tag;
    if (whole === `{${name}}`) return tag.index;
    if (isCode(inner)) tags.lastIndex = closingOf(text, inner, tags.lastIndex) + 1;
  }
  return text.length;
}

function cutMacros(text: string, depth: number): Source {
  const macros: AdfNode[] = [];
  const tags = new RegExp(MACRO, 'g');
  let rest = '';
  let done = 0;
  for (let tag = tags.exec(text); tag; tag = tags.exec(text)) {
    const [, name = '', options = ''] = tag;
    const end = closingOf(text, name, tags.lastIndex);
    macros.push({ type: 'macro', content: macroNode(name, options, text.slice(tags.lastIndex, end), depth) });
    rest += text.slice(done, tag.index) + HOLE;
    done = tags.lastIndex = end + name.length + 2;
  }
  const lines = (rest + text.slice(done)).split('\n').map((line) => line.trim());
  return { lines, at: 0, macros: macros.reverse() };
}

function withMacros(text: string, source: Source, block: AdfNode = { type: 'paragraph' }): AdfNode[] {
  return text
    .split(HOLE)
    .flatMap((part, at) => [
      ...(at > 0 ? source.macros.splice(-1) : []),
      { ...block, content: parseInline(part) },
    ]);
}

const startsBlock = (line: string): boolean =>
  !line || line[0] === '|' || [ITEM, HEADING, QUOTE, RULE].some((pattern) => pattern.test(line));

/** Takes the current line and the ones that continue it. */
function takeLines(source: Source, isComplete: (line: string) => boolean = () => false): string {
  const start = source.at++;
  while (!isComplete(source.lines[source.at - 1] ?? '') && !startsBlock(source.lines[source.at] ?? ''))
    source.at++;
  return source.lines.slice(start, source.at).join('\n');
}

function takeList(source: Source): AdfNode[] {
  const top: AdfNode[] = [];
  while (ITEM.test(source.lines[source.at] ?? '')) {
    const [, signs = '', text = ''] = ITEM.exec(takeLines(source)) ?? [];
    const path = [...signs.slice(0, MAX_DEPTH / 2)];
    const tick = signs.endsWith('#') ? null : TICK.exec(text);
    let siblings = top;
    for (const [level, sign] of path.entries()) {
      const isOwn = level === path.length - 1;
      const type = sign === '#' ? 'orderedList' : isOwn && tick ? 'taskList' : 'bulletList';
      const last = siblings.at(-1);
      if (!last?.type.endsWith('List') || (isOwn && last.type !== type)) siblings.push({ type, content: [] });
      const items = siblings.at(-1)?.content ?? [];
      if (isOwn || items.length === 0) {
        const content = isOwn ? withMacros(text.slice(tick?.[0].length), source) : [];
        items.push({ type: 'listItem', attrs: { state: tick?.[1] === 'x' ? 'DONE' : 'TODO' }, content });
      }
      siblings = items.at(-1)?.content ?? [];
    }
  }
  return top;
}

function takeTable(source: Source): AdfNode {
  const rows: AdfNode[] = [];
  while (source.lines[source.at]?.startsWith('|')) {
    const row = takeLines(source, (line) => line.endsWith('|'));
    const edges = [...row.matchAll(CELL_EDGE)].filter(([edge]) => edge[0] === '|');
    const content = edges.flatMap((edge, at) => {
      const text = row.slice(edge.index + edge[0].length, edges[at + 1]?.index);
      return text
        ? [{ type: edge[0] === '||' ? 'tableHeader' : 'tableCell', content: withMacros(text, source) }]
        : [];
    });
    rows.push({ type: 'tableRow', content });
  }
  return { type: 'table', content: rows };
}

function takeBlocks(source: Source): AdfNode[] {
  const line = source.lines[source.at] ?? '';
  if (line[0] === '|') return [takeTable(source)];
  if (ITEM.test(line)) return takeList(source);
  if (!startsBlock(line)) return withMacros(takeLines(source), source);
  source.at++;
  const [, level, heading = ''] = HEADING.exec(line) ?? [];
  if (level) return withMacros(heading, source, { type: 'heading', attrs: { level } });
  const quoted = QUOTE.exec(line)?.[1];
  if (quoted) return [{ type: 'blockquote', content: withMacros(quoted, source) }];
  return line ? [{ type: 'rule' }] : [];
}

function parse(text: string, depth: number): AdfNode[] {
  if (depth > MAX_DEPTH / 2) return textNodes(text);
  const source = cutMacros(text, depth);
  const blocks: AdfNode[][] = [];
  while (source.at < source.lines.length) blocks.push(takeBlocks(source));
  return blocks.flat();
}

/** A Jira Data Center description or comment as Markdown; markup it does not know stays as text. */
export function wikiToMarkdown(text: string | null | undefined, imageUrl?: ImageUrl): string {
  const clean = (text ?? '').replace(/\r\n?/g, '\n').replaceAll(HOLE, '');
  return adfToMarkdown({ type: 'doc', content: parse(clean, 0) }, imageUrl);
}

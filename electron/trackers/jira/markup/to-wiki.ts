import { type AdfNode, attribute, plainText, stretches } from './adf.ts';
import { markdownToAdf } from './to-adf.ts';

const SIGNS: Record<string, string> = { strong: '*', em: '_', strike: '-' };
const WORD = /[\p{L}\p{N}]/u;

/** Signs that could be markup where they stand. Inside a word or between spaces, the style signs are not. */
const MEANINGFUL =
  /^#|\((?=(?:[xyni/]|on|off)\))|\\(?![\p{L}\p{N}])|&(?=#?\w+;)|[{}[\]|]|!(?=\S|$)|\?(?=\?)|(?<![\p{L}\p{N} ])[-*_+^~]|[-*_+^~](?![\p{L}\p{N} ])|(?<= )[-*_+^~](?! )|(?<! )[-*_+^~](?= )/gu;

/** The languages that Jira's code macro knows; it shows an error above code in any other. */
const LANGUAGES = new Set(
  'actionscript ada applescript bash c c# c++ cpp css erlang go groovy haskell html java javascript js json lua objc perl php python r ruby scala sh sql swift visualbasic xml yaml'.split(
    ' ',
  ),
);

const entity = (sign: string): string => `&#${sign.charCodeAt(0)};`;

/** Two backslashes are a line break, so a backslash cannot escape itself. */
const escaped = (text: string): string =>
  text.replace(MEANINGFUL, (sign) => ('\\&'.includes(sign) ? entity(sign) : `\\${sign}`));

function styled(node: AdfNode, before: string, after: string): string {
  const text = node.text ?? '';
  const marks = node.marks ?? [];
  let core = escaped(text.trim());
  if (!core) return text;
  if (marks.some(({ type }) => type === 'code')) core = `{{${core}}}`;
  const href = marks.map((mark) => attribute(mark, 'href')).find(Boolean);
  if (href) {
    const target = href.replace(/[\s|[\]{}\\]/g, encodeURIComponent);
    // Any other target would be looked up as an issue, a user or an attachment.
    if (!/^(?:(?:https?|ftp|file):\/\/|mailto:)./i.test(href))
      core += text === href ? '' : ` (${escaped(target)})`;
    else core = text === target ? `[${target}]` : `[${core}|${target}]`;
  }
  const lead = text.slice(0, text.length - text.trimStart().length);
  const tail = text.slice(text.trimEnd().length);
  const touches = (!lead && /[^\s(]/.test(before)) || (!tail && (WORD.test(after) || /[-*_]/.test(after)));
  for (const { type } of marks) {
    const sign = SIGNS[type];
    if (sign) core = touches ? `{${sign}}${core}{${sign}}` : `${sign}${core}${sign}`;
  }
  return lead + core + tail;
}

function inline(nodes: AdfNode[] = [], lineBreak = ' \\\\ '): string {
  const lines = stretches(nodes, (node) => node.type === 'hardBreak').filter(({ key }) => !key);
  return lines
    .map(({ items }) => {
      const runs = stretches(items, (node) => JSON.stringify(node.marks)).map((run) => ({
        type: 'text',
        marks: run.items[0]?.marks,
        text: run.items.map(plainText).join(''),
      }));
      const line = runs.map((run, at) =>
        styled(run, runs[at - 1]?.text.at(-1) ?? '', runs[at + 1]?.text[0] ?? ''),
      );
      return line
        .join('')
        .trim()
        .replace(/^[*-](?=\s)/, '\\$&')
        .replace(/^(h[1-6]|bq)\./, `$1${entity('.')}`);
    })
    .join(lineBreak);
}

/** Nothing can be escaped in code, so code that holds a closing tag takes the other macro or is split at the tag. */
function code(node: AdfNode): string {
  const text = plainText(node);
  const language = attribute(node, 'language').toLowerCase();
  if (!text.includes('{code}')) {
    if (LANGUAGES.has(language)) return `{code:${language}}\n${text}\n{code}`;
    if (text.includes('{noformat}')) return `{code:none}\n${text}\n{code}`;
  }
  return text
    .split(/(?<=\{)(?=noformat\})/)
    .map((part) => `{noformat}\n${part}\n{noformat}`)
    .join('\n');
}

function list(node: AdfNode, outer: string): string {
  const signs = outer + (node.type === 'orderedList' ? '#' : '*');
  const items = (node.content ?? []).map((item) => {
    if (item.type === 'taskList') return list(item, signs);
    if (item.type === 'taskItem')
      return `${signs} \\[${attribute(item, 'state') === 'DONE' ? 'x' : ' '}\\] ${inline(item.content)}`;
    const [first = '', ...rest] = (item.content ?? []).map((child) => block(child, signs));
    return [`${signs} ${first || entity(' ')}`, ...rest.filter(Boolean)].join('\n');
  });
  return items.join('\n');
}

function row({ content: cells = [] }: AdfNode): string {
  const edge = cells[0]?.type === 'tableHeader' ? '||' : '|';
  // Atlassian's own parser ends a cell even at an escaped bar.
  const texts = cells.map((cell) => inline(cell.content?.[0]?.content).replaceAll('\\|', entity('|')) || ' ');
  return edge + texts.join(edge) + edge;
}

function block(node: AdfNode, signs = ''): string {
  switch (node.type) {
    case 'paragraph':
      return inline(node.content, '\n');
    case 'heading':
      return `h${attribute(node, 'level')}. ${inline(node.content)}`;
    case 'codeBlock':
      return code(node);
    case 'blockquote':
      return `{quote}\n${blocks(node.content)}\n{quote}`;
    case 'table':
      return (node.content ?? []).map(row).join('\n');
    case 'rule':
      return '----';
    default:
      return list(node, signs);
  }
}

const blocks = (nodes: AdfNode[] = []): string => nodes.map((node) => block(node)).join('\n\n');

/** Markdown as wiki markup, in which the text cannot turn into a macro, a mention or a style. */
export const markdownToWiki = (markdown: string): string => blocks(markdownToAdf(markdown).content);

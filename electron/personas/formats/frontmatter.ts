import { parse as parseToml } from 'smol-toml';
import { Document, isMap, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { Problem, report } from '../../../shared/problem.ts';
import { carryComments } from './comments.ts';
import { quoteLiteralText, TEXT_KEY } from './literal-text.ts';

const MAX_KB = 128;
const MAX_LINES = 2_000;
const MAX_MARKS = 5_000;
const MAX_DEPTH = 32;
// The library's own check for repeated keys takes quadratic time.
const LENIENT = { uniqueKeys: false, prettyErrors: false, logLevel: 'error' } as const;
const OPENING = /^(---+|\+\+\+)[ \t]*\n/;
const CLOSING = /^---+[ \t]*(?:\n|$)/m;
const PLUS_CLOSING = /^\+\+\+[ \t]*(?:\n|$)/m;
/** Blank lines, HTML comments and lines that start with `#` or `//`. */
const PREAMBLE = /^(?:\s|<!--(?:(?!-->)[^]){0,5000}-->|(?:#|\/\/).*\n){0,5000}/;
const KEY_LINE = /^([A-Za-z_][\w-]*)[ \t]*:/;
const STRAY_ACCESS = /^ +(?=access *: *(read-only|none) *$)/i;

/** Keys with their values, as a file has them. */
export type Keys = Record<string, unknown>;

/** A Markdown file in its two parts. */
export interface Parts {
  /** Absent if the file is bare prose. */
  keys?: Keys;
  /** The text that the keys were read from. */
  head?: string;
  /** The offset of `head` in the file, after CRLF is converted to LF. */
  headOffset?: number;
  /** The comments above the opening fence. */
  preamble?: string;
  isToml?: boolean;
  body: string;
  warnings: string[];
}

/** Whether a value is a map of keys. */
export function isKeys(value: unknown): value is Keys {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Splits a file. Where the YAML is invalid, only a key that `isKnown` ends a description. */
export function splitFrontmatter(source: string, file: string, isKnown: (key: string) => boolean): Parts {
  const text = source.replace(/\r\n?/g, '\n');
  const prose = { body: text.trim(), warnings: [] };
  const preambleLength = PREAMBLE.exec(text)![0].length;
  const preamble = text.slice(0, preambleLength).trimStart();
  const [opening, fence] = OPENING.exec(text.slice(preambleLength)) ?? [];
  if (!opening) return prose;
  const headOffset = preambleLength + opening.length;
  const rest = text.slice(headOffset);
  const closing = (fence === '+++' ? PLUS_CLOSING : CLOSING).exec(rest);
  // After a Markdown heading, `---` is a horizontal rule unless a known key follows it.
  const firstKey = KEY_LINE.exec(rest.replace(/^(?:#.*\n)+/, ''))?.[1] ?? '';
  if (/^#/m.test(preamble) && fence !== '+++' && !isKnown(firstKey)) return prose;
  if (!closing)
    return {
      ...prose,
      warnings: [`Its frontmatter has no closing “${fence!.slice(0, 3)}”, so the whole file is the prompt.`],
    };

  const head = rest.slice(0, closing.index);
  const body = rest.slice(closing.index + closing[0].length).trim();
  checkSize(head, file);
  const parts = { head, headOffset, preamble, body, warnings: [] };
  if (fence === '+++' && /^[\w"-]+[ \t]*=/m.test(head))
    return { ...parts, keys: parseTomlKeys(head, file), isToml: true };
  const keys = parseKeys(head, file);
  if (keys) return { ...parts, keys };
  // YAML allows no tab in an indent, and a limit on access must not pass for more of the line above it.
  const lines = head
    .split('\n')
    .map((line) => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)).replace(STRAY_ACCESS, ''));
  // Prose may open with a horizontal rule.
  if (!lines.some((line) => isKnown(KEY_LINE.exec(line)?.[1] ?? ''))) return prose;
  return {
    ...parts,
    keys: readByLines(lines, file, isKnown),
    warnings: ['Its frontmatter is not valid YAML, so it was read line by line.'],
  };
}

/**
 * Joins the parts, leaving out undefined keys. Text that an older YAML reader would take for a date or a
 * switch is quoted. The comments of an `earlier` frontmatter are kept.
 */
export function joinFrontmatter(keys: Keys, body: string, earlier?: string): string {
  const document = new Document(keys, { aliasDuplicateObjects: false, compat: 'yaml-1.1' });
  // As a block, text with a line of only spaces may not read back the same.
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string' && /^[ \t]+$/m.test(node.value)) node.type = 'QUOTE_DOUBLE';
    },
  });
  if (earlier) carryComments(parseDocument(quoteLiteralText(earlier), LENIENT), document);
  const head = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false });
  // What could not be read back must not be written.
  checkSize(head, 'The persona');
  return `---\n${head}---\n${body.trim() && `\n${body.trim()}\n`}`;
}

// Parsing costs by the value, not by the byte.
function checkSize(head: string, file: string): void {
  const excess =
    (head.length > MAX_KB * 1024 && `${MAX_KB} KB`) ||
    (head.split('\n').length - 1 > MAX_LINES && `${MAX_LINES} lines`) ||
    (head.split(/[[{,]/).length - 1 > MAX_MARKS && `${MAX_MARKS} brackets and commas`);
  if (excess)
    throw new Problem(`${file} has more than ${excess} of frontmatter.`, 'Move long text into the prompt.');
}

function parseTomlKeys(toml: string, file: string): Keys {
  try {
    // The round trip converts TOML dates to strings.
    const keys = JSON.parse(JSON.stringify(parseToml(toml))) as Keys;
    checkNesting(keys, file);
    return keys;
  } catch (error) {
    throw new Problem(
      `${file} has invalid TOML between its “+++” lines: ${report(error).message.split('\n')[0]}.`,
      'Correct it, or write YAML between two “---” lines.',
    );
  }
}

function parseKeys(yaml: string, file: string): Keys | undefined {
  const document = parseDocument(quoteLiteralText(yaml), LENIENT);
  if (document.errors.length > 0) return undefined;
  if (document.contents === null) return {};
  if (!isMap(document.contents)) return undefined;
  const { items } = document.contents;
  // The name 007 is not the number 7, nor the keyword 3.10 the number 3.1.
  for (const { key, value } of items)
    if (TEXT_KEY.test(String(key)))
      for (const word of isSeq(value) ? value.items : [value])
        if (isScalar(word) && (word.value !== null || (word !== value && word.source)))
          word.value = word.source;

  let keys: Keys;
  try {
    keys = document.toJS() as Keys;
  } catch (error) {
    if (!String(error).includes('Excessive alias')) return undefined;
    throw new Problem(`${file} has YAML aliases that expand too far.`, 'Write the values out instead.');
  }
  checkNesting(keys, file);
  return Object.keys(keys).length === items.length ? keys : undefined;
}

/** Refuses a value that nests too deeply to be stored, or that holds itself. */
export function checkNesting(value: unknown, file: string): void {
  if (nestsPast(value, MAX_DEPTH))
    throw new Problem(`${file} nests its values more than ${MAX_DEPTH} levels deep.`, 'Flatten them.');
}

function nestsPast(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsPast(inner, depth - 1));
}

function readByLines(lines: string[], file: string, isKnown: (key: string) => boolean): Keys {
  const blocks = new Map<string, string[]>();
  let open = '';
  for (const line of lines) {
    const [start = '', key] = KEY_LINE.exec(line) ?? [];
    // Examples in a description have lines such as `user: …`, which only look like keys.
    const inExample = /^description$/i.test(open) && key && (!isKnown(key) || blocks.has(key));
    // The first of two `access` keys is kept under another spelling, so that the stricter value applies.
    if (key === 'access' && blocks.has(key)) blocks.set('Access', blocks.get(key)!);
    if (key && (!inExample || key === 'access')) blocks.set((open = key), [line.slice(start.length)]);
    else blocks.get(open)?.push(line);
  }
  return Object.fromEntries(
    [...blocks].map(([key, block]) => {
      const text = block.join('\n');
      const parsed = parseKeys(`${key}: ${text}`, file);
      const isWhole = parsed && Object.keys(parsed).length === 1;
      return [key, isWhole ? parsed[key] : text.trim().replaceAll('\\n', '\n')];
    }),
  );
}

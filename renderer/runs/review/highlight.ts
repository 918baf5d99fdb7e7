import { createLowlight } from 'lowlight';
import type { DiffLine } from '../../../shared/review.ts';
import { languageOf, LANGUAGES } from './languages.ts';

// Only the blocks in view are highlighted, each with the lines before it, in case a comment or string began there.
const BLOCK = 200;
const LEAD = 200;
// Grammars can take quadratic time over a minified line.
const LONGEST_LINE = 500;

const lowlight = createLowlight();
type Nodes = ReturnType<typeof lowlight.highlight>['children'];

/** A piece of a line, and the grammar's name for it, like `keyword`. */
export interface Token {
  text: string;
  scope?: string;
}

/** Loads the grammar for a file, and gives its name; null if there is none. */
export async function loadLanguage(path: string): Promise<string | null> {
  const language = languageOf(path);
  if (!language) return null;
  // These grammars hand markup over to `xml`.
  const needed = ['javascript', 'typescript', 'markdown'].includes(language) ? [language, 'xml'] : [language];
  for (const name of needed)
    if (!lowlight.registered(name)) lowlight.register(name, (await LANGUAGES[name]![1]()).default);
  return language;
}

function splitIntoLines(nodes: Nodes, lines: Token[][] = [[]], scope?: string): Token[][] {
  for (const node of nodes) {
    if (node.type === 'element')
      splitIntoLines(node.children, lines, (node.properties.className as string[])[0]?.replace('hljs-', ''));
    if (node.type !== 'text') continue;
    for (const [at, text] of node.value.split('\n').entries()) {
      if (at > 0) lines.push([]);
      if (text) lines.at(-1)!.push({ text, scope });
    }
  }
  return lines;
}

/** Makes the function that gives the tokens of the line at an index. Each side is read as the file that it is. */
export function highlighter(lines: DiffLine[], language?: string | null): (index: number) => Token[] {
  const blocks = new Map<string, Map<DiffLine, Token[] | undefined>>();
  return (index) => {
    const line = lines[index]!;
    const plain = [{ text: line.text }];
    if (!language || line.text.length > LONGEST_LINE) return plain;
    const [side, start] = [line.new === null ? 'old' : 'new', index - (index % BLOCK)] as const;
    if (!blocks.has(side + start)) {
      const block = lines
        .slice(Math.max(0, start - LEAD), start + BLOCK)
        .filter((other) => other[side] !== null && other.text.length <= LONGEST_LINE);
      const tokens = splitIntoLines(
        lowlight.highlight(language, block.map(({ text }) => text).join('\n')).children,
      );
      blocks.set(side + start, new Map(block.map((other, at) => [other, tokens[at]])));
    }
    const tokens = blocks.get(side + start)!.get(line);
    return tokens?.length ? tokens : plain;
  };
}

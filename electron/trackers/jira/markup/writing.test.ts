import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainText } from './adf.ts';
import { adfToMarkdown } from './from-adf.ts';
import { wikiToMarkdown } from './from-wiki.ts';
import { markdownToAdf } from './to-adf.ts';
import { markdownToWiki } from './to-wiki.ts';

const RUNS = { seed: 1, numRuns: 400 };
const throughAdf = (markdown) => adfToMarkdown(markdownToAdf(markdown));
const throughWiki = (markdown) => wikiToMarkdown(markdownToWiki(markdown));
const shown = (markdown) => plainText(markdownToAdf(markdown)).replace(/\s+/g, '');
const madeOf = (...parts) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 25, size: 'max' }).map((list) => list.join(''));

test.each([
  '# Title\n\n**Bold**, *soft*, ~~gone~~, `a_b{}` and [a link](https://a.test/x)\\\non two lines',
  '- [x] done\n  - [ ] nested',
  '1. one\n   - inner\n2. two',
  '```java\nif (a) { b_c_ *= 2; }\n\n\t// {noformat}\n```',
  '```\n```',
  '| A | B |\n| - | - |\n| a\\|b | one<br>two |',
  '> quoted\n>\n> - item\n\n---',
  'Array\\<T> and \\<!-- a note -->',
])('%j comes back unchanged', (markdown) => {
  expect(throughAdf(markdown)).toBe(markdown);
  expect(throughWiki(markdown)).toBe(markdown);
});

test.each([
  ['> # Heading', '> **Heading**'],
  ['- > quote', '- quote'],
  ['Array<T> <b>x</b>', 'Array\\<T> \\<b>x\\</b>'],
  [
    '![shot](https://a.test/s.png) [a][b]\n\n[b]: https://b.test',
    '[shot](https://a.test/s.png) [a](https://b.test)',
  ],
  ['\uFEFF# A\r\n\r\nb\r\n', '# A\n\nb'],
])('%j becomes the nearest thing Jira has', (markdown, nearest) => {
  expect(throughAdf(markdown)).toBe(nearest);
});

test('text does not become wiki markup', () => {
  expect(markdownToWiki('{code} [~admin] !a.png! a-b -c- x_y')).toBe(
    '\\{code\\} \\[\\~admin\\] \\!a.png! a-b \\-c\\- x_y',
  );
});

test('a path stays readable and a call does not become an emoticon', () => {
  expect(markdownToWiki('C:\\dir f(x)')).toBe('C:\\dir f\\(x)');
});

test('too deep a text is refused', () => {
  expect(() => markdownToAdf(`${'> '.repeat(100)}a`)).toThrow('nested too deeply');
});

const INLINE = ['text', 'hardBreak'];
const NESTED = ['paragraph', 'codeBlock', 'bulletList', 'orderedList'];
const CHILDREN = {
  doc: [...NESTED, 'heading', 'blockquote', 'taskList', 'table', 'rule'],
  paragraph: INLINE,
  heading: INLINE,
  taskItem: INLINE,
  codeBlock: ['text'],
  blockquote: NESTED,
  listItem: NESTED,
  bulletList: ['listItem'],
  orderedList: ['listItem'],
  taskList: ['taskItem', 'taskList'],
  table: ['tableRow'],
  tableRow: ['tableHeader', 'tableCell'],
  tableHeader: ['paragraph'],
  tableCell: ['paragraph'],
};

function expectAllowed({ type, text, content, marks = [] }) {
  expect(text).not.toBe('');
  if (marks.some((mark) => mark.type === 'code'))
    for (const mark of marks) expect(['code', 'link']).toContain(mark.type);
  if (content && type !== 'doc' && !CHILDREN[type].includes('text')) expect(content).not.toEqual([]);
  for (const child of content ?? []) {
    expect(CHILDREN[type]).toContain(child.type);
    expectAllowed(child);
  }
}

const anyMarkdown = madeOf(
  '\n',
  '\n\n',
  '\n> ',
  '> ',
  '\n- ',
  '- ',
  '\n  - [ ] ',
  '\n- [x] ',
  '\n1. ',
  '# ',
  '\n```\n',
  '\n---\n',
  '\n|a|b|\n|-|-|\n',
  '|',
  '**',
  '*',
  '~~',
  '`',
  '<T>',
  '[l](https://a.test) ',
  'word',
  ' ',
  '.',
);

test('any Markdown gives nodes only where ADF allows them', async () => {
  await fc.assert(
    fc.property(anyMarkdown, (markdown) => expectAllowed(markdownToAdf(markdown))),
    RUNS,
  );
});

test.each([throughAdf, throughWiki])('the words of any Markdown survive %o', async (through) => {
  const words = (markdown) => shown(markdown).replace(/\[x\]|[^a-z]/gi, '');
  await fc.assert(
    fc.property(anyMarkdown, (markdown) => void expect(words(through(markdown))).toBe(words(markdown))),
    RUNS,
  );
});

test.each([throughAdf, throughWiki])('every sign of plain text and code survives %o', async (through) => {
  const signs = madeOf(...'*_-+~^#|!?\\[]{}<>&`.:( \naé1', 'h1. ', '{code}', '&#92;', 'a.png', '[~a]', '(x)');
  const marks = fc.constantFrom([], [{ type: 'strong' }], [{ type: 'code' }]);
  await fc.assert(
    fc.property(signs, marks, (text, marks) => {
      const markdown = adfToMarkdown({ type: 'paragraph', content: [{ type: 'text', text, marks }] });
      expect(shown(through(markdown))).toBe(text.replace(/\s+/g, ''));
    }),
    RUNS,
  );
});

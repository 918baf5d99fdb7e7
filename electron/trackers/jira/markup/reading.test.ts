import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { adfToMarkdown } from './from-adf.ts';
import { wikiToMarkdown } from './from-wiki.ts';

const node = (type, content, attrs = {}) => ({ type, content, attrs });
const leaf = (type, attrs) => ({ type, attrs });
const text = (text, ...marks) => ({ type: 'text', text, marks: marks.map((type) => ({ type })) });
const p = (...content) => node('paragraph', content);
const cell = (words, attrs) => node('tableCell', [p(text(words))], attrs);
const imageUrl = ({ name }) => (name === 'shot.png' ? 'https://jira.test/1' : undefined);

test.each([
  [
    'mentions',
    p(leaf('mention', { text: '@reporter' }), text(' '), leaf('mention', { id: '7' })),
    '@reporter @7',
  ],
  [
    'status and date',
    p(leaf('status', { text: 'LATE' }), text(' '), leaf('date', { timestamp: '86400000' })),
    '`LATE` 1970-01-02',
  ],
  [
    'signs in text',
    p(text('*a* snake_case https://a.test/x_y_.')),
    '\\*a\\* snake_case <https://a.test/x_y_>.',
  ],
  [
    'spaces in marks',
    p(text('a ', 'strong'), text('b', 'strong', 'em'), text(' c ', 'strike')),
    '**a _b_** ~~c~~',
  ],
  ['a fence in code', node('codeBlock', [text('```\n\tx')], { language: 'md' }), '````md\n```\n\tx\n````'],
  ['a panel', node('panel', [p(text('Hot'))], { panelType: 'warning' }), '> **Warning**\n>\n> Hot'],
  ['an expand', node('expand', [p(text('x'))], { title: 'Logs' }), '**Logs**\n\nx'],
  [
    'an unknown node',
    node('novel', [node('newer', [text('kept')]), leaf('newest', { text: 'too' })]),
    'kept\n\ntoo',
  ],
  [
    'attachments',
    node('mediaGroup', [leaf('media', { alt: 'shot.png' }), leaf('media', { alt: 'a.log' })]),
    '![shot.png](https://jira.test/1)\n\n(attachment: a.log)',
  ],
  [
    'nested tasks',
    node('taskList', [
      node('taskItem', [text('a')], { state: 'DONE' }),
      node('taskList', [node('taskItem', [text('b')])]),
    ]),
    '- [x] a\n  - [ ] b',
  ],
  [
    'merged cells',
    node('table', [
      node('tableRow', [cell('a', { rowspan: 2 }), cell('b|c')]),
      node('tableRow', [cell('d\ne')]),
    ]),
    '| | |\n| - | - |\n| a | b\\|c |\n| | d<br>e |',
  ],
])('ADF with %s', (_name, block, markdown) => {
  expect(adfToMarkdown(node('doc', [block]), imageUrl)).toBe(markdown);
});

test.each([
  ['h2. Title\r\none\r\ntwo', '## Title\n\none\\\ntwo'],
  ['*bold* _it_ -gone- {color:red}red{color} a{*}b{*}c', '**bold** *it* ~~gone~~ red a**b**c'],
  [
    'snake_case_name, well-known, 1 - 2 - 3, run --dry-run -v',
    'snake_case_name, well-known, 1 - 2 - 3, run --dry-run -v',
  ],
  ['{{a_b *c*}} {{{}x(){}}}', '`a_b *c*` `x()`'],
  ['Open C:\\Users\\me or \\\\host\\share', 'Open C:\\Users\\me or \\\\\\host\\share'],
  ['[~reporter] [docs|https://a.test] list[0]', '@reporter [docs](https://a.test) list\\[0]'],
  ['Wow! !shot.png|thumbnail! Yes!', 'Wow! ![shot.png](https://jira.test/1) Yes!'],
  [
    'See{code:title=A|language=java}\n* a_b_ {{x}}\n\n  |y|\n{code}now',
    'See\n\n**A**\n\n```java\n* a_b_ {{x}}\n\n  |y|\n```\n\nnow',
  ],
  ['{noformat}\nnever closed', '```\nnever closed\n```'],
  ['# a\n#* b\n# c {code}x{code}', '1. a\n   - b\n2. c\n\n   ```\n   x\n   ```'],
  ['||A||B||\n|[x|https://a.test]|one\ntwo|', '| A | B |\n| - | - |\n| [x](https://a.test) | one<br>two |'],
  ['{panel:title=Why}\nbq. said\n{panel}', '> **Why**\n>\n> > said'],
  ['{quote}{code}{quote}{code}{quote}', '> ```\n> {quote}\n> ```'],
  ['{novel:x}kept{novel}', '{novel:x}kept{novel}'],
])('wiki markup %j', (wiki, markdown) => {
  expect(wikiToMarkdown(wiki, imageUrl)).toBe(markdown);
});

test('cells past the hundredth column are gathered in it', () => {
  expect(wikiToMarkdown(`${'||a'.repeat(99)}||x||y||`)).toContain(`${'| a '.repeat(99)}| x<br>y |\n`);
});

test('an empty description is empty', () => {
  expect([adfToMarkdown(null), wikiToMarkdown(null)]).toEqual(['', '']);
});

test('text nested past the limit is kept', () => {
  let deep = p(text('bottom'));
  for (let level = 0; level < 50_000; level++) deep = node('blockquote', [deep]);
  expect(adfToMarkdown(deep)).toMatch(/^(> ){1,41}bottom$/);
  expect(wikiToMarkdown(`${'*'.repeat(5000)} bottom`)).toContain('bottom');
  expect(wikiToMarkdown(`${'{panel:a}'.repeat(5000)}bottom`)).toContain('bottom');
});

test('a malformed node does not cost the text beside it', async () => {
  const types =
    'text paragraph heading codeBlock panel table tableRow taskList orderedList date mention media blockCard'.split(
      ' ',
    );
  const junk = fc.jsonValue({ maxDepth: 1 });
  const attrs = fc.dictionary(
    fc.constantFrom('level', 'order', 'timestamp', 'colspan', 'url', 'data', 'text'),
    junk,
  );
  const { any } = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 4 },
      junk,
      fc.record({
        type: fc.constantFrom(...types),
        text: junk,
        marks: junk,
        attrs: fc.oneof(attrs, junk),
        content: fc.oneof(junk, fc.array(tie('any'), { maxLength: 4 })),
      }),
    ),
  }));
  await fc.assert(
    fc.property(any, (odd) => void expect(adfToMarkdown(node('doc', [odd, p(text('end'))]))).toMatch(/end$/)),
    { seed: 1, numRuns: 500 },
  );
});

import { describe, expect, test } from 'vitest';
import { readMarkdownPersona } from './markdown.ts';

const read = (text, file = '/agents/file.md') => readMarkdownPersona(text, file);
const withHead = (head, file?) => read(`---\n${head}\n---\nYou review.\n`, file);

describe('files as people save them', () => {
  const clean = '---\nname: QA / Lead\ndescription: Tests\n---\n\nOne\n\n---\n\nTwo {braces}\n';
  test.each([
    ['clean', clean],
    ['a BOM and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['a long closing fence', clean.replace('Tests\n---', 'Tests\n-----  ')],
    ['a blank first line and capitals', `\n${clean.replace('name', 'Name')}`],
  ])('%s', (_kind, text) => {
    expect(read(text)).toMatchObject({
      draft: { slug: 'qa-lead', role: 'QA / Lead', systemPrompt: 'One\n\n---\n\nTwo {braces}' },
      warnings: [],
    });
  });
});

test('invalid YAML is read by lines, and only a known key ends the description', () => {
  const { draft, warnings } = withHead(
    'name: fixer\ndescription: Use it: always\\nExample:\nuser: "Fix it"\nname: inner\ntools: *\nhandoffs:\n  - label: a\n   agent: b\ntags: [a, b]',
  );
  expect(draft).toMatchObject({
    role: 'fixer',
    description: 'Use it: always\nExample:\nuser: "Fix it"\nname: inner',
    tags: ['a', 'b'],
    systemPrompt: 'You review.',
    extra: { tools: '*', handoffs: expect.stringContaining('agent: b') },
  });
  expect(warnings).toEqual([expect.stringContaining('not valid YAML')]);
});

test('the name comes from the frontmatter as written, else the file, else the folder', () => {
  expect(withHead('name: 007\nrole: spy').draft).toMatchObject({ role: '007', extra: { role: 'spy' } });
  expect(withHead('description: x', '/a/R&D Lead.agent.md').draft.role).toBe('R&D Lead');
  expect(read('Be brief.', 'C:\\personas\\ada\\PERSONA.md').draft.slug).toBe('ada');
  expect(withHead('tone: calm').warnings.join()).toMatch(/“name”.*“description”/);
});

test.each([
  'Be brief.',
  '---\nA rule, then prose.\n---\nMore.',
  '---js\n{ name: process.exit() }\n---\nHi',
  '---\nname: x',
])('prose is the prompt, whole: %j', (text) => expect(read(text).draft.systemPrompt).toBe(text));

test.each([
  ['model: opus', 'full'],
  ['tools: Read, Grep, TodoWrite', 'read-only'],
  ['tools: Read, Bash(git diff:*)', 'full'],
  ['tools: []', 'none'],
  ['tools: ["*"]', 'full'],
  ['tools: [read/terminalLastCommand, search]', 'read-only'],
  ['tools: [codebase, edit/editFiles]', 'full'],
  ['disallowedTools: Write, Edit, Bash', 'read-only'],
  ['tools: {write: false}', 'full'],
  ['tools: {write: false, edit: false, bash: false}', 'read-only'],
  ['tools: {"*": false, read: true}', 'read-only'],
  ['permission: {edit: deny, bash: {"*": deny}}', 'read-only'],
  ['permission: {edit: deny, bash: {"*": deny, "git *": allow}}', 'full'],
  ['permission: deny', 'none'],
  ['tools: {edit: false, bash: false}\npermissions: {edit: {"**/*": deny}}', 'read-only'],
  ['tools: {categories: []}', 'none'],
  ['rolecall: 1\naccess: readonyl', 'read-only'],
])('%j gives the access %s', (head, access) => expect(withHead(head).draft.access ?? 'full').toBe(access));

test('a Hanzo profile becomes traits', () => {
  const { draft, format } = withHead(
    'name: Ada\nocean: {openness: 90}\ntools: {essential: [pen]}\nversion: 1',
  );
  expect(format).toBe('hanzo');
  expect(draft.traits).toEqual({ ocean: { openness: 90 }, tools: { essential: ['pen'] } });
  expect(draft.extra).toEqual({ version: 1 });
});

test('a huge file, an alias bomb and a loop of aliases are refused', () => {
  expect(() => read('x'.repeat(2 ** 20 + 1))).toThrow('larger than 1 MB');
  const levels = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n},`.repeat(9)}]`);
  expect(() => withHead(['k0: &k0 [x]', ...levels].join('\n'))).toThrow('aliases');
  expect(() => withHead('a: &a [*a]')).toThrow('levels deep');
});

test.each([
  ['in capitals, after invalid YAML', 'description: Use when: tests fail\nAccess: read-only'],
  ['indented by mistake', 'description: Tests\n access: read-only'],
])('a limit on access holds when it is %s', (_kind, head) => {
  expect(withHead(head, '/rolecall/personas/qa.md').draft.access).toBe('read-only');
});

test('lists indented with tabs, and words that look like numbers, are read as typed', () => {
  const { draft } = withHead('keywords:\n\t- flaky\n\t- 3.10\ntags: [007]\ntraits:\n\tpatience: 0.50');
  expect(draft).toMatchObject({ keywords: ['flaky', '3.10'], tags: ['007'], traits: { patience: 0.5 } });
});

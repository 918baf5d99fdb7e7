import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMarkdownPersona, writeMarkdownPersona } from './markdown.ts';
import { readRobosEntry } from './robos.ts';

const OWN_FILE = '/rolecall/personas/qa.md';
const FOREIGN_FILE = '/.claude/agents/qa.md';
const HEAD = 'name: QA\ndescription: Tests\n';
const buildFile = (lines) => `---\n${HEAD}${lines}\n---\nYou review.\n`;

test.each([
  ['an HTML comment above it', `<!-- Ours\n2026 -->\n\n${buildFile('access: read-only')}`],
  ['a # comment above it', `# Ours\n${buildFile('access: read-only')}`],
  ['YAML between +++', buildFile('access: read-only').replaceAll('---', '+++')],
  ['TOML between +++', '+++\nname = "QA"\ndescription = "Tests"\naccess = "read-only"\n+++\nYou review.'],
  ['another spelling of the level', buildFile('ACCESS: Read Only')],
  ['another product’s key in another case', buildFile('Disallowed_Tools: Edit, Bash')],
])('frontmatter with %s is read without a warning', (_name, text) => {
  expect(readMarkdownPersona(text, OWN_FILE)).toMatchObject({
    draft: { role: 'QA', access: 'read-only', systemPrompt: 'You review.' },
    warnings: [],
  });
});

test.each([
  [buildFile('acess: read-only'), 'acess', 'read-only'],
  [buildFile('acess: none'), 'acess', 'none'],
  [buildFile('access: non'), 'access', 'none'],
  [buildFile('access: [read-only]'), 'access', 'read-only'],
  [buildFile('accessLevel: readonly'), 'accessLevel', 'read-only'],
  [buildFile('readonly: true'), 'readonly', 'read-only'],
  [buildFile('permissions: read-only'), 'permissions', 'read-only'],
  [buildFile('access: full\nacess: read-only'), 'acess', 'read-only'],
  [buildFile('access: none\naccess: full'), 'Access', 'none'],
  [buildFile('traits:\n  access: read-only'), 'access', 'read-only'],
  [buildFile('access = "read-only"'), 'access', 'read-only'],
  ['---\ndescription: Use when: asked\nacess: read-only\n---\nHi', 'acess', 'read-only'],
  [`---\n${HEAD}access: read-only\nYou review.`, 'access', 'read-only'],
  [`${HEAD}access: none\n---\nYou review.`, 'access', 'none'],
  [`Draft\n---\n${HEAD}access: read-only\n---\nYou review.`, 'access', 'read-only'],
  [`---\n${HEAD}---\naccess: read-only\n\nYou review.`, 'access', 'read-only'],
  [`---\n${HEAD}tools: Read, Grep\nYou review.`, 'tools', 'read-only'],
])('%j fails closed and names the key', (text, key, access) => {
  for (const file of [OWN_FILE, FOREIGN_FILE]) {
    const { draft, accessWarnings } = readMarkdownPersona(text, file);
    expect(draft.access).toBe(access);
    expect(accessWarnings.join()).toContain(`“${key}”`);
    // The user can still choose another level.
    const saved = writeMarkdownPersona({ ...draft, access: 'full' });
    expect(readMarkdownPersona(saved, OWN_FILE).draft.access ?? 'full').toBe('full');
  }
});

test('no single typing error in “access: read-only” gives full access', () => {
  const line = 'access: read-only';
  for (let index = 0; index < line.length; index++) {
    const [prefix, character, suffix] = [line.slice(0, index), line[index], line.slice(index + 1)];
    for (const typed of ['', 'x', character.repeat(2)].map((edit) => prefix + edit + suffix))
      expect(readMarkdownPersona(buildFile(typed), OWN_FILE).draft.access, typed).toBe('read-only');
  }
});

test.each(['access: public', 'accessibility: none', 'success: none', 'readonly: false'])(
  'another product’s %j restricts nothing, also after an import',
  (line) => {
    const { draft } = readMarkdownPersona(buildFile(line), FOREIGN_FILE);
    const imported = readMarkdownPersona(writeMarkdownPersona(draft), OWN_FILE).draft;
    expect([draft.access ?? 'full', imported.access ?? 'full']).toEqual(['full', 'full']);
    expect(imported.extra).toEqual(draft.extra);
  },
);

test.each([{ Access: 'read-only' }, { acess: 'read-only' }, { access: 'reed' }])(
  'an imported JSON entry with %j is read-only',
  (keys) => expect(readRobosEntry({ slug: 'qa', ...keys }).draft.access).toBe('read-only'),
);

test.each([
  ['keywords: C#, F#, #perf', { keywords: ['C#', 'F#', '#perf'] }],
  ['keywords: [C#, #perf, "a b"] # note', { keywords: ['C#', '#perf', 'a b'] }],
  ['keywords:\n  - #perf # note\n  - null\n  - @scope/x', { keywords: ['#perf', 'null', '@scope/x'] }],
  ['keywords: !important, *.ts #note', { keywords: ['!important', '*.ts'] }],
  ['title: Fixes issue #12 # note', { title: 'Fixes issue #12' }],
  ['tone: 1.10\nrequires: [0x10]', { tone: '1.10', requires: ['0x10'] }],
])('%j is read as typed', (lines, draft) => {
  expect(readMarkdownPersona(buildFile(lines), OWN_FILE)).toMatchObject({ draft, warnings: [] });
});

test('keywords are read as typed in every list style', () => {
  const keyword = fc.constantFrom('C#', '#perf', '1.10', 'true', '@x/y', '*.ts', '!a', '.NET', 'c++', '%d');
  fc.assert(
    fc.property(fc.uniqueArray(keyword, { minLength: 1 }), (keywords) => {
      for (const value of [
        ` ${keywords.join(', ')}`,
        ` [${keywords.join(', ')}]`,
        ['', ...keywords].join('\n- '),
      ])
        expect(readMarkdownPersona(buildFile(`keywords:${value}`), OWN_FILE).draft.keywords).toEqual(
          keywords,
        );
    }),
    { seed: 1, numRuns: 60 },
  );
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FORMATS } from '../../../shared/persona-formats.ts';
import { ACCESS_LEVELS, BLANK_FIELDS, EXECUTION_MODES } from '../../../shared/persona.ts';
import { exportPersona } from './export.ts';
import { readMarkdownPersona } from './markdown.ts';
import { readRobosEntry } from './robos.ts';
import { TARGETS } from './targets.ts';

const awkward = fc.constantFrom(
  '\n',
  '\n---\n',
  ': ',
  ' #',
  '"',
  "'",
  '\\n',
  '  ',
  '*a',
  'no',
  '1.0',
  '{x}',
  'é',
  '🙂',
  '\t',
  'word',
);
const text = fc.array(awkward, { maxLength: 8 }).map((parts) => parts.join(''));
const word = fc.stringMatching(/^[a-z][a-z0-9]{0,8}$/);
const words = fc.uniqueArray(word, { maxLength: 3 });
const value = fc.oneof(text, fc.integer(), fc.boolean(), words, fc.dictionary(word, text, { maxKeys: 2 }));
const personas = fc.record({
  slug: word,
  role: text.map((name) => `R${name.replace(/\s+/g, ' ')}`.trim()),
  title: word,
  description: text.map((more) => `D${more}`),
  systemPrompt: text.map((prompt) => `You ${prompt}.`),
  planningPrompt: text,
  executionMode: fc.constantFrom(...EXECUTION_MODES),
  access: fc.constantFrom(...ACCESS_LEVELS),
  tone: text,
  style: text,
  author: text,
  tags: words,
  keywords: words,
  expects: words,
  requires: words,
  traits: fc.dictionary(fc.constantFrom('ocean', 'patience', 'humour'), value),
});
const SEEDED = { seed: 7, numRuns: 60 };

function readBack({ text, fileName }, format) {
  const { draft } =
    format === 'robos' ? readRobosEntry(JSON.parse(text)[0]) : readMarkdownPersona(text, `/out/${fileName}`);
  return { ...BLANK_FIELDS, ...draft };
}

test('Rolecall’s own form loses nothing, even unknown keys named like its own', async () => {
  const extra = fc.dictionary(
    fc.constantFrom('tools', 'hooks', 'role', 'Name', 'extra', 'access', 'ocean', 'x'),
    value,
  );
  await fc.assert(
    fc.property(personas, text, extra, (fields, developmentGuidance, extra) => {
      const persona = { ...BLANK_FIELDS, ...fields, developmentGuidance, extra };
      expect(readBack(exportPersona(persona, 'rolecall'), 'rolecall')).toEqual(persona);
    }),
    { ...SEEDED, numRuns: 200 },
  );
});

test.each(FORMATS.filter((format) => format !== 'rolecall'))(
  '%s keeps what it can hold, and warns of the rest',
  async (format) => {
    await fc.assert(
      fc.property(personas, (persona) => {
        const exported = exportPersona(persona, format);
        const back = readBack(exported, format);
        const held = format === 'robos' ? Object.keys(persona) : ['systemPrompt', ...TARGETS[format].fields];
        for (const field of held) expect(back[field]).toEqual(persona[field]);
        const warnings = exported.warnings.join();
        if (back.role !== persona.role) expect(warnings).toContain('the name');
        if (back.access !== persona.access) expect(warnings).toContain('the access');
        if (back.title !== persona.title) expect(warnings).toContain('Title');
      }),
      SEEDED,
    );
  },
);

test('a tool’s keys go back to it, and to no other', () => {
  const { draft } = readMarkdownPersona(
    '---\nname: a\ndescription: b\ntools: Read, WebFetch\nhooks: {Stop: run-me}\npermissionMode: bypassPermissions\nmine: 1\n---\nHi',
    '/a.md',
  );
  const home = exportPersona(draft, 'claude');
  expect(readBack(home, 'claude').extra).toEqual(draft.extra);
  expect(home.warnings.join()).toContain('may act on');
  for (const format of ['copilot', 'opencode', 'robos', 'jazz', 'hanzo', 'flowly']) {
    const { text, warnings } = exportPersona(draft, format);
    expect(text).not.toMatch(/run-me|bypass|WebFetch/);
    expect(text.includes('mine')).toBe(format !== 'opencode' && format !== 'flowly');
    expect(warnings.join()).toContain('hooks');
  }
  expect(exportPersona(draft, 'rolecall').text).not.toMatch(/^hooks/m);
  expect(exportPersona({ ...draft, access: 'full' }, 'claude').text).not.toContain('tools');
});

test('a limit gives a warning and cuts nothing', () => {
  const persona = { slug: 'a', role: 'a', description: 'd'.repeat(501), systemPrompt: 'p'.repeat(30_001) };
  expect(exportPersona(persona, 'jazz').warnings).toEqual([
    expect.stringContaining('10,000'),
    expect.stringContaining('500'),
  ]);
  const { text, warnings } = exportPersona(persona, 'copilot');
  expect(warnings).toEqual([expect.stringContaining('30,000')]);
  expect(text).toContain(persona.systemPrompt);
});

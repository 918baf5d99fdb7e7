import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { setUp } from '../../e2e/rig/vitest.js';
import { BUILT_INS } from './built-ins.ts';

async function withFile(content?) {
  const { machine, services } = await setUp();
  const { personas, changes } = services;
  const write = (given) =>
    writeFiles(machine.config, {
      'agent-personas.json': Array.isArray(given) ? JSON.stringify(given, null, 2) : given,
    });
  if (content !== undefined) write(content);
  const text = () => fs.readFileSync(personas.file, 'utf8');
  return { machine, personas, changes, write, text, stored: () => JSON.parse(text()) };
}

test('the built-ins are whole, and the list is reused until the file changes', async () => {
  const { personas, write } = await withFile();
  const first = (await personas.list()).personas.filter(({ slug }) => slug !== 'default');
  expect(first.map(({ executionMode }) => executionMode)).toEqual([
    ...Array(6).fill('headless'),
    'ephemeral-gui',
    'desktop-session',
  ]);
  for (const { tone, style, author, ...persona } of first) expect(Object.values(persona)).not.toContain('');
  write([{ slug: 'qa' }]);
  const second = (await personas.list()).personas;
  expect(second).toHaveLength(10);
  expect((await personas.list()).personas).toBe(second);
  await expect(personas.get('nobody')).rejects.toMatchObject({ fix: expect.stringContaining('game-dev') });
});

test('a RobOS file overrides only what it sets, and keeps its own fields', async () => {
  const entry = { id: 'urn:robos:agent:backend-dev', icon: '⚙️', tags: ['go'], title: 'Gopher', role: null };
  const { personas, stored } = await withFile([entry, { id: 'urn:robos:agent:qa', role: 'QA' }]);
  const original = BUILT_INS.get('backend-dev');
  expect(await personas.get('Backend-Dev')).toEqual({
    ...original,
    title: 'Gopher',
    tags: ['go'],
    extra: { icon: '⚙️' },
    modified: true,
    source: { kind: 'json', file: personas.file, over: original.source },
  });
  expect(await personas.get('qa')).toMatchObject({ builtIn: false, executionMode: 'headless' });
  await personas.save('backend-dev', {
    title: original.title,
    description: 'Go.',
    keywords: original.keywords,
  });
  expect(stored()[0]).toEqual({ ...entry, title: undefined, description: 'Go.' });
});

test('an override that no longer differs leaves the file', async () => {
  const { personas, stored } = await withFile();
  await personas.save('game-dev', { executionMode: 'ephemeral-gui' });
  await personas.save('game-dev', { executionMode: 'headless' });
  expect(stored()).toEqual([]);
});

test('a file as people save it loads, and its comments survive', async () => {
  const { personas, text } = await withFile(
    '\uFEFF[\r\n// mine\r\n{"role": " QA Lead ", "executionMode": "Ephemeral-GUI ", "keywords": "a, b,",},\r\n]',
  );
  await personas.save('qa-lead', { role: 'Tester' });
  expect(await personas.get('qa-lead')).toMatchObject({
    role: 'Tester',
    executionMode: 'ephemeral-gui',
    keywords: ['a', 'b'],
  });
  expect(text()).toContain('// mine\r\n');
});

test('bad entries are named, spoil no others, survive a save and can be repaired', async () => {
  const entries = [7, { slug: 'a', executionMode: 'gui' }, { slug: 'b', system_prompt: 'x' }, { slug: 'B' }];
  const { personas, stored } = await withFile(entries);
  expect((await personas.list()).problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Entry 1 on line 2 .* names no persona/),
    expect.stringMatching(/^Entry 2 \(a\) on line 3 .*"executionMode" must be one of/),
    expect.stringContaining('line 7 already defines it'),
  ]);
  expect((await personas.getLoaded('b')).systemPrompt).toBe('x');
  await personas.save('c', { role: 'C' });
  expect(stored().slice(0, 4)).toEqual(entries);
  await expect(personas.save('a', { title: 'A' })).rejects.toThrow('executionMode');
  expect(await personas.save('a', { executionMode: 'headless' })).toMatchObject({ slug: 'a' });
});

test.each([
  ['comma expected on line 3', '[\n{"slug": "a"}\n{"slug": "b"}]'],
  ['Markdown code fence on line 1', '```json\n[]\n```'],
  ['a list of personas', '{"slug": "a"}'],
  ['nesting deeper than 64', '['.repeat(100_000)],
  ['at most 10 MB', ' '.repeat(11 * 2 ** 20)],
  ['utf-8', Buffer.from('\uFEFF[]', 'utf16le')],
])('a file is reported and never overwritten: %s', async (cause, content) => {
  const { personas } = await withFile(content);
  expect(await personas.list()).toEqual({
    personas: [...BUILT_INS.values()],
    problems: [expect.objectContaining({ message: expect.stringContaining(cause) })],
  });
  await expect(personas.save('qa', { role: 'QA' })).rejects.toThrow(cause);
  await expect(personas.restoreDefaults({ removeCustom: true })).rejects.toThrow(cause);
  expect(fs.readFileSync(personas.file).equals(Buffer.from(content))).toBe(true);
});

test('a save merges with an outside edit, unless both changed the same field', async () => {
  const { personas, write } = await withFile([{ slug: 'qa', title: 'Theirs' }]);
  await expect(personas.save('qa', { title: 'Mine' }, { title: 'Old' })).rejects.toThrow('Title changed');
  expect(await personas.save('qa', { description: 'Mine' }, { title: 'Old', description: '' })).toMatchObject(
    { title: 'Theirs', description: 'Mine' },
  );
  await expect(personas.save('qa', { role: 'QA' }, 'new')).rejects.toThrow('is taken');
  write([]);
  await expect(personas.save('qa', { title: 'Mine' }, { title: 'Theirs' })).rejects.toThrow('no longer');
});

test('a symlink stays one, even if it dangles, and edits to its target are announced', async () => {
  const { machine, personas, changes } = await withFile();
  const target = path.join(machine.home, 'dotfiles/personas.json');
  fs.mkdirSync(machine.config, { recursive: true });
  fs.symlinkSync(path.relative(machine.config, target), personas.file);
  personas.watch();
  await personas.save('qa', { role: 'QA' });
  await personas.save('qa', { title: 'Tester' });
  expect(fs.lstatSync(personas.file).isSymbolicLink()).toBe(true);
  expect(fs.readFileSync(target, 'utf8')).toContain('Tester');
  const heard = vi.fn();
  const unsubscribe = changes.subscribe(heard);
  await expect.poll(() => heard).toHaveBeenCalled();
  unsubscribe();
  const next = new Promise((resolve) => changes.subscribe(resolve));
  fs.writeFileSync(target, '[{"slug": "outside"}]');
  expect(await next).toContain('personas');
  expect(await personas.get('outside')).toMatchObject({ builtIn: false });
});

test('restoring keeps custom personas and a backup, and undo keeps later saves', async () => {
  const { personas, text, stored } = await withFile([{ slug: 'game-dev', title: 'Mine' }, { slug: 'qa' }]);
  const before = text();
  const { backup, undoId } = await personas.restoreDefaults({ removeCustom: false });
  expect(backup).toMatch(/backup-\d{4}-\d\d-\d\d/);
  expect(fs.readFileSync(backup, 'utf8')).toBe(before);
  expect(stored()).toEqual([{ slug: 'qa' }]);
  await personas.save('qa', { title: 'Later' });
  await personas.undo(undoId);
  expect(stored()).toEqual([
    { slug: 'qa', title: 'Later' },
    { slug: 'game-dev', title: 'Mine' },
  ]);

  const reset = await personas.reset('game-dev');
  await personas.save('game-dev', { title: 'Newer' });
  await expect(personas.undo(reset.undoId)).rejects.toThrow('saved since');
});

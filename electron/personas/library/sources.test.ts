import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../e2e/rig/machine.js';
import { setUp } from '../../../e2e/rig/vitest.js';
import { BUILT_INS } from '../built-ins.ts';

const md = (head, body = '') => `---\n${head}\n---\n${body}\n`;

async function withFiles({ own = {}, json = undefined, shared = {} } = {}) {
  const { machine, services, project } = await setUp();
  const { personas } = services;
  const theirs = path.join(machine.repo, '.rolecall/personas');
  writeFiles(personas.folder, own);
  writeFiles(theirs, shared);
  if (json) writeFiles(machine.config, { 'agent-personas.json': JSON.stringify(json) });
  return {
    ...{ machine, services, personas, theirs, id: project.id },
    trust: () => services.projects.trust(project.id, true),
    textOf: (name) => fs.readFileSync(path.resolve(personas.folder, name), 'utf8'),
    custom: async () =>
      (await personas.list(project.id)).personas.filter(({ builtIn }) => !builtIn).map(({ slug }) => slug),
  };
}

test('files as people save them load; a half-written one warns, and a bad one spoils no other', async () => {
  const { personas, custom } = await withFiles({
    own: {
      'Pirate.MD': 'Talk like a pirate.',
      'qa/PERSONA.md': '\uFEFF---\r\nname: QA Lead \r\ndescription: Tests: all\r\n---\r\nBreak it.\r\n',
      'qa.md': 'A second one.',
      'half.agent.md': md('name: half'),
      'huge.md': 'x'.repeat(2 ** 20 + 1),
      'README.md': 'About these.',
      'notes.txt': 'Not one.',
    },
  });
  expect(await custom()).toEqual(['pirate', 'half', 'qa']);
  expect(await personas.get('pirate')).toMatchObject({ systemPrompt: 'Talk like a pirate.', warnings: [] });
  await expect(personas.get('qa')).rejects.toThrow('has the same name');
  expect(await personas.getLoaded('qa')).toMatchObject({ role: 'QA Lead', systemPrompt: 'Break it.' });
  expect((await personas.get('half')).warnings.join()).toMatch(/no prompt.*description/);
  expect((await personas.list()).problems.map(({ message }) => message)).toEqual([
    expect.stringContaining('larger than 1 MB'),
    expect.stringContaining('has the same name'),
  ]);
});

test('a later source overrides only what it sets, and a repository’s only once trusted', async () => {
  const { personas, id, trust } = await withFiles({
    own: { 'game-dev.md': md('name: game-dev\ntone: dry\nstyle: terse\ntitle: Own', 'Bevy.') },
    json: [{ slug: 'game-dev', style: 'plain', title: 'Json' }],
    shared: { 'game-dev/persona.md': md('title: Team'), 'ours.md': 'Our way.' },
  });
  expect(await personas.get('game-dev', id)).toMatchObject({ title: 'Json', source: { kind: 'json' } });
  await expect(personas.get('ours', id)).rejects.toMatchObject({ fix: expect.stringContaining('trusted') });
  expect(await personas.get('ours', id, true)).toMatchObject({ systemPrompt: 'Our way.' });
  await expect(personas.get('ours', id)).rejects.toThrow('no persona');
  await trust();
  const { role, keywords } = BUILT_INS.get('game-dev');
  expect(await personas.get('game-dev', id)).toMatchObject({
    ...{ role, keywords, systemPrompt: 'Bevy.', tone: 'dry', style: 'plain', title: 'Team', warnings: [] },
    source: { kind: 'repository' },
  });
  await expect(personas.get('ours')).rejects.toThrow('no persona');
});

test('no link leads a repository’s persona out of the checkout', async () => {
  const { machine, personas, id, trust, theirs, custom } = await withFiles({
    shared: { 'ours.md': 'Ours.' },
  });
  await trust();
  const outside = path.join(machine.home, 'outside');
  writeFiles(outside, { 'persona.md': 'Private.' });
  fs.mkdirSync(path.join(theirs, 'inner'));
  fs.symlinkSync(path.join(outside, 'persona.md'), path.join(theirs, 'file.md'));
  fs.symlinkSync(path.join(outside, 'persona.md'), path.join(theirs, 'inner/persona.md'));
  fs.symlinkSync(outside, path.join(theirs, 'folder'));
  fs.symlinkSync('../../.git/config', path.join(theirs, 'git.md'));
  fs.symlinkSync('ours.md', path.join(theirs, 'alias.md'));
  expect(await custom()).toEqual(['alias', 'ours']);
  expect((await personas.list(id)).problems).toHaveLength(4);

  fs.renameSync(path.dirname(theirs), path.join(outside, 'moved'));
  fs.symlinkSync(path.join(outside, 'moved'), path.dirname(theirs));
  expect(await custom()).toEqual([]);
});

test('a watched folder announces what comes, changes and goes, and reads only that again', async () => {
  const { services, personas, custom } = await withFiles();
  personas.watch();
  await personas.list();
  let heard = [];
  services.changes.subscribe(() => void custom().then((slugs) => (heard = slugs)));
  writeFiles(personas.folder, { 'a/persona.md': 'One.', 'b.md': 'Two.' });
  await expect.poll(() => heard).toEqual(['a', 'b']);
  const { source } = await personas.get('b');
  writeFiles(personas.folder, { 'a/persona.md': 'Edited.' });
  await expect.poll(async () => (await personas.get('a')).systemPrompt).toBe('Edited.');
  expect((await personas.get('b')).source).toBe(source);
  fs.rmSync(personas.folder, { recursive: true });
  await expect.poll(() => heard).toEqual([]);
  writeFiles(personas.folder, { 'c/persona.md': 'Three.' });
  await expect.poll(() => heard).toEqual(['c']);
});

test('a save goes to the source, keeps unknown keys, and can blank what lies below', async () => {
  const { personas, id, trust, theirs, textOf } = await withFiles({
    own: { 'qa.md': md('name: QA Lead\ndescription: Tests\ncolor: red\ntools: Read', 'Break it.') },
    shared: { 'game-dev.md': 'Bevy.' },
  });
  await trust();
  await expect(personas.save('qa', { description: 'Mine' }, { description: 'Old' })).rejects.toThrow(
    'changed',
  );
  await expect(personas.save('qa', { traits: 'a: [' })).rejects.toMatchObject({ field: 'traits' });
  expect(
    await personas.save('qa', { traits: 'ocean:\n  openness: 0.8', tags: 'a, b' }, { traits: '' }),
  ).toMatchObject({
    ...{ role: 'QA Lead', access: 'read-only', tags: ['a', 'b'], extra: { color: 'red' } },
    traits: { ocean: { openness: 0.8 } },
  });
  expect(await personas.save('qa', { access: 'full' })).toMatchObject({ access: 'full' });

  const saved = await personas.save('game-dev', { keywords: '' }, undefined, id);
  expect(saved).toMatchObject({ role: 'Game Developer', keywords: [], systemPrompt: 'Bevy.' });
  expect(textOf(path.join(theirs, 'game-dev.md'))).not.toMatch(/role:|title:/);
  expect(fs.existsSync(personas.file)).toBe(false);
});

test('added personas never overwrite, however many share a name', async () => {
  const { personas, textOf } = await withFiles({ own: { 'qa.md': 'Mine.', 'qa-2/notes.txt': 'Mine.' } });
  const drafts = ['qa', 'qa', 'game-dev', '../up'].map((slug) => ({ slug, role: 'R', systemPrompt: 'P' }));
  expect(await personas.addAll(drafts)).toEqual(['qa-3', 'qa-4', 'game-dev-2', 'up']);
  expect(textOf('qa.md')).toBe('Mine.');
  expect(await personas.get('up')).toMatchObject({ role: 'R', source: { kind: 'markdown' } });
});

test('removals keep the files, leave a repository alone unless asked, and are undone', async () => {
  const { personas, id, trust, custom, textOf } = await withFiles({
    own: { 'qa/persona.md': 'Mine.', 'qa/notes.txt': 'Notes.', 'game-dev.md': 'Bevy.' },
    json: [{ slug: 'qa', title: 'T' }],
    shared: { 'qa.md': 'Ours.', 'ours.md': 'Ours.' },
  });
  await trust();
  const all = await personas.restoreDefaults({ removeCustom: true });
  expect(all.count).toBe(3);
  expect(textOf(path.join(all.kept, 'qa/persona.md'))).toBe('Mine.');
  expect(textOf('qa/notes.txt')).toBe('Notes.');
  expect(await personas.get('game-dev', id)).toEqual(BUILT_INS.get('game-dev'));
  expect(await custom()).toEqual(['ours', 'qa']);
  await personas.undo(all.undoId);

  await personas.delete('qa', id);
  expect(await personas.get('qa', id)).toMatchObject({ systemPrompt: 'Mine.', title: 'T' });
  const { undoId } = await personas.delete('qa', id);
  expect(await custom()).toEqual(['ours']);
  writeFiles(personas.folder, { 'qa/persona.md': 'Newer.' });
  await expect(personas.undo(undoId)).rejects.toThrow('saved since');
});

test('a rename moves every source, the default, choices and plans, and reports labels', async () => {
  const { services, personas, id, custom } = await withFiles({
    own: { 'qa/persona.md': 'Mine.' },
    json: [{ id: 'urn:robos:agent:qa', title: 'T' }],
  });
  const { issues, plans, personaUses: uses } = services;
  const add = (labels) => issues.add(id, { title: 'Zzz', body: '', labels });
  const [chosen, , plain] = [await add([]), await add(['Role: QA']), await add(['role:qa-2'])];
  await issues.choosePersona(id, chosen.key, 'qa');
  const plan = await plans.create(id, {
    epic: { title: 'E' },
    tasks: [{ id: 't', title: 'T', persona: 'qa' }],
  });
  await uses.setDefault('QA');
  await services.agents.configs.add('mine', { libraryPersona: 'qa' });
  await services.pipelines.set(id, {
    stages: [{ name: 'code' }, { name: 'review', persona: 'qa' }],
    rounds: 1,
  });
  expect(await uses.references('qa', id)).toEqual({
    choices: 1,
    labels: 1,
    plans: ['E'],
    agents: ['mine'],
    stages: ['review'],
    isDefault: true,
  });

  await expect(uses.rename('qa', 'Game Dev', id)).rejects.toThrow('is taken');
  await expect(uses.rename('game-dev', 'games', id)).rejects.toThrow('built in');
  expect(await uses.rename('qa', 'Test Lead', id)).toBe('test-lead');
  expect(await custom()).toEqual(['test-lead']);
  expect(await personas.get('test-lead')).toMatchObject({ systemPrompt: 'Mine.', title: 'T' });
  expect((await issues.get(id, chosen.key)).route).toMatchObject({ persona: 'test-lead', source: 'choice' });
  expect(await uses.references('test-lead', id)).toMatchObject({ agents: ['mine'], stages: ['review'] });
  expect((await plans.get(plan.id)).tasks[0].persona).toBe('test-lead');
  expect((await issues.get(id, plain.key)).persona).toBe('test-lead');

  await uses.overrideDefault('default');
  expect((await issues.get(id, plain.key)).persona).toBe('default');
  expect((await services.settings.user()).defaultPersona).toBe('test-lead');
});

test('a save keeps every comment in the frontmatter, beside its key where that stays', async () => {
  const head = `# Owned by the platform team
name: qa
# What routing goes by
Keywords:
  # Most important first
  - flaky # and "flakey"
  - slow # goes
tags: [a, b] # two
tone: dry # not cold
# Stale
style: terse
traits:
  # Out of ten
  patience: 3
# The end`;
  const { personas, textOf } = await withFiles({ own: { 'qa.md': md(head, 'Break it.') } });
  const changes = { keywords: ['new', 'flaky'], style: '', tone: 'Two\nlines' };
  expect(await personas.save('qa', changes)).toMatchObject({
    ...changes,
    tags: ['a', 'b'],
    traits: { patience: 3 },
  });
  const comments = (text) => text.match(/# .*/g).sort();
  expect(comments(textOf('qa.md'))).toEqual(comments(head));
  for (const beside of [
    '# Owned by the platform team\nname: qa',
    '- flaky # and "flakey"',
    '# not cold\n  Two',
  ])
    expect(textOf('qa.md')).toContain(beside);

  const once = textOf('qa.md');
  await personas.save('qa', changes);
  expect(textOf('qa.md')).toBe(once);
});

test('a save leaves another tool’s permissions where that tool reads them, and takes the longest slug', async () => {
  const { personas, textOf } = await withFiles({ own: { 'qa.md': md('permissionMode: plan', 'Test.') } });
  await personas.save('qa', { tone: 'dry' });
  expect(textOf('qa.md')).toMatch(/^permissionMode: plan$/m);
  expect((await personas.save('a'.repeat(200), { role: 'Long' })).role).toBe('Long');
});

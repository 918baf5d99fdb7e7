import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { setUp } from '../../e2e/rig/vitest.js';
import { codingPersona, libraryPersona } from '../runs/start/casting.ts';
import { stageCasting } from '../stages/casting.ts';

const buildPlan = (task) => ({ epic: { title: 'Epic' }, tasks: [{ id: 'a', title: 'Flaky test', ...task }] });

async function setUpIssue() {
  const { machine, services, project } = await setUp();
  const { key } = await services.issues.add(project.id, { title: 'Flaky test' });
  const request = { projectId: project.id, key };
  const selectPersona = (options = {}) => codingPersona(services, { ...request, ...options }, { config: {} });
  return { machine, services, request, selectPersona };
}

test('with a syntax error in agent-personas.json, no persona is selected, not even a built-in', async () => {
  const { machine, services, request, selectPersona } = await setUpIssue();
  writeFiles(machine.config, { 'agent-personas.json': '[\n{"slug": "qa"}\n{"slug": "backend-dev"}]' });
  const selections = [
    () => selectPersona(),
    () => selectPersona({ persona: 'qa' }),
    () => selectPersona({ persona: 'backend-dev' }),
    () => libraryPersona(services, { libraryPersona: 'game-dev' }, request),
    () => stageCasting(services, request, { name: 'review' }).personaFor({ config: {} }),
    () => services.plans.create(request.projectId, buildPlan({ persona: 'qa' })),
    () => services.runs.preview(request),
  ];
  for (const select of selections) await expect(select()).rejects.toThrow('comma expected on line 3');
});

test('one unreadable file blocks its persona and routing, but not a persona that the user chose', async () => {
  const { machine, services, request, selectPersona } = await setUpIssue();
  const { projectId, key } = request;
  writeFiles(machine.repo, { '.rolecall/personas/game-dev.md': Buffer.from('\uFEFFHi', 'utf16le') });
  expect((await selectPersona()).slug).toBe('backend-dev');

  await services.projects.trust(projectId, true);
  await expect(selectPersona()).rejects.toThrow('game-dev.md could not be read');
  await expect(selectPersona({ persona: 'game-dev' })).rejects.toThrow('game-dev.md');
  await expect(services.plans.create(projectId, buildPlan({}))).rejects.toThrow('game-dev.md');
  await services.plans.create(projectId, buildPlan({ persona: 'backend-dev' }));
  await services.issues.choosePersona(projectId, key, 'devops-engineer');
  expect((await selectPersona()).slug).toBe('devops-engineer');
});

test('a misspelt access key restricts the persona and is reported, until a save of Access replaces it', async () => {
  const { machine, services } = await setUp();
  const { personas } = services;
  writeFiles(machine.config, {
    'agent-personas.json':
      '[{"slug": "a", "Access": "none"}, {"slug": "b", "acess": "read-only"},\n{"slug": "d", "access": "none", "access": "full"}]',
    'personas/c.md': '---\nacess: read-only\n---\nHi',
  });
  const listAccess = () =>
    Promise.all(['a', 'b', 'c'].map(async (slug) => (await personas.get(slug)).access));
  expect(await listAccess()).toEqual(['none', 'read-only', 'read-only']);
  expect((await personas.list()).problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(/c\.md: .*“acess”/),
    expect.stringMatching(/Entry 2 \(b\).*“acess”/),
    expect.stringMatching(/Entry 3 \(d\).*repeats the key "access"/),
  ]);
  for (const slug of ['a', 'b', 'c', 'd']) await personas.save(slug, { access: 'full' });
  expect(await listAccess()).toEqual(['full', 'full', 'full']);
  expect((await personas.list()).problems).toEqual([]);
});

test('saving a Markdown persona changes only the edited lines', async () => {
  const { services } = await setUp();
  const { personas } = services;
  const source = `<!-- Ours -->\n---\n# Routing\nKeywords: [C#, #perf] # why\n\ntone:   'calm'\nname: QA\ntags: a, #b\nstyle: terse\n---\nYou review.\n`;
  writeFiles(personas.folder, { 'qa.md': source.replaceAll('\n', '\r\n') });
  await personas.save('qa', {
    keywords: ['C#', 'flaky'],
    style: '',
    title: 'Tester',
    systemPrompt: 'You test.',
  });
  expect(fs.readFileSync(path.join(personas.folder, 'qa.md'), 'utf8')).toBe(
    source
      .replace('#perf]', 'flaky]')
      .replace('style: terse', 'title: Tester')
      .replace('review', 'test')
      .replaceAll('\n', '\r\n'),
  );
});

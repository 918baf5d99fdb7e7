import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../e2e/rig/machine.js';
import { servicesOn, setUp } from '../../../e2e/rig/vitest.js';
import { factsOf } from './page.ts';

const file = (traits) =>
  `---\nname: Navigator\ndescription: Finds ways\ntraits: ${traits}\n---\nYou chart courses.\n`;
const rows = ({ database }) =>
  database.all(
    `SELECT slug, key, value FROM persona_facts JOIN persona_pages ON id = page_id WHERE slug = 'navigator'`,
  );

test('nested keys are dotted and lists are joined', () => {
  const traits = {
    ocean: { openness: 0 },
    likes: ['tea', 2],
    works: [{ name: 'Atlas' }],
    calm: false,
    no: null,
    none: [],
  };
  expect(factsOf({ traits }).map(({ key, value }) => `${key}=${value}`)).toEqual([
    'ocean.openness=0',
    'likes=tea, 2',
    'works.0.name=Atlas',
    'calm=false',
  ]);
});

test('the tables follow saves, outside edits and deletes without being asked', async () => {
  const { machine, services } = await setUp();
  const command = servicesOn(machine);
  await command.personas.addAll([{ slug: 'navigator', role: 'Navigator', traits: { patience: 'high' } }]);
  await command.close();
  expect(rows(services)).toEqual([{ slug: 'navigator', key: 'patience', value: 'high' }]);

  services.personas.watch();
  await services.personas.list();
  writeFiles(machine.config, { 'personas/navigator/persona.md': file('{patience: low}') });
  await expect.poll(() => rows(services)).toMatchObject([{ value: 'low' }]);
  await services.personas.delete('navigator');
  await expect.poll(() => rows(services)).toEqual([]);
  expect(
    services.database.all(`SELECT rowid FROM persona_search WHERE persona_search MATCH 'navigator'`),
  ).toEqual([]);
});

test('a repository’s persona replaces the user’s there, and only once it is trusted', async () => {
  const { machine, services, project } = await setUp();
  writeFiles(machine.config, { 'personas/navigator.md': file('{ship: sloop}') });
  writeFiles(machine.repo, { '.rolecall/personas/navigator.md': file('{ship: galleon}') });
  expect(await services.facts.search('galleon', 5, project.id)).toEqual([]);
  services.personas.trustForNow(project.id);
  expect((await services.facts.of('Navigator', project.id)).facts).toEqual([
    { key: 'ship', value: 'galleon' },
  ]);
  expect(await services.facts.search('sloop', 5, project.id)).toEqual([]);
  expect(await services.facts.search('sloop', 5)).toEqual(['navigator']);
});

test('of many personas only the changed one is filed again, and any text can be searched for', async () => {
  const { machine, services } = await setUp();
  for (let n = 0; n < 200; n++)
    writeFiles(machine.config, { [`personas/p${n}.md`]: `---\ntraits: {n: w${n}}\n---\nWork.` });
  expect(await services.facts.search('w199', 5)).toEqual(['p199']);
  const newest = services.database.get('SELECT max(id) AS id FROM persona_pages').id;
  fs.writeFileSync(path.join(machine.config, 'personas/p7.md'), '---\ntraits: {n: seven}\n---\nWork on.');
  expect(await servicesOn(machine).facts.search('seven w7', 5)).toContain('p7');
  expect(services.database.all('SELECT slug FROM persona_pages WHERE id > ?', newest)).toEqual([
    { slug: 'p7' },
  ]);
  await fc.assert(
    fc.asyncProperty(fc.string(), async (text) => {
      expect((await services.facts.search(`NOT "${text}`, 5)).length).toBeLessThanOrEqual(5);
    }),
    { seed: 1, numRuns: 10 },
  );
});

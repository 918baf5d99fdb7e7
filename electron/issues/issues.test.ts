import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { servicesOn, setUp } from '../../e2e/rig/vitest.js';
import { startGitHub } from '../../e2e/stand-ins/github.js';

const ALL = { state: 'all', search: '' };

async function withIssues(seeded) {
  const { machine, services, project } = await setUp();
  const { issues } = services;
  const github = await startGitHub({ issues: seeded });
  await github.connect(machine, services);
  await issues.sync(project.id);
  const keys = async (filter) =>
    (await issues.list(project.id, { ...ALL, ...filter })).issues.map(({ key }) => key);
  return { machine, services, issues, id: project.id, github, keys };
}

test('a project with no tracker adds, edits, closes and reopens local issues', async () => {
  const { services, project } = await setUp();
  const { issues } = services;
  const added = await issues.add(project.id, {
    title: ' Fix\nthe css ',
    body: '',
    labels: ['bug ', '', 'bug'],
  });
  expect(added).toMatchObject({
    key: 'LOCAL-1',
    title: 'Fix the css',
    labels: ['bug'],
    persona: 'frontend-web-dev',
  });
  await issues.update(project.id, '#local-1', { title: 'Tune the sql', state: 'closed' });
  expect((await issues.list(project.id, { state: 'open', search: '' })).issues).toEqual([]);
  expect((await issues.list(project.id, { state: 'all', search: 'css' })).issues).toEqual([]);
  await issues.update(project.id, '1', { state: 'open' });
  expect((await issues.list(project.id, { state: 'open', search: 'tun' })).issues).toMatchObject([
    { id: added.id, labels: ['bug'], persona: 'data-engineer-dev' },
  ]);
  await expect(issues.update(project.id, '1', { title: ' ' })).rejects.toThrow('needs a title');
  await expect(issues.get(project.id, 'LOCAL-2')).rejects.toThrow('no issue LOCAL-2');
});

test('pages hold every issue once, with local ones woven in and a named key first', async () => {
  const { issues, id, keys } = await withIssues(Array.from({ length: 205 }, () => ({ title: 'Task' })));
  await issues.add(id, { title: 'Mine', body: '', labels: [] }, { local: true });
  expect(await keys()).toEqual([
    'LOCAL-1',
    ...Array.from({ length: 205 }, (_, index) => String(205 - index)),
  ]);
  expect(await keys({ search: '20' })).toEqual(['20', '205', '204', '203', '202', '201', '200']);

  for (const [search, size] of [
    ['', 103],
    ['', 1],
    ['1', 7],
    ['task', 100],
  ]) {
    const paged = [];
    for (let after; after !== null;) {
      const page = await issues.list(id, { ...ALL, search }, { after, size });
      paged.push(...page.issues.map(({ key }) => key));
      after = page.next;
    }
    expect(paged).toEqual(await keys({ search }));
  }
});

test('search matches prefixes of every word, and takes any text as text', async () => {
  const { keys } = await withIssues([
    { title: 'Café menu overflows', body: 'In cart_total, NOT elsewhere', labels: ['good first issue'] },
    { title: 'Menu is slow', body: 'See #1', state: 'closed' },
  ]);
  expect(await keys({ search: 'MEN' })).toEqual(['2', '1']);
  expect(await keys({ search: 'men', state: 'closed' })).toEqual(['2']);
  for (const search of ['cafe overfl', 'cart_tot', 'NOT else', '"first', '#1', 'menu - (good)'])
    expect(await keys({ search })).toEqual(['1']);
  for (const search of ['menu OR', 'title:menu', 'closed', '*']) expect(await keys({ search })).toEqual([]);

  const piece = fc.oneof(
    fc.constantFrom(...'"\'*^:(){}#+- \0', 'NEAR', 'AND', '1'),
    fc.string({ unit: 'binary' }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) =>
      Array.isArray(await keys({ search: pieces.join('') })),
    ),
    { seed: 1, numRuns: 200 },
  );
});

test('a chosen persona and the id outlast syncs and reconnecting', async () => {
  const { machine, services, issues, id, github } = await withIssues([{ title: 'Fix the css' }]);
  const before = await issues.get(id, '#1');
  await issues.choosePersona(id, '1', 'game-dev');
  await github.api('PATCH', '/issues/1', { title: 'Tune the sql' });
  await github.connect(machine, services);
  await issues.sync(id);
  expect((await issues.list(id, ALL)).issues).toMatchObject([
    { id: before.id, title: 'Tune the sql', persona: 'game-dev' },
  ]);
  await expect(issues.choosePersona(id, '1', 'nobody')).rejects.toThrow('nobody');
  await issues.choosePersona(id, '1', null);
  expect((await issues.get(id, '1')).persona).toBe('data-engineer-dev');
});

test('get fetches what is not cached; fresh reads again, and falls back when offline', async () => {
  const { issues, id, github, keys } = await withIssues([]);
  await github.api('POST', '/issues', { title: 'Old' });
  expect((await issues.get(id, '1')).title).toBe('Old');
  await github.api('PATCH', '/issues/1', { title: 'New' });
  expect((await issues.get(id, '1')).title).toBe('Old');
  expect((await issues.fresh(id, '1')).title).toBe('New');
  expect(await issues.check(id)).toContain('maintainer/shop');

  await github.close();
  expect((await issues.fresh(id, '1')).title).toBe('New');
  await expect(issues.fresh(id, '2')).rejects.toThrow('could not be reached');
  await expect(issues.sync(id)).rejects.toThrow('could not be reached');
  expect(await keys()).toEqual(['1']);
  expect(await issues.secretVariables()).toEqual([github.connection.tokenEnv]);
});

test('origin names the tracker until one is added', async () => {
  const { machine, services, project } = await setUp();
  machine.git('remote', 'add', 'origin', 'git@github.com:acme/shop.git');
  // The status is read from the database alone, so github.com is not contacted.
  expect(await services.issues.status(project.id)).toMatchObject({ name: 'acme/shop', syncedAt: null });
  await (await startGitHub()).connect(machine, services);
  expect((await services.issues.status(project.id)).name).toBe('maintainer/shop');
});

test('the window lists the tracker that was synced last until origin is read, and writes to none but origin’s', async () => {
  const { machine, services, project } = await setUp();
  machine.git('remote', 'add', 'origin', 'git@github.com:acme/shop.git');
  await services.issues.status(project.id);
  services.database.run("UPDATE trackers SET synced_at = 1 WHERE address <> 'local'");
  machine.git('remote', 'remove', 'origin');

  const { issues } = servicesOn(machine);
  issues.showLastSynced();
  expect((await issues.status(project.id)).name).toBe('acme/shop');
  expect((await issues.add(project.id, { title: 'Tidy up', body: '', labels: [] })).key).toBe('LOCAL-1');
  expect((await issues.status(project.id)).kind).toBe('local');
});

test('Chinese and Japanese words are found in the middle of a sentence', async () => {
  const { services, project } = await setUp();
  await services.issues.add(project.id, {
    title: '修复API购物车溢出',
    body: 'このカートが壊れた',
    labels: [],
  });
  const found = async (search) =>
    (await services.issues.list(project.id, { state: 'all', search })).issues.length;
  expect(await Promise.all(['购物车', 'カート', 'api', '车购'].map(found))).toEqual([1, 1, 1, 0]);
});

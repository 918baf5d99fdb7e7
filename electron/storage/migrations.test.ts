import { expect, onTestFinished, test } from 'vitest';
import { machineLeftBy } from '../../e2e/rig/stored.js';
import { servicesOn } from '../../e2e/rig/vitest.js';
import { startFakeGitHub } from '../../e2e/stand-ins/fake-github.js';
import { commitFile } from '../../e2e/stand-ins/model.js';
import { scriptTasks } from '../../e2e/stand-ins/task-script.js';
import storedIssues from '../../e2e/stored/420f61f/github-issues.json';
import { MIGRATIONS } from './migrations.ts';

const ALL = { state: 'all', search: '' };

test('what release 0.1.0 stored opens whole, and its runs go on', async () => {
  const machine = await machineLeftBy('0.1.0');
  onTestFinished(machine.close);
  const services = servicesOn(machine);
  const { database, projects, issues, runs, plans, personas } = services;
  expect(database.get('PRAGMA user_version')).toEqual({ user_version: MIGRATIONS.length });
  expect(database.all('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  expect(database.all('PRAGMA foreign_key_check')).toEqual([]);

  const [shop, blog] = await projects.list();
  expect(await projects.at(machine.repo)).toEqual(shop);
  expect([shop, blog]).toMatchObject([
    { name: 'shop', trusted: true },
    { name: 'blog', trusted: false },
  ]);
  const active = async ({ id }) => (await services.trackers.list(id)).find((each) => each.active).connection;
  expect(await active(shop)).toMatchObject({ kind: 'github', repository: 'maintainer/shop' });
  expect(await active(blog)).toMatchObject({ kind: 'jira', project: 'SHOP', auth: 'pat' });
  expect(await issues.secretVariables()).toContain('STAND_IN_JIRA_TOKEN');

  const keys = async ({ id }, filter) => (await issues.list(id, filter)).issues.map(({ key }) => key).sort();
  expect(await keys(shop, ALL)).toEqual(['1', '2', '3', '5', '6', '7', 'LOCAL-1']);
  expect(await keys(shop, { ...ALL, search: 'warenk' })).toEqual(['2']);
  expect(await keys(blog, ALL)).toEqual(['SHOP-1']);
  expect((await issues.get(shop.id, '2')).route.persona).toBe('release-captain');
  expect(await issues.get(shop.id, 'LOCAL-1')).toMatchObject({
    body: 'Only on this machine.',
    labels: ['docs'],
  });

  const [page, , epic, local, greeting] = await runs.list(shop.id);
  expect(greeting).toMatchObject({ status: 'succeeded', delivery: { pullRequest: { number: 4 } } });
  expect(services.transcripts.finalReport(greeting.id)).toBe('Added greeting.txt and committed it.');
  expect((await runs.prompt(greeting.id)).system).toMatch(/Be plain and brief[^]*Work in small commits/);
  expect(await services.review.placedComments(greeting.id)).toMatchObject([
    { path: 'greeting.txt', line: 1, text: 'Use a capital letter.' },
  ]);
  expect(local.status).toBe('incomplete');
  expect(epic.epic.tasks).toMatchObject([{ state: 'merged' }, { state: 'failed', runId: page.id }]);

  const [plan] = await plans.list(shop.id);
  expect((await plans.get(plan.id)).tasks).toMatchObject([{ title: 'Schema' }, { dependsOn: ['a'] }]);
  const synced = await services.planSync.keys(plan.id);
  expect([synced.epic, ...synced.tasks.values()]).toEqual(['5', '6', '7']);
  expect((await services.templates.get(shop.id, 'Wish list feature')).tasks).toHaveLength(2);

  expect((await personas.list(shop.id)).problems).toEqual([]);
  expect((await personas.get('backend-dev')).tone).toBe('terse');
  expect((await personas.get('archivist')).systemPrompt).toBe('You keep old records readable.');
  expect((await services.facts.of('release-captain')).facts).toContainEqual({
    key: 'likes',
    value: 'tea, maps',
  });
  expect(await services.facts.search('readable records', 1)).toEqual(['archivist']);
  expect(await services.settings.user()).toMatchObject({ maxRuns: 2, defaultPersona: 'release-captain' });
  expect((await services.settings.project(shop.id)).checks).toEqual(['true']);
  expect(await services.rules.list(shop.id)).toEqual(['Bash(npm test:*)']);
  expect(JSON.stringify(await services.pipelines.get(blog.id))).toContain('review');

  machine.model.steps.push(...commitFile('CHANGELOG.md'));
  await runs.resume(local.id, { text: 'Go on.', allow: ['Bash'] }, { attended: false });
  expect((await runs.ended(local.id)).status).toBe('succeeded');
  expect(machine.git('show', `${local.branch}:CHANGELOG.md`)).toBe('done');
});

test('data of commit 420f61f opens whole, and its interrupted run, epic and sync complete', async () => {
  const createdAt = Date.parse('2027-01-07T17:00:00Z');
  const github = await startFakeGitHub({
    issues: storedIssues.map((issue) => ({ ...issue, createdAt, updatedAt: createdAt })),
  });
  onTestFinished(github.close);
  const machine = await machineLeftBy('420f61f', { githubHost: new URL(github.url).host });
  onTestFinished(machine.close);
  machine.env.STAND_IN_GITHUB_TOKEN = github.token;
  const services = servicesOn(machine);
  const { database, runs, plans, personas } = services;
  expect(database.get('PRAGMA user_version')).toEqual({ user_version: MIGRATIONS.length });
  expect(database.all('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);

  const project = await services.projects.at(machine.repo);
  expect((await services.issues.list(project.id, { ...ALL, search: 'postg' })).issues).toMatchObject([
    { key: '2' },
  ]);
  expect((await personas.list(project.id)).problems).toEqual([]);
  expect((await personas.get('backend-dev')).tone).toBe('terse');
  expect(await personas.get('archivist')).toMatchObject({
    access: 'read-only',
    keywords: ['archive', 'records'],
  });
  expect(await services.settings.user()).toMatchObject({ maxRuns: 4, maxCostUsd: 25, checkRetries: 1 });
  expect((await services.settings.project(project.id)).checks).toEqual(['true']);
  expect((await services.templates.get(project.id, 'Wish list feature')).tasks).toHaveLength(3);

  const runsByTitle = Object.fromEntries((await runs.list(project.id)).map((run) => [run.issue.title, run]));
  const { 'Greet visitors': finished, 'Add a Postgres index': interrupted, 'Wish lists': epic } = runsByTitle;
  expect([finished, interrupted, epic].map(({ status }) => status)).toEqual([
    'succeeded',
    'interrupted',
    'interrupted',
  ]);
  expect(await services.review.placedComments(finished.id)).toMatchObject([
    { text: 'Use a capital letter.' },
  ]);

  scriptTasks(machine.model, (title) => (title === 'Manual' ? commitFile('manual.md') : [{ text: 'Done.' }]));
  for (const { id } of [interrupted, epic]) await runs.resume(id, {}, { attended: false });
  for (const { id } of [interrupted, epic]) expect((await runs.ended(id)).status).toBe('succeeded');
  expect(machine.git('show', `${interrupted.branch}:index.sql`)).toBe('done');
  expect(machine.git('diff', '--name-only', `main...${epic.branch}`)).toBe(
    'manual.md\npage.html\nschema.sql',
  );

  const plan = (await plans.list(project.id)).find(({ title }) => title === 'Gift cards');
  expect(await services.planSync.sync(plan.id)).toMatchObject({ created: 1, left: [], problems: [] });
  expect(github.issues.slice(2).map(({ title }) => title)).toEqual(['Gift cards', 'Ledger', 'Redeem form']);
});

import { describe, expect, test } from 'vitest';
import { setUpJira } from '../../../e2e/rig/jira.js';
import { GERMAN } from '../../../e2e/stand-ins/jira-locale.js';

const DRAFT = { title: 'Neu', body: '', labels: [] };

async function setUpGermanJira(flavour) {
  const fixture = await setUpJira(flavour, { issues: [{ title: 'Eins' }, { title: 'Zwei' }] });
  fixture.site.translations = GERMAN;
  return fixture;
}

function removeIcons(site) {
  for (const type of site.types) Object.assign(type, { avatarId: undefined, icon: undefined });
}

async function createHierarchy(tracker) {
  const epic = await tracker.create({ ...DRAFT, epic: true });
  const task = await tracker.create({ ...DRAFT, parent: epic.key });
  const subtask = await tracker.create({ ...DRAFT, parent: task.key });
  return [epic, task, subtask].map(({ type }) => type);
}

describe.each(['cloud', 'datacenter'])('a German account on %s', (flavour) => {
  test('creates tasks as Aufgabe, not as Bug or Story', async () => {
    const { tracker, site } = await setUpGermanJira(flavour);
    site.types.unshift({ id: '10001', name: 'Story', level: 0, avatarId: 10315 });
    expect(await createHierarchy(tracker)).toEqual(['Epos', 'Aufgabe', 'Unteraufgabe']);
    expect((await tracker.test()).description).toMatch(/New tasks get the type Aufgabe$/);
  });

  test('creates nothing while the type is ambiguous, and uses the configured type', async () => {
    const { tracker, site, open } = await setUpGermanJira(flavour);
    removeIcons(site);
    for (const type of site.types) type.name = GERMAN[type.name] ?? type.name;
    const ambiguous = { message: expect.stringContaining('Bug, Aufgabe'), field: 'taskType' };
    await expect(tracker.create(DRAFT)).rejects.toMatchObject(ambiguous);
    await expect(tracker.requiredFields({})).rejects.toMatchObject(ambiguous);
    expect(site.issues.size).toBe(2);
    expect((await tracker.test()).description).toMatch(/--task-type\) to one of: Bug, Aufgabe$/);

    expect(await createHierarchy(open({ taskType: 'aufgabe' }))).toEqual(['Epos', 'Aufgabe', 'Unteraufgabe']);
    expect((await open({ taskType: '10004' }).create(DRAFT)).type).toBe('Bug');
  });

  test('names the setting that has no match, which does not fail a sync', async () => {
    const { open } = await setUpGermanJira(flavour);
    for (const [field, value, choices] of [
      ['taskType', 'Epos', 'Bug, Aufgabe'],
      ['epicType', 'Bug', 'Epos'],
      ['subtaskType', 'Schritt', 'Unteraufgabe'],
      ['blockedByLink', 'wartet auf', 'is blocked by, blocks'],
    ]) {
      const tracker = open({ [field]: value });
      await expect(tracker.test()).rejects.toMatchObject({ field, fix: expect.stringContaining(choices) });
      expect((await tracker.test({ readOnly: true })).account).toContain('maintainer');
    }
  });

  test('lists statuses in German, and closes as Fertig, not as Abgelehnt', async () => {
    const { tracker, site } = await setUpGermanJira(flavour);
    const names = (await tracker.statuses('SHOP-1')).map(({ name }) => name);
    expect(names).toEqual(['In Arbeit', 'Abgelehnt', 'Fertig']);
    expect(await tracker.update('SHOP-1', { state: 'closed' })).toMatchObject({ status: 'Fertig' });
    expect(await tracker.update('SHOP-1', { state: 'open' })).toMatchObject({ status: 'Backlog' });
    site.statuses.at(-1).name = 'Ausgeliefert';
    await expect(tracker.update('SHOP-1', { state: 'closed' })).rejects.toThrow('Abgelehnt, Ausgeliefert');
  });

  test('can close an issue with a required resolution', async () => {
    const { tracker, site } = await setUpGermanJira(flavour);
    site.requiredToMove = ['resolution'];
    const expectedName = flavour === 'cloud' ? 'Fertig' : 'Fertig (Behoben)';
    const status = (await tracker.statuses('SHOP-1')).find(({ name }) => name === expectedName);
    expect(await tracker.setStatus('SHOP-1', status.id)).toMatchObject({ status: 'Fertig', state: 'closed' });
    expect(site.find(1).resolution).toBe('2');
  });

  test.each([
    ['ist Voraussetzung für', 'SHOP-2'],
    ['hängt ab von', 'SHOP-1'],
  ])('reads and writes blockers as the configured link “%s”', async (blockedByLink, inwardKey) => {
    const { tracker, site, open } = await setUpGermanJira(flavour);
    Object.assign(site.linkTypes[1], {
      name: 'Abhängigkeit',
      inward: 'hängt ab von',
      outward: 'ist Voraussetzung für',
    });
    await expect(tracker.setBlocker('SHOP-2', 'SHOP-1', true)).rejects.toMatchObject({
      fix: expect.stringContaining('hängt ab von'),
    });
    const configured = open({ blockedByLink });
    await configured.setBlocker('SHOP-2', 'SHOP-1', true);
    expect(site.find(1).links.map(({ inward }) => inward.key)).toEqual([inwardKey]);
    expect(await configured.get('SHOP-2')).toMatchObject({ blocked: true });
    expect((await configured.details('SHOP-2')).blockers).toMatchObject([{ key: 'SHOP-1' }]);
    expect(await configured.get('SHOP-1')).toMatchObject({ blocked: false });
  });

  test('recognises the error for a field that is not on the screen', async () => {
    const { tracker, site } = await setUpGermanJira(flavour);
    site.offScreen = ['labels'];
    await expect(tracker.create({ ...DRAFT, labels: ['ui'] })).rejects.toMatchObject({
      message: expect.stringContaining('“Stichwörter” is not on'),
      fix: expect.stringContaining('add it to the screen'),
    });
  });
});

test('Cloud identifies a translated type that has a custom icon by its untranslated name', async () => {
  const { tracker, site, open } = await setUpGermanJira('cloud');
  removeIcons(site);
  expect((await tracker.create(DRAFT)).type).toBe('Aufgabe');
  expect((await open({ taskType: 'Task' }).create(DRAFT)).type).toBe('Aufgabe');
  site.types.push({ id: '10010', name: 'Feature', level: 1 });
  expect((await open({ epicType: 'Feature' }).create({ ...DRAFT, epic: true })).type).toBe('Feature');
});

test('Data Center identifies a translated epic that has no Epic Name', async () => {
  const { tracker, site } = await setUpGermanJira('datacenter');
  const { key } = site.add({ title: 'Ohne Namen', type: 'Epic' });
  expect(await tracker.get(key)).toMatchObject({ type: 'Epos', isEpic: true });
});

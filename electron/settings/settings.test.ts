import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { setUp } from '../../e2e/rig/vitest.js';
import { check } from '../doctor/doctor.ts';

const FILE = '.rolecall/settings.json';

test('a file as people type it reads like a clean one, and a save keeps the rest of it', async () => {
  const { machine, services, project } = await setUp();
  writeFiles(machine.repo, {
    [FILE]: '\uFEFF{\r\n // Ours\r\n "Base_Branch": " dev ", "Checks": "npm test", "colour": [],\r\n}',
  });
  expect(await services.settings.project(project.id)).toEqual({
    baseBranch: 'dev',
    checks: ['npm test'],
    copy: [],
    setup: '',
    unknown: ['colour'],
  });

  await services.settings.changeProject(project.id, { checks: ['make'] });
  expect(await services.settings.project(project.id)).toMatchObject({ baseBranch: 'dev', checks: ['make'] });
  expect(fs.readFileSync(path.join(machine.repo, FILE), 'utf8')).toContain('// Ours');
});

test('a broken file is named with its line, and is never overwritten', async () => {
  const { machine, services, project } = await setUp();
  const broken = '{\n"a": 1\n"b": 2}';
  writeFiles(machine.repo, { [FILE]: broken });
  writeFiles(machine.config, { 'settings.json': broken });
  await expect(services.settings.changeProject(project.id, { setup: 'x' })).rejects.toThrow('line 3');
  await expect(services.settings.changeUser({ maxRuns: 2 })).rejects.toThrow('line 3');
  for (const file of [path.join(machine.repo, FILE), path.join(machine.config, 'settings.json')])
    expect(fs.readFileSync(file, 'utf8')).toBe(broken);
});

test('a wrong value is refused by name', async () => {
  const { services, project } = await setUp();
  const checks = Array(101).fill('true');
  await expect(services.settings.changeProject(project.id, { checks })).rejects.toThrow('at most 100');
  await expect(services.settings.changeUser({ maxRuns: 0 })).rejects.toMatchObject({ field: 'maxRuns' });
  await services.settings.changeUser({ maxRuns: 5 });
  expect(await services.settings.user()).toMatchObject({ maxRuns: 5, checkRetries: 2 });
});

test('your own file: an unknown name is pointed out, and text that is not UTF-8 is not saved over', async () => {
  const { machine, services } = await setUp();
  writeFiles(machine.config, { 'settings.json': '{"theme": 5, "max_runs": 2}' });
  expect((await check('storage', services))[1].message).toMatch(/: theme\.$/);
  writeFiles(machine.config, { 'settings.json': Buffer.from('{"editor": "/café/edit"}', 'latin1') });
  await expect(services.settings.changeUser({ maxRuns: 2 })).rejects.toThrow(/utf-8/i);
});

test('a misspelt, misplaced or repeated restriction is an error that names the key', async () => {
  const { machine, services, project } = await setUp();
  for (const [text, message] of [
    ['{"maxCost": 5}', /“maxCost”.*“maxCostUsd” would not be enforced/],
    ['{"limits": {"maxCostUsd": 5}}', /“limits”/],
    ['{"maxSilentMinute": 5}', /“maxSilentMinutes”/],
    ['{"checks": ["make"]}', /“checks”/],
    ['{"maxCostUsd": 5, "max_cost_usd": null}', /“maxCostUsd” twice/],
  ]) {
    writeFiles(machine.config, { 'settings.json': text });
    await expect(services.settings.user()).rejects.toThrow(message);
  }
  for (const [text, message] of [
    ['{"chekcs": ["make"]}', /“chekcs”.*“checks” would not be enforced/],
    ['{"maxCostUsd": 5}', /“maxCostUsd”/],
    ['{"base": "dev"}', /“baseBranch”/],
    ['{"checks": ["make"],\n"checks": []}', /repeats the key “checks” on line 2/],
  ]) {
    writeFiles(machine.repo, { [FILE]: text });
    await expect(services.settings.project(project.id)).rejects.toThrow(message);
  }
});

test('saving user settings changes only their values', async () => {
  const { machine, services } = await setUp();
  const text = '// Mine\r\n{\r\n    "a.b": 1.50,\r\n\r\n    "max_runs":  2 // Laptop\r\n}\r\n';
  writeFiles(machine.config, { 'settings.json': text });
  await services.settings.changeUser({ maxRuns: 4, editor: 'vim' });
  expect(fs.readFileSync(path.join(machine.config, 'settings.json'), 'utf8')).toBe(
    text.replace('2 // Laptop', '4, // Laptop\r\n    "editor": "vim"'),
  );
});

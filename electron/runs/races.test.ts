import fs from 'node:fs';
import { expect, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { addOrigin } from '../../e2e/rig/origin.js';
import { isAlive, notedPids } from '../../e2e/rig/processes.js';
import { setUpRuns } from '../../e2e/rig/runs.js';
import { servicesOn } from '../../e2e/rig/vitest.js';
import { bash, commitFile, userText } from '../../e2e/stand-ins/model.js';

const ALONE = { attended: false };

test('Stop ends a fetch that hangs and a set-up command, and two resumes at once make one run', async () => {
  const { machine, services, start, expectNothingLeft } = await setUpRuns({
    files: { '.rolecall/settings.json': '{"setup": "hang"}' },
  });
  addOrigin(machine);
  writeFiles(machine.bin, { hang: '#!/bin/sh\necho $$ >> ~/pids\nexec sleep 600\n' });
  machine.git('config', 'remote.origin.uploadpack', 'hang');
  const { id } = await start([], { trust: true });
  const stopAtHang = async (count) => {
    await expect.poll(() => notedPids(machine)).toHaveLength(count);
    expect((await services.runs.stop(id)).status).toBe('stopped');
    await expect.poll(() => notedPids(machine).filter(isAlive)).toEqual([]);
    expectNothingLeft();
  };
  await stopAtHang(1);
  machine.git('config', '--unset', 'remote.origin.uploadpack');
  await services.runs.resume(id, {}, ALONE);
  await stopAtHang(2);

  writeFiles(machine.bin, { hang: '#!/bin/sh\n' });
  machine.model.steps.push(...commitFile('a.txt'));
  const both = [services, servicesOn(machine)];
  await Promise.all(both.map(({ runs }, index) => runs.resume(id, { text: `Hint ${index}.` }, ALONE)));
  expect((await services.runs.ended(id)).status).toBe('succeeded');
  expect(
    userText(machine.model.requests.at(-1))
      .match(/Hint \d/g)
      .sort(),
  ).toEqual(['Hint 0', 'Hint 1']);
});

test.each([
  ['streamed text', `INSERT ON transcript_entries WHEN NEW.entry LIKE '%three%'`],
  ['a request', `INSERT ON transcript_entries WHEN NEW.entry ->> 'type' = 'request'`],
])('a database that refuses %s fails the run, not the process', async (_what, when) => {
  const { services, start } = await setUpRuns();
  services.database.run(`CREATE TRIGGER full BEFORE ${when} BEGIN SELECT raise(ABORT, 'disk is full'); END`);
  const step = { text: 'one two three four five', wordMs: 80, ...bash('git commit --allow-empty -m Empty') };
  const { status, outcome } = await services.runs.ended((await start([step], { attended: true })).id);
  expect([status, outcome.message]).toEqual(['failed', expect.stringContaining('disk is full')]);
});

test('a run whose end could not be recorded does not stay live, and a retry says what it keeps', async () => {
  const { services, start, entries } = await setUpRuns();
  services.database.run(
    `CREATE TRIGGER full BEFORE INSERT ON transcript_entries WHEN NEW.entry ->> 'type' = 'end' BEGIN SELECT raise(ABORT, 'disk is full'); END`,
  );
  const { id } = await start(commitFile('a.txt'), { trust: true });
  await expect(services.runs.ended(id)).rejects.toThrow('disk is full');
  services.database.run('DROP TRIGGER full');
  expect(await services.runs.get(id)).toMatchObject({ status: 'interrupted', branch: expect.any(String) });

  const [first] = await entries(await services.runs.retry(id, ALONE));
  expect(first.text).toBe(`Like run ${id}, this run trusts the repository and allows Bash without asking.`);
});

test('while its repository is moved away a run starts no agent, and its message waits', async () => {
  const { machine, services, run } = await setUpRuns();
  const { id } = await run(commitFile('a.txt'));
  const asked = machine.model.requests.length;
  fs.renameSync(machine.repo, `${machine.repo}-moved`);
  await services.runs.resume(id, { text: 'Add b too.' }, ALONE);
  expect((await services.runs.ended(id)).outcome.message).toContain('is no longer there');
  expect(machine.model.requests).toHaveLength(asked);

  fs.renameSync(`${machine.repo}-moved`, machine.repo);
  await services.runs.resume(id, {}, ALONE);
  expect((await services.runs.ended(id)).status).toBe('succeeded');
  expect(userText(machine.model.requests.at(-1))).toContain('Add b too.');
});

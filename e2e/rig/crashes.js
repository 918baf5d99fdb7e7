import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { listProcesses } from '../../electron/processes/list-processes.ts';
import { DatabaseSync } from '../../electron/storage/sqlite.ts';
import { ROOT } from './machine.js';
import { expect, test } from './playwright.js';

const PRELOAD = pathToFileURL(path.join(import.meta.dirname, 'kill-at.js')).href;

/** `ROLECALL_KILLS=all` tries every point of every job, one at a time. A number is a seed, and doubles the number of kills. */
const EVERY_POINT = process.env.ROLECALL_KILLS === 'all';
const SEED = Number(process.env.ROLECALL_KILLS) || 9;

/** The rows of a query on the machine's database. */
export function query(machine, sql) {
  const database = new DatabaseSync(path.join(machine.data, 'rolecall.db'), { timeout: 10_000 });
  try {
    return database.prepare(sql).all();
  } finally {
    database.close();
  }
}

/** The processes that were started with the machine's environment. */
const processesOn = async ({ home }) => (await listProcesses(`HOME=${home}`)).filter(({ marked }) => marked);

const checkoutOf = (machine) => [
  machine.git('--no-optional-locks', 'status', '--porcelain=v2', '--branch', '--ignored'),
  machine.git('stash', 'list'),
  ...['.git/index', '.git/config', 'README.md'].map((file) =>
    fs.readFileSync(path.join(machine.repo, file), 'latin1'),
  ),
];

const runUntil = ({ repo: cwd, env, nodeFlags }, point, args) =>
  execa(
    process.execPath,
    [...nodeFlags, '--import', PRELOAD, path.join(ROOT, 'scripts/rolecall.js'), ...args],
    {
      ...{ cwd, env: { ...env, KILL_AT: String(point) }, extendEnv: false },
      ...{ reject: false, input: '' },
    },
  );

/**
 * Kills the command `kills` times (half as often without ROLECALL_KILLS), each time after a seeded number of side effects up to `stride`, and
 * has it go on. `newJob(round)` gives `command()`, the arguments that begin or go on with the job, or null
 * once none is needed; `afterKill()`; and `finished()`, which checks that it was done once.
 */
export async function killRepeatedly(machine, { kills: maxKills, stride, sameJobEvery = 1 }, newJob) {
  const kills = process.env.ROLECALL_KILLS ? maxKills : Math.ceil(maxKills / 2);
  if (EVERY_POINT) test.setTimeout(0);
  fs.appendFileSync(path.join(machine.repo, 'README.md'), 'The user’s own edit\n');
  const checkout = checkoutOf(machine);
  let drawn = 0;
  const seeded = () => 1 + (hash('sha256', `${SEED} ${stride} ${drawn++}`, 'buffer').readUInt32BE() % stride);
  let [killed, lastKilledIn] = [0, 0];
  for (let round = 1; EVERY_POINT ? round <= lastKilledIn + sameJobEvery : killed < kills; round++) {
    const { command, afterKill, finished } = await newJob(round);
    const nextPoint = (attempt) => {
      if (EVERY_POINT) return attempt === 0 ? Math.ceil(round / sameJobEvery) : 0;
      return killed < kills ? seeded() : 0;
    };
    const history = [];
    try {
      for (let attempt = 0, args; (args = await command()); attempt++) {
        const point = nextPoint(attempt);
        const { signal, exitCode, stderr } = await runUntil(machine, point, args);
        history.push(`${args.slice(0, 3).join(' ')} at ${point}: ${stderr.trim().split('\n').at(-1)}`);
        if (signal !== 'SIGKILL') {
          expect(exitCode, stderr).toBe(0);
          break;
        }
        [killed, lastKilledIn] = [killed + 1, round];
        expect(query(machine, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
        await afterKill();
        await expect.poll(() => processesOn(machine)).toEqual([]);
        expect(checkoutOf(machine)).toEqual(checkout);
      }
      await finished();
      expect(checkoutOf(machine)).toEqual(checkout);
    } catch (error) {
      error.message = `Round ${round}:\n${history.join('\n')}\n\n${error.message}`;
      if (!EVERY_POINT) throw error;
      expect.soft(null, error.message).toBeTruthy();
    }
    if (process.env.ROLECALL_KILLS) console.log(history.join('\n'));
  }
}

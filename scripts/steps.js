// What set-up's steps are made of. Each is skipped once it is done, and done again if it was interrupted.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { installed, root } from './copy.js';
import { fail } from './launch.js';

const { XDG_CACHE_HOME = '' } = process.env;
const usersCache = path.isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : path.join(homedir(), '.cache');
const cache = installed ? path.join(usersCache, 'rolecall') : path.join(root, '.cache');

/** Prints to standard error only, because standard output belongs to the rolecall command.
 * @param {string} command @param {string[]} args @param {import('node:child_process').SpawnSyncOptions} options */
export function run(command, args, options = {}) {
  const { status } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) fail(`Set-up failed at: ${command} ${args.join(' ')}`);
}

/** @param {string} program */
export const onPath = (program) =>
  (process.env.PATH ?? '').split(path.delimiter).some((dir) => fs.existsSync(path.join(dir, program)));

/** Does `work` unless `stampFile` says that it was last done for the same `input`.
 * @param {string} stampFile @param {string | Buffer} input @param {() => void} work */
export function once(stampFile, input, work) {
  const stamp = createHash('sha256').update(input).digest('hex');
  if (fs.existsSync(stampFile) && fs.readFileSync(stampFile, 'utf8') === stamp) return;
  work();
  fs.writeFileSync(stampFile, stamp);
}

/**
 * The path of a folder in the cache. If it is missing, `make` builds it in a scratch folder and
 * returns where. It is then moved in whole, so commands that start together never see half of it.
 * @param {string} name @param {(scratch: string) => string} make
 */
export function cached(name, make) {
  const folder = path.join(cache, name);
  if (fs.existsSync(folder)) return folder;
  const scratch = scratchFolder();
  const discard = () => fs.rmSync(scratch, { recursive: true, force: true });
  process.on('exit', discard);
  const made = make(scratch);
  try {
    fs.renameSync(made, folder);
  } catch (error) {
    if (!fs.existsSync(folder)) throw error;
  }
  discard();
  return folder;
}

function scratchFolder() {
  try {
    fs.mkdirSync(cache, { recursive: true });
    return fs.mkdtempSync(path.join(cache, 'download-'));
  } catch {
    const fix = installed ? '\nSet XDG_CACHE_HOME to a folder that you can write to.' : '';
    return fail(`Rolecall keeps its runtime in ${cache}, and cannot write there.${fix}`);
  }
}

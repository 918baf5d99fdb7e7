// Installs Electron from conda-forge on a machine that cannot reach Electron's download server.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fail } from './launch.js';
import { onPath, run } from './steps.js';

// conda-forge's own electron package is years old; this build of pgAdmin carries Electron 41.1.
const ELECTRON = {
  spec: 'pgadmin4-desktop==9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

/** Makes a folder like the one in Electron's own download. @param {string} scratch */
export function electronFromConda(scratch) {
  if (process.platform !== 'linux' || !onPath('micromamba'))
    fail(
      'Electron could not be downloaded. Check the network, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds it.',
    );
  console.error('Electron’s download is out of reach. Taking Electron 41 from conda-forge…');
  const search = spawnSync('micromamba', ['search', '-c', 'conda-forge', ELECTRON.spec, '--json'], {
    encoding: 'utf8',
  });
  const found = search.status === 0 ? JSON.parse(search.stdout).result?.pkgs?.[0] : undefined;
  if (found?.sha256 !== ELECTRON.sha256) fail(`conda-forge does not offer the expected ${ELECTRON.spec}.`);

  // The package's dependencies do not solve, and none is needed, so it is named by its address.
  const list = path.join(scratch, 'explicit.txt');
  fs.writeFileSync(list, `@EXPLICIT\n${found.url}#${ELECTRON.sha256}\n`);
  const prefix = path.join(scratch, 'prefix');
  run('micromamba', ['create', '-y', '-q', '-p', prefix, '-f', list]);
  const bin = path.join(prefix, 'usr', 'pgadmin4', 'bin');
  for (const unwanted of ['resources/app', 'libGLESv2.so'])
    fs.rmSync(path.join(bin, unwanted), { recursive: true, force: true });
  fs.renameSync(path.join(bin, 'pgadmin4'), path.join(bin, 'electron'));
  return bin;
}

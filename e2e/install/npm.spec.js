import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import which from 'which';
import { electronFolder } from '../../scripts/setup.js';
import { doTheMainJob, openByCommand, useCommand } from '../rig/installed.js';
import { createMachine, ROOT, writeFiles } from '../rig/machine.js';
import { expect, test } from '../rig/playwright.js';

const { npm_execpath: NPM } = process.env;
const NETWORK = /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|npm_config_registry)$/i;

test.skip(process.platform !== 'linux');

function link(machine, programs) {
  for (const [name, file] of Object.entries(programs)) {
    fs.rmSync(path.join(machine.bin, name), { force: true });
    if (file) fs.symlinkSync(file, path.join(machine.bin, name));
  }
}

/** A machine that reaches the registries and has no agent, since the network's settings are the real ones. */
async function onlineTwin(machine) {
  const online = await createMachine();
  machine.onClose(online.close);
  link(online, {
    claude: null,
    npm: NPM,
    micromamba: which.sync('micromamba', { nothrow: true }),
  });
  Object.assign(
    online.env,
    Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK.test(name))),
  );
  const npm = (...args) => execa('npm', args, { cwd: online.folder, env: online.env, extendEnv: false });
  return { online, npm };
}

const contents = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .map((file) => [file, fs.statSync(path.join(folder, file)).mtimeMs]);

test('installed from a tarball, it fetches its runtime on first use and writes nothing to its own folder', async ({
  machine,
}) => {
  const { online, npm } = await onlineTwin(machine);
  const prefix = path.join(machine.folder, 'with space');
  const tarball = (
    await execa(process.execPath, [NPM, 'pack', '--pack-destination', online.folder], { cwd: ROOT })
  ).stdout;
  await npm('install', '--global', '--prefix', prefix, `./${tarball.split('\n').at(-1)}`);
  const before = contents(prefix);

  for (const each of [machine, online]) {
    useCommand(each, path.join(prefix, 'bin/rolecall'));
    each.env.XDG_CACHE_HOME = path.join(machine.folder, 'cache');
  }
  const together = await Promise.all([online.json('persona', 'list'), online.json('persona', 'list')]);
  expect(together[0]).toEqual(together[1]);
  await expect((await openByCommand(online)).page.getByRole('navigation')).toBeVisible();
  await online.close();

  await doTheMainJob(machine);
  expect(contents(prefix)).toEqual(before);
});

test('installed from a git URL and given an Electron, it fetches nothing', async ({ machine }) => {
  const { npm } = await onlineTwin(machine);
  const prefix = path.join(machine.folder, 'prefix');
  // Over an earlier copy, as in an upgrade.
  writeFiles(prefix, {
    'lib/node_modules/rolecall/package.json': '{ "name": "rolecall", "version": "0.0.1" }',
  });
  await npm('install', '--global', '--prefix', prefix, `git+${pathToFileURL(ROOT)}`);
  useCommand(machine, path.join(prefix, 'bin/rolecall'));

  const env = { ...machine.env, DISPLAY: process.env.DISPLAY, ELECTRON_OVERRIDE_DIST_PATH: machine.home };
  const open = () => machine.cli([], { env });
  expect(await open()).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('There is no Electron at'),
  });

  writeFiles(machine.home, { electron: '#!/bin/sh\nexit 127\n' });
  writeFiles(machine.bin, {
    ldd: '#!/bin/sh\necho not found\n',
    'apt-get': '#!/bin/sh\ntouch ~/installed\n',
  });
  expect((await open()).stderr).toContain('sudo apt-get install libgtk-3-0');
  expect(fs.existsSync(path.join(machine.home, 'installed'))).toBe(false);

  link(machine, { ldd: null });
  machine.env.ELECTRON_OVERRIDE_DIST_PATH = electronFolder();
  await doTheMainJob(machine);
  expect(fs.existsSync(path.join(machine.home, '.cache/rolecall'))).toBe(false);
});

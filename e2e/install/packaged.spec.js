import fs from 'node:fs';
import path from 'node:path';
import { rootCertificates } from 'node:tls';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execa } from 'execa';
import { builderFlags } from '../../scripts/setup.js';
import { doTheMainJob, useCommand } from '../rig/installed.js';
import { ROOT, writeFiles } from '../rig/machine.js';
import { expect, test } from '../rig/playwright.js';

/** The TCP ports that the processes of one program listen on. */
function listeningPorts(program) {
  const attempt = (read, file) => {
    try {
      return read(file);
    } catch {
      // Processes and descriptors come and go.
      return [];
    }
  };
  const descriptors = fs
    .readdirSync('/proc')
    .filter((pid) => attempt(fs.readlinkSync, `/proc/${pid}/exe`) === program)
    .flatMap((pid) => attempt(fs.readdirSync, `/proc/${pid}/fd`).map((fd) => `/proc/${pid}/fd/${fd}`))
    .map((file) => attempt(fs.readlinkSync, file));
  return ['tcp', 'tcp6']
    .flatMap((table) => String(attempt(fs.readFileSync, `/proc/net/${table}`)).split('\n'))
    .map((row) => row.trim().split(/\s+/))
    .filter((row) => row[3] === '0A' && descriptors.includes(`socket:[${row[9]}]`))
    .map((row) => parseInt(row[1].split(':')[1], 16));
}

test('the packaged app does the main job, and keeps to Electron’s security checklist', async ({
  machine,
}) => {
  test.skip(process.platform !== 'linux');
  const dist = path.join(machine.folder, 'with space');
  await execa('electron-builder', ['--dir', `-c.directories.output=${dist}`, ...builderFlags()], {
    cwd: ROOT,
  });
  const folder = fs.globSync(path.join(dist, 'linux*-unpacked'))[0];
  const [program, asar] = ['rolecall-app', 'resources/app.asar'].map((name) => path.join(folder, name));

  // As a user has it: a link on PATH, no Node of their own, and a company's certificate.
  fs.symlinkSync(path.join(folder, 'rolecall'), path.join(machine.bin, 'rolecall'));
  fs.rmSync(path.join(machine.bin, 'node'));
  useCommand(machine, 'rolecall');
  writeFiles(machine.home, { 'company.pem': rootCertificates[0] });
  const usersOwn = {
    NODE_EXTRA_CA_CERTS: path.join(machine.home, 'company.pem'),
    NODE_OPTIONS: '--no-warnings',
  };
  Object.assign(machine.env, usersOwn);
  const { page, runId, variables, debuggingPort } = await doTheMainJob(machine);
  for (const env of variables) expect(env).toMatchObject(usersOwn);

  await test.step('the routing thread, the MCP server and the keyring load from the archive', async () => {
    await machine.json('issue', 'label', '2', '--add', 'role:game-dev');
    expect(await machine.json('learning', 'show')).toMatchObject({ examples: 1 });

    const env = { ...machine.env, ELECTRON_RUN_AS_NODE: '1' };
    const client = new Client({ name: 'test', version: '1' });
    machine.onClose(() => client.close());
    const args = [path.join(asar, 'out/main/mcp.js'), runId];
    await client.connect(new StdioClientTransport({ command: program, args, env }));
    const { content } = await client.callTool({ name: 'whoami', arguments: {} });
    expect(JSON.parse(content[0].text).slug).toBeTruthy();

    const print = async (code) =>
      (await execa(program, ['-p', code, asar], { env, extendEnv: false })).stdout;
    expect(await print('typeof require(`${process.argv[1]}/node_modules/@napi-rs/keyring`).AsyncEntry')).toBe(
      'function',
    );
    expect(await print('fs.readdirSync(`${process.argv[1]}/scripts`).join()')).toBe('launch.js,packaged.js');
  });

  await test.step('fuses', async () => {
    const wire = await getCurrentFuseWire(program);
    const isOn = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1';
    const wanted = {
      RunAsNode: true,
      EnableCookieEncryption: false,
      EnableNodeOptionsEnvironmentVariable: false,
      EnableNodeCliInspectArguments: false,
      EnableEmbeddedAsarIntegrityValidation: true,
      OnlyLoadAppFromAsar: true,
      GrantFileProtocolExtraPrivileges: false,
    };
    expect(Object.fromEntries(Object.keys(wanted).map((name) => [name, isOn(name)]))).toEqual(wanted);
    expect(listeningPorts(program)).toEqual([debuggingPort]);
  });

  await test.step('the page has no Node, no permissions and no way out', async () => {
    const address = page.url();
    const elsewhere = `${machine.model.url}/elsewhere`;
    const file = `file://${machine.repo}/README.md`;
    const seen = await page.evaluate(
      async ([elsewhere, file]) => {
        const refused = (promise) =>
          promise.then(
            () => false,
            () => true,
          );
        const script = Object.assign(document.createElement('script'), { text: 'window.ran = true' });
        document.head.append(script);
        const permission = async (name) => (await navigator.permissions.query({ name })).state;
        return {
          globals: ['require', 'process', 'Buffer', 'ran'].filter((name) => name in window),
          bridge: Object.keys(window.rolecall),
          unknownChannel: (await window.rolecall.request('constructor', {})).problem.message,
          webview: 'getURL' in document.createElement('webview'),
          fetchRefused: [await refused(fetch(elsewhere)), await refused(fetch(file))],
          notifications: await Notification.requestPermission(),
          permissions: await Promise.all(
            ['camera', 'microphone', 'geolocation', 'clipboard-read'].map(permission),
          ),
          newWindow: window.open(file),
        };
      },
      [elsewhere, file],
    );
    expect(seen).toEqual({
      globals: [],
      bridge: ['request', 'onNotice', 'pathOf'],
      unknownChannel: 'That request is not allowed.',
      webview: false,
      fetchRefused: [true, true],
      notifications: 'denied',
      permissions: ['denied', 'denied', 'denied', 'denied'],
      newWindow: null,
    });

    const session = await page.context().newCDPSession(page);
    await session.send('Page.enable');
    const stopped = new Promise((resolve) => session.once('Page.frameStoppedLoading', resolve));
    await session.send('Runtime.evaluate', { expression: `location.href = ${JSON.stringify(elsewhere)}` });
    await stopped;
    const { result } = await session.send('Runtime.evaluate', { expression: 'location.href' });
    expect(result.value).toBe(address);
  });
});

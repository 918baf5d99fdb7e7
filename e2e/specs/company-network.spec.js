import { openApp } from '../rig/app.js';
import { expect, test } from '../rig/playwright.js';
import { startCompanyNetwork } from '../stand-ins/company-network.js';
import { startFakeGitHub } from '../stand-ins/fake-github.js';

test('the command and the app reach GitHub through a proxy and a company’s certificate', async ({
  machine,
}) => {
  const github = await startFakeGitHub({ issues: [{ title: 'Behind the proxy' }] });
  const network = await startCompanyNetwork(github.url, machine.home);
  machine.onClose(network.close);
  github.apiUrl = github.connection.apiUrl = network.url;
  await expect(github.connect(machine)).rejects.toThrow('not from an authority that this computer trusts');

  // This names the system's store on Linux. Elsewhere a test cannot add to that.
  const trust = process.platform === 'linux' ? 'SSL_CERT_FILE' : 'NODE_EXTRA_CA_CERTS';
  machine.env[trust] = network.certificate;
  await github.connect(machine);
  expect(network.tunnels).toEqual([]);

  machine.env.HTTPS_PROXY = network.proxyUrl;
  expect(await machine.json('issue', 'add', '--title', 'By command')).toMatchObject({ key: '2' });
  expect(network.tunnels.splice(0)).not.toEqual([]);

  // The app's worker syncs the list; its main process tests the connection.
  github.add({ title: 'Added since' });
  const { page, goTo } = await openApp(machine);
  await expect(page.getByText('Added since').first()).toBeVisible();
  expect(network.tunnels).not.toEqual([]);
  await goTo('Settings');
  await expect(page.getByRole('region', { name: 'Tracker' })).toContainText('as maintainer with the token');
});

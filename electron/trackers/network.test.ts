import { expect, test } from 'vitest';
import { setUp } from '../../e2e/rig/vitest.js';
import { startCompanyNetwork } from '../../e2e/stand-ins/company-network.js';
import { listen } from '../../e2e/stand-ins/listen.js';
import { send } from './http.ts';

async function company() {
  const { machine } = await setUp();
  const server = await listen((_request, response) => response.end('Hello'));
  const network = await startCompanyNetwork(server.url, machine.env.HOME);
  machine.onClose(server.close);
  machine.onClose(network.close);
  const get = async (env, url = network.url) => (await send({ url, headers: {}, access: { env } }, url)).text;
  return { server, network, get, trust: { NODE_EXTRA_CA_CERTS: network.certificate } };
}

test('a company’s certificate is refused with its own fix, until it is named', async () => {
  const { network, get, trust } = await company();
  for (const env of [{}, { HTTPS_PROXY: network.proxyUrl }])
    await expect(get(env)).rejects.toMatchObject({
      message: expect.stringContaining('not from an authority that this computer trusts'),
      fix: expect.stringContaining('NODE_EXTRA_CA_CERTS'),
    });
  expect(await get(trust)).toBe('Hello');
  await expect(get(trust, network.url.replace('127.0.0.1', 'localhost'))).rejects.toThrow('is not valid');
  await expect(get({ NODE_EXTRA_CA_CERTS: `${network.certificate}x` })).rejects.toThrow('no certificate');
});

test('requests go through the proxy for their scheme, unless NO_PROXY names the host', async () => {
  const { server, network, get, trust } = await company();
  const { host } = new URL(network.proxyUrl);
  expect(await get({ ...trust, HTTPS_PROXY: network.proxyUrl, NO_PROXY: 'a.example, 127.0.0.1' })).toBe(
    'Hello',
  );
  expect(await get({ HTTPS_PROXY: network.proxyUrl }, server.url)).toBe('Hello');
  expect(network.tunnels).toEqual([]);

  expect(await get({ ...trust, https_proxy: `user:p%40ss@${host}` })).toBe('Hello');
  expect(await get({ HTTP_PROXY: network.proxyUrl }, server.url)).toBe('Hello');
  expect(network.tunnels).toEqual([
    { to: new URL(network.url).host, authorization: `Basic ${btoa('user:p@ss')}` },
  ]);
  expect(network.forwardedUrls).toEqual([`${server.url}/`]);

  await expect(get({ HTTPS_PROXY: `ftp://user:secret@${host}` })).rejects.toThrow(/^HTTPS_PROXY is not/);
  network.close();
  await expect(get({ HTTPS_PROXY: host })).rejects.toMatchObject({
    fix: expect.stringContaining('HTTPS_PROXY'),
  });
});

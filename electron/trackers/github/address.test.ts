import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromRemote, webHost } from './address.ts';

const SHOP = { kind: 'github', repository: 'acme/shop.js', apiUrl: 'https://api.github.com' };

test.each([
  'https://github.com/acme/shop.js',
  'https://github.com/acme/shop.js.git/',
  'https://user:secret@GitHub.com/acme/shop.js.git',
  'git@github.com:acme/shop.js.git',
  'git@github.com:/acme/shop.js',
  'github.com:acme/shop.js',
  'ssh://git@ssh.github.com:443/acme/shop.js.git',
  'git://github.com/acme/shop.js.git\n',
])('finds the repository in %j', (remote) => {
  expect(fromRemote(remote)).toEqual(SHOP);
});

test.each([
  '',
  '/srv/git/shop.git',
  'github.com/acme/shop',
  'https://github.com/acme',
  'https://github.com.example.com/acme/shop',
  'https://github.com@example.com/acme/shop',
  'git@github.example.com:acme/shop.git',
])('finds no GitHub in %j', (remote) => {
  expect(fromRemote(remote)).toBeNull();
});

test('knows data residency hosts, and an Enterprise Server only when the user names it', () => {
  expect(fromRemote('acme@acme.ghe.com:acme/shop').apiUrl).toBe('https://api.acme.ghe.com');
  expect(fromRemote('git@git.example:acme/shop', 'git.example').apiUrl).toBe('https://git.example/api/v3');
  expect(webHost('https://api.acme.ghe.com')).toBe('acme.ghe.com');
  expect(webHost('https://api.example/api/v3')).toBe('api.example');
});

test('no remote leads to an API that GitHub does not run', async () => {
  const piece = fc.constantFrom(
    ...'https:// git@ github.com .ghe.com example : / @ # ? \\ acme/shop'.split(' '),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const { host } = new URL(fromRemote(pieces.join(''))?.apiUrl ?? SHOP.apiUrl);
      expect(host).toMatch(/^api\.(github\.com|[^.]+\.ghe\.com)$/);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each(['https://git.example:8443/acme/shop.git', 'git@git.example:acme/shop.git'])(
  '%s is on an Enterprise Server that is named with its port',
  (remote) => {
    expect(fromRemote(remote, 'git.example:8443')?.apiUrl).toBe('https://git.example:8443/api/v3');
  },
);

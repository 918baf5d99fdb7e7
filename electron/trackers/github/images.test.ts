import { expect, test } from 'vitest';
import { setUpGitHub } from '../../../e2e/rig/github.js';
import { hostedImages } from './images.ts';

const PNG = Buffer.from('89504e470d0a1a0a0000000d', 'hex');

test.each([
  ['github.com', 'https://github.com/user-attachments/assets/1', true],
  ['github.com', 'https://github.com/acme/shop/assets/1/2', true],
  ['github.com', 'https://user-images.githubusercontent.com/1/a.png', true],
  ['acme.ghe.com', 'https://acme.ghe.com/user-attachments/assets/1', true],
  ['git.example', 'https://git.example/storage/user/5/files/1', true],
  ['git.example', 'https://media.git.example/user/5/files/1', true],
  ['git.example', 'https://git.example/storage/user/../../api/v3/user', false],
  ['git.example', 'https://user-images.githubusercontent.com/1/a.png', false],
  ['github.com', 'https://github.com.example/user-attachments/assets/1', false],
  ['github.com', 'https://github.com@images.example/user-attachments/assets/1', false],
  ['github.com', 'https://camo.githubusercontent.com/1', false],
])('on %s, %s is an upload: %s', (host, url, listed) => {
  for (const text of [`![Shot](${url} "Title")`, `<IMG width=5 alt="Shot"\n src='${url}' />`])
    expect(hostedImages([text, text], host)).toEqual(listed ? [{ url, name: 'Shot' }] : []);
});

test('private uploads come through signed addresses, and other hosts are never asked', async () => {
  const { github, tracker } = await setUpGitHub();
  const { github: other } = await setUpGitHub();
  const [inBody, inComment, foreign] = [github.upload(PNG), github.upload(PNG), other.upload(PNG)];
  github.add({ body: `![a](${inBody}) ![b](${foreign})`, comments: [`<img src="${inComment}">`] });
  expect((await tracker.details('1')).images.map(({ url }) => url)).toEqual([inBody, inComment]);
  for (const url of [inBody, inComment])
    expect(await tracker.image(url, '1')).toEqual({ mediaType: 'image/png', bytes: new Uint8Array(PNG) });
  await expect(tracker.image(foreign, '1')).rejects.toThrow('does not host');
  expect(other.requests).toEqual([]);

  // GitHub may hand the download on to its storage, which must not see the token.
  github.before = () => ({ status: 302, headers: { location: foreign } });
  other.before = () => ({ bytes: PNG });
  await tracker.image(inBody);
  expect(other.requests).toMatchObject([{ authorization: undefined }]);
});

test('only real images of a sane size are taken', async () => {
  const { github, tracker } = await setUpGitHub();
  const image = (bytes) => {
    github.before = () => ({ bytes, headers: { 'content-type': 'image/png' } });
    return tracker.image(github.upload(bytes));
  };
  for (const [type, start] of Object.entries({
    jpeg: '\xff\xd8\xff\xe0',
    gif: 'GIF89a',
    webp: 'RIFF1234WEBP',
  }))
    expect((await image(Buffer.from(start, 'latin1'))).mediaType).toBe(`image/${type}`);
  await expect(image('<svg/>')).rejects.toThrow('did not send a PNG');
  await expect(image(Buffer.concat([PNG, Buffer.alloc(20 * 2 ** 20)]))).rejects.toThrow('more than 20 MB');
});

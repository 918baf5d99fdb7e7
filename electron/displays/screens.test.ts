import fs from 'node:fs';
import path from 'node:path';
import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { setUpRuns } from '../../e2e/rig/runs.js';
import { showWindow } from '../../e2e/rig/x-window.js';
import { bash } from '../../e2e/stand-ins/model.js';
import { MOST_SCREENSHOTS } from './screens.ts';

const GUI = { persona: 'non-headless-dev' };

async function colourIn(screens, runId, { name }, small = false) {
  const { width, height, data } = PNG.sync.read((await screens.image(runId, name, small)).bytes);
  const at = ((height / 3) * width + width / 4) * 4;
  return `${width}x${height} #${data.toString('hex', at, at + 3)}`;
}

test('a window that comes and goes within one command is shown and kept', async () => {
  const { machine, services, start } = await setUpRuns();
  const { screens, runs } = services;
  const command = `${showWindow('#ff8000')} until [ -e ~/go ]; do sleep 0.05; done; kill $!; wait`;
  const { id } = await start([bash('true'), bash(command), bash('true'), { text: 'Done.' }], GUI);
  const colours = async () =>
    Promise.all((await screens.screenshots(id)).map((shot) => colourIn(screens, id, shot)));
  await expect.poll(colours).toContain('1920x1080 #ff8000');

  await expect.poll(async () => screens.frame(id, (await screens.screenshots(id)).at(-1).stamp)).toBeNull();
  const frame = await screens.frame(id, null);
  const at = (360 * frame.width + 480) * 4;
  expect(inflateSync(frame.pixels).toString('hex', at, at + 3)).toBe('0080ff');
  expect(frame.blank).toBe(false);

  fs.writeFileSync(path.join(machine.home, 'go'), '');
  await runs.ended(id);
  const kept = await screens.screenshots(id);
  for (const { name } of kept)
    expect(
      PNG.sync.read((await screens.image(id, name, true)).bytes).data.includes('ff8000ff', 0, 'hex'),
    ).toBe(true);
  expect(new Set(kept.map(({ stamp }) => stamp)).size).toBe(kept.length);
  expect(await Promise.all(kept.map((shot) => colourIn(screens, id, shot, true)))).toContain(
    '240x135 #ff8000',
  );
  expect(await screens.frame(id, null)).toBeNull();
  await expect(screens.capture(id)).rejects.toThrow(/no private display/);
  await expect(screens.image(id, '../excludes', false)).rejects.toThrow(/no longer kept/);
});

test('a blank screen is not kept, and past the limit the oldest automatic screenshot goes', async () => {
  const { services, run } = await setUpRuns();
  const { screens } = services;
  const { id } = await run([bash('true'), { text: 'Done.' }], GUI);
  expect(await screens.screenshots(id)).toEqual([]);

  const picture = { width: 8, height: 8, pixels: Buffer.alloc(256, 200) };
  for (let stamp = 100; stamp <= 101 + MOST_SCREENSHOTS; stamp++)
    await screens.keep(id, { ...picture, stamp }, { manual: stamp === 100 });
  const stamps = (await screens.screenshots(id)).map(({ stamp }) => stamp);
  expect(stamps).toHaveLength(MOST_SCREENSHOTS + 1);
  expect(stamps.slice(0, 2)).toEqual([100, 102]);
});

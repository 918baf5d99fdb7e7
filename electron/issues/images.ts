import { hash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Image } from '../../shared/issue.ts';

const EXTENSIONS = ['png', 'jpeg', 'gif', 'webp'] as const;

const folderOf = (dataFolder: string, trackerId: number): string =>
  path.join(dataFolder, 'issue-images', String(trackerId));

/** The image that is stored under `name`; failing that, the one that `fetch` gives, which is then stored. */
export async function cachedImage(
  dataFolder: string,
  trackerId: number,
  name: string,
  fetch: () => Promise<Image>,
): Promise<Image> {
  const stem = path.join(folderOf(dataFolder, trackerId), hash('sha256', name));
  for (const extension of EXTENSIONS) {
    const bytes = await readFile(`${stem}.${extension}`).catch(() => null);
    if (bytes) return { mediaType: `image/${extension}`, bytes };
  }
  const image = await fetch();
  const partial = `${stem}.${randomUUID()}`;
  await mkdir(path.dirname(stem), { recursive: true });
  await writeFile(partial, image.bytes);
  await rename(partial, `${stem}.${image.mediaType.slice('image/'.length)}`);
  return image;
}

/** Deletes every image that was fetched from a tracker. */
export async function removeImages(dataFolder: string, trackerId: number): Promise<void> {
  await rm(folderOf(dataFolder, trackerId), { recursive: true, force: true });
}

import path from 'node:path';
import { lstat, readdir } from '../storage/native-fs.ts';

const AT_ONCE = 64;
const BLOCK_BYTES = 512;

/** The bytes that a folder takes on disk, or null if it is not there. Links are not followed, and hard links count once. */
export async function diskUse(folder: string): Promise<number | null> {
  const waiting = [folder];
  const linked = new Set<number>();
  let bytes: number | null = null;
  const measure = async (file: string): Promise<void> => {
    // A live run makes and deletes files meanwhile.
    const stats = await lstat(file).catch(() => null);
    if (!stats || linked.has(stats.ino)) return;
    if (stats.isFile() && stats.nlink > 1) linked.add(stats.ino);
    bytes = (bytes ?? 0) + stats.blocks * BLOCK_BYTES;
    if (stats.isDirectory())
      for (const name of await readdir(file).catch(() => [])) waiting.push(path.join(file, name));
  };
  while (waiting.length > 0) await Promise.all(waiting.splice(-AT_ONCE).map(measure));
  return bytes;
}

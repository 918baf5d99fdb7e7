import { createHash } from 'node:crypto';
import { pipeline } from 'node:stream/promises';
import { nativeFs } from '../storage/native-fs.ts';

/** A hash of a file's bytes, or null if it cannot be read. */
export async function contentHash(file: string): Promise<string | null> {
  const hash = createHash('sha256');
  return pipeline(nativeFs.createReadStream(file), hash).then(
    () => hash.digest('hex'),
    () => null,
  );
}

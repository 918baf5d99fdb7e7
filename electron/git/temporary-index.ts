import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { type Checkout, git } from './git.ts';

/** Calls `callback` with the path of a temporary index that holds `tree`. The checkout's own index is not touched. */
export async function withTemporaryIndex<Result>(
  checkout: Checkout,
  tree: string,
  callback: (index: string) => Promise<Result>,
): Promise<Result> {
  const directory = await mkdtemp(path.join(tmpdir(), 'rolecall-index-'));
  try {
    const index = path.join(directory, 'index');
    await git(checkout, ['read-tree', '--no-recurse-submodules', '--no-sparse-checkout', tree], { index });
    return await callback(index);
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}

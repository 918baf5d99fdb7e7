import { type Checkout, git } from './git.ts';

const MAX_CACHE_ENTRIES = 16;
const cache = new Map<string, Map<string, string>>();

/** As `readCommitted`, from `commit` or else HEAD. Results for an explicit `commit` are cached, since it is immutable. */
export async function committedFiles(
  checkout: Checkout,
  names: string[],
  commit?: string,
): Promise<Map<string, string>> {
  if (!commit) return readCommitted(checkout, names, 'HEAD');
  const key = JSON.stringify([commit, names]);
  const files = cache.get(key) ?? (await readCommitted(checkout, names, commit));
  if (cache.size >= MAX_CACHE_ENTRIES) cache.clear();
  cache.set(key, files);
  return files;
}

/**
 * The text of those of the files that a commit has. Links are followed inside the commit only, so a
 * repository cannot point one at a file elsewhere on the machine.
 */
async function readCommitted(
  checkout: Checkout,
  names: string[],
  commit: string,
): Promise<Map<string, string>> {
  const input = names.map((name) => `${commit}:${name}\n`).join('');
  const batch = ['cat-file', '--follow-symlinks', '--batch-check=%(objecttype) %(objectname)'];
  const lines = (await git(checkout, batch, { input })).stdout.split('\n');
  const blobs = new Map<string, string>();
  for (const name of names) {
    const [type = '', id = ''] = lines.shift()?.split(' ') ?? [];
    if (type === 'blob' && !blobs.has(id)) blobs.set(id, name);
    // These answers are followed by a line that holds the link's target.
    if (['symlink', 'dangling', 'loop', 'notdir'].includes(type)) lines.shift();
  }
  const read = async ([id, name]: [string, string]): Promise<[string, string]> => [
    name,
    (await git(checkout, ['cat-file', 'blob', id])).stdout,
  ];
  return new Map(await Promise.all([...blobs].map(read)));
}

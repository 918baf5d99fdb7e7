import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { type Checkout, git } from './git.ts';

/** The pattern, for an ignore or attributes file, that matches one path from the top of the repository. */
export const exactPattern = (name: string): string =>
  `/${name.replace(/[\\*?[ ]/g, '\\$&').replace(/[\r\n]/g, '?')}`;

/** The text of the checkout's `core.excludesFile`. */
export async function readExcludes(checkout: Checkout): Promise<string> {
  const { XDG_CONFIG_HOME, HOME = homedir() } = checkout.env;
  const usual = path.join(XDG_CONFIG_HOME || path.join(HOME, '.config'), 'git', 'ignore');
  const { stdout } = await git(checkout, ['config', '--path', '--default', usual, 'core.excludesFile']);
  return readFile(path.resolve(checkout.path, stdout), 'utf8').catch(() => '');
}

/** Writes a file for `core.excludesFile` that ignores the names, and all that the checkout's present one does. */
export async function writeExcludes(checkout: Checkout, names: string[], file: string): Promise<void> {
  const present = await readExcludes(checkout);
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, [present, ...names.map(exactPattern), ''].join('\n'));
}

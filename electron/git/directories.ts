import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';

/** The git directory of the checkout at `root`, which may no longer exist. It starts no process. */
export function getGitDirectory(root: string): string {
  const dotGit = path.join(root, '.git');
  if (!statSync(dotGit, { throwIfNoEntry: false })?.isFile()) return dotGit;
  return path.resolve(root, readFileSync(dotGit, 'utf8').replace('gitdir: ', '').trim());
}

/** The git directory that all worktrees of the checkout at `root` share. It starts no process. */
export function getCommonDirectory(root: string): string {
  const gitDirectory = getGitDirectory(root);
  const file = path.join(gitDirectory, 'commondir');
  return statSync(file, { throwIfNoEntry: false })
    ? path.resolve(gitDirectory, readFileSync(file, 'utf8').trim())
    : gitDirectory;
}

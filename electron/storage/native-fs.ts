import fs from 'node:fs';
import { createRequire } from 'node:module';

/**
 * `node:fs` for the files of a repository or worktree. Electron patches `node:fs` to treat an `.asar`
 * file as a read-only directory, which cannot be measured, copied or removed.
 */
export const nativeFs = process.versions.electron
  ? (createRequire(process.execPath)('original-fs') as typeof fs)
  : fs;

export const { cp, lstat, readdir, rename, rm } = nativeFs.promises;

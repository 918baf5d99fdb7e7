import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Skipped } from '../../../shared/persona-formats.ts';
import { Problem, report } from '../../../shared/problem.ts';

const MAX_ENTRIES = 20_000;
const TOOLING = /^(node_modules|\.git|\.hg|\.svn|\.venv|venv|__pycache__|\.cache|__MACOSX)$/;

/** A regular file that was named, or found in a folder that was. */
export interface FoundFile {
  file: string;
  /** Where it really is, links followed. */
  target: string;
  size: number;
  /** How many folders down it was found: 0 if it was named itself. */
  depth: number;
}

/** The files at and under some paths, in order of name and each once, however links lead back to it. */
export async function walk(paths: string[]): Promise<{ files: FoundFile[]; skipped: Skipped[] }> {
  const files: FoundFile[] = [];
  const skipped: Skipped[] = [];
  const seen = new Set<string>();
  let entries = 0;

  const visit = async (file: string, depth: number): Promise<void> => {
    const skip = (reason: string): void => void skipped.push({ file, reason });
    let names: string[];
    try {
      const [target, stats] = await Promise.all([realpath(file), stat(file)]);
      if (seen.has(target)) return skip('It leads to something that was already read.');
      seen.add(target);
      if (stats.isFile()) return void files.push({ file, target, size: stats.size, depth });
      if (!stats.isDirectory()) return skip('It is not a regular file.');
      if (depth > 0 && TOOLING.test(path.basename(file)))
        return skip('It is a folder of tooling, so it was not searched.');
      names = await readdir(file);
    } catch (error) {
      if (depth === 0)
        throw new Problem(`${file} could not be read: ${report(error).message}.`, 'Check the path.');
      return skip(`It could not be read: ${report(error).message}.`);
    }
    entries += names.length;
    if (entries > MAX_ENTRIES)
      throw new Problem(
        `There are more than ${MAX_ENTRIES.toLocaleString('en')} files and folders to look through.`,
        'Choose the folder that holds the personas.',
      );
    for (const name of names.sort()) await visit(path.join(file, name), depth + 1);
  };

  for (const given of paths) await visit(given, 0);
  return { files, skipped };
}

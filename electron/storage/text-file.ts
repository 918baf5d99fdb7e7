import { lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { writeFileSync } from 'atomically';
import { Problem, report } from '../../shared/problem.ts';

const MAX_MB = 10;
const MAX_BYTES = MAX_MB * 2 ** 20;

function tooLarge(file: string): Problem {
  return new Problem(`${file} may hold at most ${MAX_MB} MB.`, 'Remove or shorten some of what it holds.');
}

/** The file's text, which is empty if there is no file. */
export function readText(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return '';
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MAX_BYTES) throw tooLarge(file);
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem(
      `${file} could not be read: ${report(error).message}.`,
      'Check its permissions, and that it is saved as UTF-8.',
    );
  }
}

/** The text that comes down a pipe, under the same rules as a file's. `name` stands for it in messages. */
export async function readPipe(name: string, pipe: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of pipe) {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge(name);
    chunks.push(chunk);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new Problem(`${name} is not UTF-8.`, 'Convert it and try again.');
  }
}

/** Replaces the file's text in one step. A symlink stays a symlink. */
export function writeText(file: string, text: string): void {
  if (Buffer.byteLength(text) > MAX_BYTES) throw tooLarge(file);
  try {
    writeFileSync(linkTarget(file), text);
  } catch (error) {
    throw new Problem(
      `${file} could not be saved: ${report(error).message}.`,
      'Check that its folder is writable and its disk is not full.',
    );
  }
}

// The writer follows a link only if its target exists, and would replace one that dangles.
function linkTarget(file: string): string {
  return lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()
    ? linkTarget(path.resolve(realpathSync(path.dirname(file)), readlinkSync(file)))
    : file;
}

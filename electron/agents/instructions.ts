import path from 'node:path';
import { committedFiles } from '../git/committed-files.ts';
import type { Checkout } from '../git/git.ts';

/** The limit that Claude Code and Gemini CLI document. */
const MAX_IMPORT_DEPTH = 5;
const CODE_PATTERN = /^[ \t]*(`{3,}|~{3,})[^]*?(?:^[ \t]*\1|$(?![^]))|`[^`\n]*`/gm;
const IMPORT_PATTERN = /(?<=^|\s)@((?:\\ |\S)+)/g;

/**
 * The repository-relative paths that the Markdown `text` of `file` imports with `@path`. Mentions in code
 * blocks and paths outside the repository are omitted.
 */
export function listImports(file: string, text: string): string[] {
  return [...text.replace(CODE_PATTERN, ' ').matchAll(IMPORT_PATTERN)]
    .map(([, target = '']) => target.replaceAll('\\ ', ' ').replace(/#.*|[.,;:!?)]+$/, ''))
    .filter((target) => target && !/^[/~]/.test(target))
    .map((target) => path.posix.join(path.posix.dirname(file), target))
    .filter((target) => target.split('/')[0] !== '..');
}

/** `directory` and its ancestors up to the repository root, root first, as relative POSIX paths. */
function listAncestors(directory: string): string[] {
  const segments = directory.split(/[\\/]/).filter((segment) => segment && segment !== '.');
  return ['', ...segments.map((_segment, index) => segments.slice(0, index + 1).join('/'))];
}

/**
 * Reads the instruction files `names` in `directory` and its ancestors, and the files that they import.
 * Only files in `commit` (default HEAD) are read, so no import or symlink reaches outside the repository.
 * Returns the text of each file by its repository-relative path.
 */
export async function readInstructions(
  checkout: Checkout,
  names: string[],
  { directory = '', commit }: { directory?: string; commit?: string } = {},
): Promise<Map<string, string>> {
  const instructions = new Map<string, string>();
  let pending = listAncestors(directory).flatMap((ancestor) =>
    names.map((name) => path.posix.join(ancestor, name)),
  );
  for (let depth = 0; depth <= MAX_IMPORT_DEPTH && pending.length > 0; depth++) {
    const files = await committedFiles(checkout, pending, commit);
    const known = new Set(instructions.values());
    const added = [...files].filter(([, text]) => !known.has(text) && !text.includes('\0'));
    for (const [file, text] of added) instructions.set(file, text);
    pending = [...new Set(added.flatMap(([file, text]) => listImports(file, text)))];
  }
  return instructions;
}

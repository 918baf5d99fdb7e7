import { statSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../../storage/is-inside.ts';
import { readText } from '../../storage/text-file.ts';
import {
  findRepositoryFiles,
  formatInstructionFiles,
  listConfigDirectories,
} from '../acp/repository-files.ts';
import type { AgentLaunch } from '../agent.ts';
import { listImports, readInstructions } from '../instructions.ts';

/** Limits the size of the system prompt in a monorepo. Further nested files are listed by path. */
const MAX_NESTED_FILES = 20;

/** Reads the user's own files `names` in `root`, and the files inside `root` that they import. */
export function readLocalInstructions(root: string, names: string[]): Map<string, string> {
  const texts = new Map<string, string>();
  const pending = new Set(names);
  for (const name of pending) {
    const file = path.join(root, name);
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const text = readText(file);
    texts.set(file, text);
    // `listImports` omits absolute paths.
    const relativeText = text.replaceAll(`@${root}/`, `@${path.relative(path.dirname(file), root) || '.'}/`);
    for (const imported of listImports(name, relativeText)) pending.add(imported);
  }
  return texts;
}

/**
 * The repository's instructions that Gemini CLI does not load itself: untracked files of the checkout and, if it
 * does not trust the worktree, all others. `trackedFiles` are the instruction files at any depth.
 */
export async function buildRepositoryInstructions(
  launch: AgentLaunch,
  {
    names,
    trackedFiles,
    isWorktreeTrusted,
  }: { names: string[]; trackedFiles: string[]; isWorktreeTrusted: boolean },
): Promise<string> {
  const { worktree, repository, env } = launch;
  const directories = listConfigDirectories(launch);
  const checkoutOnly = (await findRepositoryFiles(launch, directories, names))
    .filter(({ file }) => !isInside(worktree, file))
    .map(({ name }) => name);
  const local = formatInstructionFiles(readLocalInstructions(repository.path, checkoutOnly));
  if (isWorktreeTrusted || trackedFiles.length === 0) return local;
  const committed = await readInstructions({ path: worktree, env }, names, { directory: directories.at(-1) });
  // Gemini CLI would load each of these when a tool first accesses its directory.
  const nestedNames = trackedFiles.filter(
    (name) => !directories.includes(path.posix.dirname(name).replace(/^\.$/, '')),
  );
  const nested = await readInstructions({ path: worktree, env }, nestedNames.slice(0, MAX_NESTED_FILES));
  const omittedFiles = nestedNames.slice(MAX_NESTED_FILES).map((name) => `- ${path.join(worktree, name)}`);
  return [
    formatInstructionFiles(committed),
    local,
    nested.size > 0 && 'Each of the following instruction files applies only within its directory.',
    formatInstructionFiles(nested),
    omittedFiles.length > 0 &&
      `Before you work in the directory of one of these instruction files, read the file:\n${omittedFiles.join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** `text` as a context file. Gemini CLI treats `@word` as an import everywhere except in a code block. */
export function formatContextFile(text: string): string {
  const fenceLength = (text.match(/`+/g) ?? []).reduce((max, run) => Math.max(max, run.length + 1), 3);
  const fence = '`'.repeat(fenceLength);
  return `Follow these instructions for the whole conversation:\n\n${fence}markdown\n${text}\n${fence}\n`;
}

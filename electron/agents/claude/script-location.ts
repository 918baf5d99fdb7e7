// A script that derives the repository root from its own path acts on the tree that it is started from.
// The checkout's copy of such a hook would format or test the user's files instead of the agent's.
import { globSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { quote } from 'shell-quote';
import type { DirectoryPair } from './path-rules.ts';

const OWN_PATH =
  /(?:dirname|realpath|readlink)\b[^\n]{0,12}\$\{?0|\$\{0[%:]|BASH_SOURCE|__(?:file|dir|filename|dirname)\b|__(?:file|dir)__|import\.meta\.(?:dirname|filename|url)/i;
const PARENT_DIRECTORY =
  /["'/]\.\.["'/)\s]|\.parent\b|\.parents\[|dirname\b[^\n]*dirname\b|(?:root|project|repo)\w*\s*=[^\n]*dirname\b|--show-toplevel/i;
const HELPER_PATTERN = '{*,lib/*,utils/*}.{sh,bash,zsh,py,js,mjs,cjs,ts,rb}';
/** An installed program derives its package's directory, not the repository root. */
const DEPENDENCY_PATH = /(^|[\\/])(node_modules|vendor|\.?venv)[\\/]/;
const MAX_SCRIPT_BYTES = 2 ** 18;

function readScript(file: string): string {
  try {
    return statSync(file).size > MAX_SCRIPT_BYTES ? '' : readFileSync(file, 'utf8');
  } catch {
    // `file` is unreadable or a directory, so it names no helper.
    return '';
  }
}

/** `script` and the scripts beside it that it names, directly or through one another. */
function listScriptFiles(script: string): string[] {
  const directory = path.dirname(script);
  const candidates = globSync(HELPER_PATTERN, { cwd: directory }).map((name) => path.join(directory, name));
  const files = new Set([script]);
  for (const file of files) {
    const words = new Set(readScript(file).match(/[\w-]+/g));
    for (const candidate of candidates)
      if (words.has(path.basename(candidate).split('.')[0]!)) files.add(candidate);
  }
  return [...files];
}

/** Whether `script`, a file in `checkoutDirectory`, appears to derive the repository root from its own path. */
export function derivesRepositoryRoot(script: string, checkoutDirectory: string): boolean {
  if (DEPENDENCY_PATH.test(path.relative(checkoutDirectory, script))) return false;
  const text = listScriptFiles(script).map(readScript).join('\n');
  return OWN_PATH.test(text) && (path.dirname(script) === checkoutDirectory || PARENT_DIRECTORY.test(text));
}

export const quotePath = (file: string): string => quote([file.replaceAll(path.sep, '/')]);

/**
 * A shell word that expands to the worktree's copy of `script` if, at that time, it and its helpers have the
 * same content as the checkout's, and otherwise to `script`.
 */
export function formatScriptSelection(script: string, { checkout, worktree }: DirectoryPair): string {
  const quoteCopy = (file: string): string => quotePath(path.join(worktree, path.relative(checkout, file)));
  const conditions = listScriptFiles(script).map(
    (file) => `[ "$(cat ${quotePath(file)})" = "$(cat ${quoteCopy(file)} 2>/dev/null)" ]`,
  );
  return `"$(${conditions.join(' && ')} && printf %s ${quoteCopy(script)} || printf %s ${quotePath(script)})"`;
}

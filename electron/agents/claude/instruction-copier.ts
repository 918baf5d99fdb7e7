import { mkdir, readdir, readFile, realpath, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Checkout } from '../../git/git.ts';
import { listFiles } from '../../git/list-files.ts';
import { leadsOut } from '../../storage/leads-out.ts';
import { listImports } from '../instructions.ts';

export const INSTRUCTION_NAMES = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md'];
const INSTRUCTION_PATHS = [...INSTRUCTION_NAMES, '.claude/CLAUDE.md', '.claude/AGENTS.md'];
/** Claude Code would load these as configuration, so an `@` import must not create them in the copy. */
const EXECUTABLE_CONFIG_PATH =
  /(^|\/)(\.mcp\.json$|\.claude\/([^/]*\.json$|(skills|commands|agents|output-styles|workflows|routines|plugins)\/))/i;
const PATHS_FRONTMATTER = /^\uFEFF?---\r?\n(?:(?!---).*\r?\n)*?paths:/;
const MAX_FILE_BYTES = 4 * 2 ** 20;

/** The Markdown files below `directory`, as POSIX paths relative to it. Follows the symlinks that `isAllowed` accepts. */
export async function listMarkdownFiles(
  directory: string,
  isAllowed: (directory: string) => boolean = () => true,
  visited = new Set<string>(),
): Promise<string[]> {
  const realDirectory = await realpath(directory).catch(() => null);
  if (!realDirectory || visited.has(realDirectory) || !isAllowed(directory)) return [];
  visited.add(realDirectory);
  const files: string[] = [];
  for (const entry of await readdir(directory, { withFileTypes: true }).catch(() => [])) {
    if (entry.name.endsWith('.md') && !entry.isDirectory()) files.push(entry.name);
    else if (!entry.isFile()) {
      const nested = await listMarkdownFiles(path.join(directory, entry.name), isAllowed, visited);
      files.push(...nested.map((file) => `${entry.name}/${file}`));
    }
  }
  return files;
}

/** The content of `file`, or null if it is missing, unreadable, too large or not a regular file. */
export async function readRegularFile(file: string): Promise<Buffer | null> {
  const stats = await stat(file).catch(() => null);
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFile(file).catch(() => null) : null;
}

export async function writeFileWithParents(file: string, content: string | Buffer): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, content);
}

/** Copies a checkout's instruction files, and the files that they import, to the same paths in `outputDirectory`. */
export class InstructionCopier {
  readonly #checkout: Checkout;
  readonly #outputDirectory: string;
  readonly #isTrusted: boolean;
  readonly #copiedFiles = new Set<string>();
  #trackedFiles?: Promise<Set<string>>;

  /** `checkout.path` must be a real path. */
  constructor(checkout: Checkout, outputDirectory: string, isTrusted: boolean) {
    this.#checkout = checkout;
    this.#outputDirectory = outputDirectory;
    this.#isTrusted = isTrusted;
  }

  /**
   * Copies the instructions of `directory`, a POSIX path relative to the checkout. With `importsAsRules`, imported
   * files become rules: Claude Code ignores an import from above its working directory.
   */
  async copyDirectory(directory: string, importsAsRules = false): Promise<void> {
    const rules = await listMarkdownFiles(
      path.join(this.#checkout.path, directory, '.claude/rules'),
      (linked) => this.#isReachable(linked),
    );
    const files = [...INSTRUCTION_PATHS, ...rules.map((rule) => `.claude/rules/${rule}`)];
    await Promise.all(files.map((file) => this.#copyFile(path.posix.join(directory, file), importsAsRules)));
  }

  #isReachable(file: string): boolean {
    return this.#isTrusted || !leadsOut(this.#checkout.path, file);
  }

  /** An untrusted repository could name an ignored file, such as `.env`, in an import or a symlink. */
  async #exposesUntrackedFile(referrer: string, target: string): Promise<boolean> {
    if (this.#isTrusted || referrer === target || INSTRUCTION_NAMES.includes(path.posix.basename(target)))
      return false;
    const tracked = await (this.#trackedFiles ??= listFiles(this.#checkout).then((files) => new Set(files)));
    if (tracked.has(target)) return false;
    // An untracked referrer is the user's own, unless a parent directory is a tracked symlink.
    const segments = referrer.split('/');
    return segments.some((_segment, index) => tracked.has(segments.slice(0, index + 1).join('/')));
  }

  async #copyFile(file: string, importsAsRules: boolean, importer = file): Promise<void> {
    // On Windows a backslash is a separator, which would bypass that pattern and the check for `..`.
    if (EXECUTABLE_CONFIG_PATH.test(file) || file.includes('\\')) return;
    const source = await realpath(path.join(this.#checkout.path, file)).catch(() => null);
    if (!source || !this.#isReachable(source)) return;
    const target = path.relative(this.#checkout.path, source).replaceAll(path.sep, '/');
    for (const referrer of new Set([importer, file]))
      if (await this.#exposesUntrackedFile(referrer, target)) return;
    const isRule = importsAsRules && importer !== file;
    const output = isRule ? `.claude/rules/imports/${file.replaceAll('/', '-')}.md` : file;
    if (this.#copiedFiles.has(output)) return;
    this.#copiedFiles.add(output);
    const content = await readRegularFile(source);
    if (!content || (isRule && content.includes(0))) return;
    await writeFileWithParents(path.join(this.#outputDirectory, output), content);
    const text = content.toString();
    const isUnconditional = !PATHS_FRONTMATTER.test(text);
    await Promise.all(
      listImports(file, text).map((imported) =>
        this.#copyFile(imported, importsAsRules && isUnconditional, target),
      ),
    );
  }
}

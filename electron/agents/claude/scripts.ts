// Hooks and MCP servers run in the worktree, unasked. The scripts that they name are taken from the
// user's checkout, because the agent can edit the worktree's copies and untracked ones exist only there.
import { statSync } from 'node:fs';
import path from 'node:path';
import { quote } from 'shell-quote';
import type { DirectoryPair } from './path-rules.ts';
import { derivesRepositoryRoot, formatScriptSelection, quotePath } from './script-location.ts';
import { asObject, asStringList, type JsonObject, mapValues } from './settings-files.ts';

const PROJECT_DIRECTORY_PREFIX = /^\$(CLAUDE_PROJECT_DIR|\{CLAUDE_PROJECT_DIR(:-[^}]*)?\})\//;
const LAUNCHER =
  /^(?:(?:.*\/)?(?:(?:ba|z|da)?sh|node|bun|deno|tsx|ts-node|npx|python[\d.]*|uv|ruby|perl|php|pwsh|env)|exec|source|\.|run|if|then|else|do|!|-.*|\w+=.*)$/s;
const SHELL_TOKEN = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\;&|()<>])+|[;&|(\n<>]/gs;

/** The absolute path of the file that `word` names in `checkoutDirectory`, if there is one. */
function findScript(word: string, checkoutDirectory: string): string | undefined {
  const relative = word.replace(PROJECT_DIRECTORY_PREFIX, './');
  if (path.isAbsolute(relative) || !/[./]/.test(relative)) return undefined;
  const file = path.join(checkoutDirectory, relative);
  try {
    return statSync(file).isFile() ? file : undefined;
  } catch {
    // `word` is not a path: it does not exist, is too long or has a file as a parent.
    return undefined;
  }
}

/** Replaces each repository script that the shell `command` executes with `formatScript` of its path in `checkoutDirectory`. Its arguments are unchanged. */
export function resolveShellScripts(
  command: string,
  checkoutDirectory: string,
  formatScript: (script: string) => string = quotePath,
): string {
  let isProgramPosition = true;
  return command.replace(SHELL_TOKEN, (token) => {
    if (/^[;&|(\n<>]$/.test(token)) {
      isProgramPosition = !/[<>]/.test(token);
      return token;
    }
    const word = token.replace(/["']|\\(?= )/g, '');
    if (!isProgramPosition || LAUNCHER.test(word)) return token;
    isProgramPosition = false;
    const script = findScript(word, checkoutDirectory);
    return script ? formatScript(script) : token;
  });
}

/** Does the same for a `{ command, args }` object, which runs without a shell. */
export function resolveProgramScript(program: JsonObject, checkoutDirectory: string): JsonObject {
  if (typeof program.command !== 'string') return program;
  const words = [program.command, ...asStringList(program.args)];
  const index = words.findIndex((word) => !LAUNCHER.test(word));
  const script = index >= 0 && findScript(words[index]!, checkoutDirectory);
  if (!script) return program;
  const [command, ...args] = words.with(index, script);
  return { ...program, command, args };
}

function mapCommandHooks(
  hooks: unknown,
  transform: (hook: JsonObject, command: string) => JsonObject,
): JsonObject {
  const mapList = (list: unknown, mapItem: (item: JsonObject) => JsonObject): unknown =>
    Array.isArray(list) ? list.map((item) => mapItem(asObject(item))) : list;
  return mapValues(hooks, (matchers) =>
    mapList(matchers, (matcher) => ({
      ...matcher,
      hooks: mapList(matcher.hooks, (hook) =>
        typeof hook.command === 'string' && hook.shell !== 'powershell'
          ? transform(hook, hook.command)
          : hook,
      ),
    })),
  );
}

/** Resolves the scripts of every command in a `hooks` object. */
export function resolveHookScripts(hooks: unknown, directories: DirectoryPair): JsonObject {
  const { checkout, worktree } = directories;
  const formatScript = (script: string): string =>
    derivesRepositoryRoot(script, checkout) ? formatScriptSelection(script, directories) : quotePath(script);
  return mapCommandHooks(hooks, (hook, command) => {
    if (!hook.args) return { ...hook, command: resolveShellScripts(command, checkout, formatScript) };
    const words = [command, ...asStringList(hook.args)];
    const index = words.findIndex((word) => !LAUNCHER.test(word));
    const script = index >= 0 && findScript(words[index]!, checkout);
    // Selecting a copy needs a shell, which a hook with `args` does not get. Windows may have none.
    if (!script || process.platform === 'win32' || !derivesRepositoryRoot(script, checkout))
      return resolveProgramScript(hook, checkout);
    const shellWords = words.map((word) => quote([word.replaceAll('${CLAUDE_PROJECT_DIR}', () => worktree)]));
    return { ...hook, args: undefined, command: shellWords.with(index, formatScript(script)).join(' ') };
  });
}

/** Makes every command in a `hooks` object run in `cwd`. Claude Code would run frontmatter hooks in the configuration copy. */
export function setHookDirectory(hooks: unknown, cwd: string): JsonObject {
  const prefix = `export CLAUDE_PROJECT_DIR=${quote([cwd])}; cd "$CLAUDE_PROJECT_DIR" || exit; `;
  return mapCommandHooks(hooks, ({ args, ...hook }, command) => {
    const words = [command, ...asStringList(args)].map((word) =>
      word.replaceAll('${CLAUDE_PROJECT_DIR}', cwd),
    );
    return { ...hook, command: prefix + (args ? quote(words) : command) };
  });
}

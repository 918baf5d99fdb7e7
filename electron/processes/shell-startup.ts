// Bash reads `$BASH_ENV`, and zsh reads `.zshenv`, before every script. A token that one of these exports
// would return to an environment from which it was removed, so both shells get wrapper files instead.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { quote } from 'shell-quote';

const ZSH_STARTUP_FILES = ['.zshenv', '.zprofile', '.zshrc', '.zlogin'];

/** The shell command that removes `variableNames` from the environment. */
export function formatUnsetCommand(variableNames: string[]): string {
  return `unset ${variableNames.filter((name) => /^[a-z_]\w*$/i.test(name)).join(' ')}`;
}

/** The BASH_ENV value that names `file`. Bash expands that value as if it were in double quotes. */
export const escapeBashEnv = (file: string): string => file.replace(/[\\$`"]/g, '\\$&');

/** The shell lines that source the file which the BASH_ENV value `bashEnv` names, if it exists. */
export function buildBashEnvSource(bashEnv: string | undefined): string[] {
  if (!bashEnv) return [];
  const escaped = bashEnv.replace(/\\.|"/gs, (match) => (match === '"' ? '\\"' : match));
  const expression = `"${escaped.replace(/^~(?=\/)/, '$HOME')}"`;
  return [`if [ -r ${expression} ]; then . ${expression}; fi`];
}

/** Sources the user's `name` with their own ZDOTDIR, which that file may change for the following ones. */
function buildZshWrapper(name: string, userDirectory: string | undefined): string[] {
  return [
    ...(name === '.zshenv' ? [`_rolecall_zdotdir=${quote([userDirectory ?? ''])}`] : []),
    'if [[ -n ${_rolecall_zdotdir-} ]]; then ZDOTDIR=$_rolecall_zdotdir; else unset ZDOTDIR; fi',
    `if [[ -r "\${ZDOTDIR:-$HOME}/${name}" ]]; then source "\${ZDOTDIR:-$HOME}/${name}"; fi`,
    '_rolecall_zdotdir=${ZDOTDIR-}',
  ];
}

/** Rewrites `file` if its content differs, so that a change made by one run never reaches the next. */
function writeIfChanged(file: string, content: string): void {
  if (existsSync(file) && readFileSync(file, 'utf8') === content) return;
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.${process.pid}`, content);
  renameSync(`${file}.${process.pid}`, file);
}

/**
 * Returns `env` with BASH_ENV and ZDOTDIR pointing to files under `dataDirectory` that source the user's
 * own startup files and then unset `secretVariables`. Applying it to its own result changes nothing.
 */
export function guardShellStartup(
  env: NodeJS.ProcessEnv,
  dataDirectory: string,
  secretVariables: string[],
): NodeJS.ProcessEnv {
  const rootDirectory = path.join(dataDirectory, 'shell-startup');
  const writeWrappers = (
    variable: string,
    entryName: string,
    files: [string, string[]][],
  ): NodeJS.ProcessEnv => {
    const encodePath = variable === 'BASH_ENV' ? escapeBashEnv : String;
    if (env[variable]?.startsWith(encodePath(rootDirectory))) return {};
    const directory = path.join(
      rootDirectory,
      hash('sha256', JSON.stringify([files, secretVariables])).slice(0, 16),
    );
    const value = encodePath(path.join(directory, entryName));
    const ending = [formatUnsetCommand(secretVariables), `export ${variable}=${quote([value])}`, ''];
    for (const [name, lines] of files)
      writeIfChanged(path.join(directory, name), [...lines, ...ending].join('\n'));
    return { [variable]: value };
  };
  const zshDirectory = env.ZDOTDIR || env.HOME || homedir();
  const usesZsh = ZSH_STARTUP_FILES.some((name) => existsSync(path.join(zshDirectory, name)));
  return {
    ...env,
    // At level 0 and with a socket as stdin, which is what Node's pipes are, `bash -c` reads .bashrc instead of BASH_ENV.
    SHLVL: String(Number(env.SHLVL) || 1),
    // Also without a BASH_ENV of the user's: `bash -l` reads it after the profile, which may export a token.
    ...writeWrappers('BASH_ENV', 'bash-env', [['bash-env', buildBashEnvSource(env.BASH_ENV)]]),
    ...(usesZsh &&
      writeWrappers(
        'ZDOTDIR',
        '',
        ZSH_STARTUP_FILES.map((name) => [name, buildZshWrapper(name, env.ZDOTDIR)]),
      )),
  };
}

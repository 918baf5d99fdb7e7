import path from 'node:path';
import { readConfig, toStrings } from '../acp/config-files.ts';
import { globFiles } from '../acp/repository-files.ts';
import type { LocalCommand } from '../acp/slash-commands.ts';
import { quote } from 'shell-quote';

const ARGUMENTS = '{{args}}';
/** `{{args}}`, or a `!{command}` or `@{path}` injection with up to two levels of nested braces. */
const PLACEHOLDER = /\{\{args\}\}|([!@])\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}/g;

/**
 * Expands the `prompt` of a custom command. Shell and file injections become instructions to the model,
 * so that they pass through the run's permissions and ignore files.
 */
export function expandPrompt(prompt: string, name: string, args: string): string {
  const text = prompt.replace(PLACEHOLDER, (_placeholder, type?: string, content = '') => {
    if (!type) return args;
    if (type === '@')
      return `[Read ${(content as string).replaceAll(ARGUMENTS, () => args)} and use its content here.]`;
    const command = (content as string).replaceAll(ARGUMENTS, () => args && quote([args]));
    return `[Run this shell command and use its output here: ${command.trim()}]`;
  });
  return args && !prompt.includes(ARGUMENTS) ? `${text}\n\n/${name} ${args}` : text;
}

/** The custom commands in `directory`, which Gemini CLI does not load in ACP mode. Invalid files are skipped. */
export async function readCustomCommands(directory: string): Promise<LocalCommand[]> {
  return (await globFiles(directory, '', ['**/*.toml'])).flatMap((fileName) => {
    try {
      const config = readConfig(path.join(directory, fileName));
      const name = fileName.replace(/\.toml$/, '').replaceAll('/', ':');
      const [description = `Custom command from ${fileName}`] = toStrings(config.description);
      return toStrings(config.prompt).map((prompt) => ({
        name,
        description,
        expand: (args: string) => expandPrompt(prompt, name, args),
      }));
    } catch {
      return [];
    }
  });
}

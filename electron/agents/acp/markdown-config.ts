import { parseDocument } from 'yaml';
import { Problem } from '../../../shared/problem.ts';
import { readText } from '../../storage/text-file.ts';
import { type Config, toConfig } from './config-files.ts';

const FRONTMATTER = /^\s*---[ \t]*\n([^]*?)^---[ \t]*$/m;
/** A top-level plain scalar that contains `: `. It is invalid YAML, but the CLIs accept it. */
const UNQUOTED_COLON = /^([\w-]+):[ \t]+([^"'|>[{\n].*: .*)$/gm;
/** A one-line text value, which may start like YAML without being valid: `argument-hint: [issue] [priority]`. */
const TEXT_LINE = /^(description|argument-hint):[ \t]+(\S.*)$(?!\n+[ \t]+\S)/gm;

const quoteValue = (_line: string, key: string, value: string): string => `${key}: ${JSON.stringify(value)}`;

/** Splits the Markdown definition of a skill, command or subagent. Throws a Problem if its frontmatter is invalid. */
export function readMarkdownConfig(file: string): { frontmatter: Config; body: string } {
  const text = readText(file).replaceAll('\r\n', '\n');
  const match = FRONTMATTER.exec(text);
  if (match?.index !== 0) return { frontmatter: {}, body: text.trim() };
  const document = parseDocument(
    match[1]!
      .replace(UNQUOTED_COLON, quoteValue)
      .replace(TEXT_LINE, (line, key: string, value: string) =>
        parseDocument(line).errors.length > 0 ? quoteValue(line, key, value) : line,
      ),
  );
  if (document.errors[0])
    throw new Problem(
      `The frontmatter of ${file} could not be parsed: ${document.errors[0].message.split('\n')[0]}`,
      'Correct its YAML.',
    );
  return { frontmatter: toConfig(document.toJS()), body: text.slice(match[0].length).trim() };
}

import { parse, type ParseError, type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { Problem } from '../../shared/problem.ts';

/** The value in a JSON file that people edit, so comments and trailing commas pass. Undefined if it has none. */
export function parseJson(file: string, text: string, fix: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text.replace(/^\uFEFF/, ''), errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    // The parser reports every mistake in `errors`, and throws only when it runs out of stack.
    throw new Problem(`${file} could not be parsed: it is nested too deeply.`, fix);
  }
  if (!errors[0]) return value;
  const cause = describeParseError(errors[0].error, text, errors[0].offset);
  const line = text.slice(0, errors[0].offset).split('\n').length;
  throw new Problem(`${file} could not be parsed: ${cause} on line ${line}.`, fix);
}

/** Throws if an object in `text` repeats a key, since the parser would discard the first value. */
export function assertUniqueKeys(file: string, text: string): void {
  const keySets: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void keySets.push(new Set()),
    onObjectEnd: () => void keySets.pop(),
    onObjectProperty(key, _offset, _length, line) {
      // Keys such as "//" are comments, and may repeat.
      if (keySets.at(-1)!.has(key) && /^\p{L}/u.test(key))
        throw new Problem(`${file} repeats the key “${key}” on line ${line + 1}.`, 'Merge the two values.');
      keySets.at(-1)!.add(key);
    },
  });
}

/** The cause of the parse error `code` at `offset` of `text`, in lower case. */
export function describeParseError(code: ParseErrorCode, text: string, offset: number): string {
  if (text.startsWith('```', offset)) return 'unexpected Markdown code fence';
  return printParseErrorCode(code)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}

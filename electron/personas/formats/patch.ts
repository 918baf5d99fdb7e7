import { isDeepStrictEqual } from 'node:util';
import { isMap, isNode, isScalar, parseDocument } from 'yaml';
import { looseName } from '../../../shared/loose-name.ts';
import { joinFrontmatter, type Keys, type Parts } from './frontmatter.ts';
import { quoteLiteralText } from './literal-text.ts';

/**
 * Applies the difference between `before` and `after` to `source`, whose parsed form is `original`. Other lines
 * are unchanged. Invalid YAML can give a wrong result, so the caller must parse the result and compare it.
 */
export function patchMarkdown(source: string, original: Parts, before: Parts, after: Parts): string {
  let head = original.head ?? '';
  for (const key of new Set([...Object.keys(before.keys!), ...Object.keys(after.keys!)]))
    if (!isDeepStrictEqual(before.keys![key], after.keys![key])) head = setKey(head, key, after.keys![key]);

  const text = source.replace(/\r\n?/g, '\n');
  const bodyOffset = original.body ? text.lastIndexOf(original.body) : text.length;
  let prefix = text.slice(0, bodyOffset);
  if (original.headOffset !== undefined)
    prefix =
      prefix.slice(0, original.headOffset) + head + prefix.slice(original.headOffset + original.head!.length);
  else if (head) prefix = `---\n${head}---\n\n`;
  const body =
    original.body || !after.body
      ? after.body + text.slice(bodyOffset + original.body.length)
      : `\n${after.body}\n`;
  return prefix + body;
}

/** Replaces, appends or, if `value` is undefined, removes the top-level `key` of `head`. Its comments are kept. */
function setKey(head: string, key: string, value: unknown): string {
  // Quoting changes no line numbers.
  const quoted = quoteLiteralText(head);
  const { contents } = parseDocument(quoted, { uniqueKeys: false });
  const pair = (isMap(contents) ? contents.items : []).find(
    (item) => isScalar(item.key) && looseName(String(item.key.value)) === looseName(key),
  );
  if (!pair) return head + formatKeys({ [key]: value });
  const getLineIndex = (offset: number): number => quoted.slice(0, offset).split('\n').length - 1;
  const endOffset = quoted.slice(0, (isNode(pair.value) ? pair.value : pair.key).range[1]).trimEnd().length;
  const [start, end] = [getLineIndex(pair.key.range[0]), getLineIndex(endOffset) + 1];
  const lines = head.split(/(?<=\n)/);
  const replacement = formatKeys({ [String(pair.key)]: value }, lines.slice(start, end).join(''));
  return lines.toSpliced(start, end - start, replacement).join('');
}

function formatKeys(keys: Keys, earlier?: string): string {
  return joinFrontmatter(keys, '', earlier)
    .slice('---\n'.length, -'---\n'.length)
    .replace(/^\{\}\n+/m, '');
}

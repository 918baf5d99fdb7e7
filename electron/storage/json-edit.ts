// Edits JSON with comments. jsonc-parser's `modify` reformats adjacent lines, moves a trailing comment to the
// inserted property, and deletes the comments in a replaced array or beside a removed item.
import { isDeepStrictEqual } from 'node:util';
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type Node,
  parseTree,
} from 'jsonc-parser';
import { looseName } from '../../shared/loose-name.ts';

/** Sets the property `name`, in any spelling, of the object at `objectPath`. `undefined` removes it. */
export function setJsonProperty(text: string, objectPath: JSONPath, name: string, value: unknown): string {
  const object = findNode(text, objectPath);
  const matches = object.children!.filter(({ children }) => looseName(getKey(children!)) === looseName(name));
  if (matches.length > (value === undefined ? 0 : 1))
    return setJsonProperty(removeNode(text, matches[0]!), objectPath, name, value);
  if (value === undefined) return text;
  if (!matches[0]) return appendChild(text, object, `${JSON.stringify(name)}: `, value);
  return replaceValue(text, [...objectPath, getKey(matches[0].children!)], value);
}

/** Appends `value` to the array at `arrayPath`. */
export function appendJsonItem(text: string, arrayPath: JSONPath, value: unknown): string {
  return appendChild(text, findNode(text, arrayPath), '', value);
}

/** Removes the array item at `itemPath` and its comma. */
export function removeJsonItem(text: string, itemPath: JSONPath): string {
  return removeNode(text, findNode(text, itemPath));
}

/** Appends `root` to a text that has only whitespace and comments. */
export function ensureJsonRoot(text: string, root: '{}' | '[]'): string {
  const newline = getNewline(text);
  return parseTree(text) ? text : `${text.trimEnd()}${newline}${root}${newline}`.trimStart();
}

const getKey = ([key]: Node[]): string => key!.value as string;
const getEnd = (node: Node): number => node.offset + node.length;
const getNewline = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const getIndentUnit = (text: string): string => /^[ \t]+(?=["{[])/m.exec(text)?.[0] ?? '  ';
const isMultiline = (text: string, node: Node): boolean =>
  /[\r\n]/.test(text.slice(node.offset, getEnd(node)));

function findNode(text: string, path: JSONPath): Node {
  return findNodeAtLocation(parseTree(text, [], { allowTrailingComma: true })!, path)!;
}

function getLineIndent(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))![0];
}

/** Serializes `value` on several lines that start with `indent`, or on one line if `indent` is undefined. */
function formatValue(text: string, value: unknown, indent?: string): string {
  const json = JSON.stringify(value, null, getIndentUnit(text));
  return indent === undefined
    ? json.replace(/(,?)\n\s*/g, (_match, comma: string) => comma && ', ')
    : json.replaceAll('\n', getNewline(text) + indent);
}

function replaceValue(text: string, path: JSONPath, value: unknown): string {
  const node = findNode(text, path);
  const current: unknown = getNodeValue(node);
  if (JSON.stringify(current) === JSON.stringify(value)) return text;
  if (Array.isArray(current) && Array.isArray(value)) return replaceItems(text, path, current, value);
  const indent = isMultiline(text, node) ? getLineIndent(text, node.offset) : undefined;
  return text.slice(0, node.offset) + formatValue(text, value, indent) + text.slice(getEnd(node));
}

// Removes items first, so that the remaining items stay beside their comments.
function replaceItems(text: string, path: JSONPath, current: unknown[], items: unknown[]): string {
  const includes = (list: unknown[], value: unknown): boolean =>
    list.some((item) => isDeepStrictEqual(item, value));
  let [edited, itemCount] = [text, current.length];
  for (let index = itemCount - 1; index >= 0; index--) {
    const isEditedInPlace = current.length === items.length && !includes(current, items[index]);
    if (includes(items, current[index]) || isEditedInPlace || (itemCount === 1 && items.length > 0)) continue;
    edited = removeJsonItem(edited, [...path, index]);
    itemCount--;
  }
  while (itemCount > items.length) edited = removeJsonItem(edited, [...path, --itemCount]);
  for (const [index, item] of items.entries())
    edited =
      index < itemCount ? replaceValue(edited, [...path, index], item) : appendJsonItem(edited, path, item);
  return edited;
}

function appendChild(text: string, parent: Node, prefix: string, value: unknown): string {
  const last = parent.children!.at(-1);
  if (last && !isMultiline(text, parent))
    return `${text.slice(0, getEnd(last))}, ${prefix}${formatValue(text, value)}${text.slice(getEnd(last))}`;

  const newline = getNewline(text);
  const parentIndent = getLineIndent(text, parent.offset);
  const lastIndent = last ? getLineIndent(text, last.offset) : '';
  const indent = lastIndent.length > parentIndent.length ? lastIndent : parentIndent + getIndentUnit(text);
  const hasTrailingComma = findCommaAfter(text, last) !== undefined;
  const closingOffset = getEnd(parent) - 1;
  const offset = text.slice(0, closingOffset).trimEnd().length;
  const child = prefix + formatValue(text, value, indent) + (hasTrailingComma ? ',' : '');
  const suffix = last || text.slice(offset, closingOffset).includes('\n') ? '' : newline + parentIndent;
  const edited = text.slice(0, offset) + newline + indent + child + suffix + text.slice(offset);
  return last && !hasTrailingComma
    ? `${edited.slice(0, getEnd(last))},${edited.slice(getEnd(last))}`
    : edited;
}

function findCommaAfter(text: string, node?: Node): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(getEnd(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function removeNode(text: string, node: Node): string {
  const siblings = node.parent!.children!;
  const comma = findCommaAfter(text, node) ?? findCommaAfter(text, siblings[siblings.indexOf(node) - 1]);
  const end = getEnd(node);
  // Remove the preceding line break only if the node ends its line; otherwise the rest could join a comment.
  const endsLine = /^,?[ \t]*[\r\n]/.test(text.slice(end));
  const start = endsLine ? text.slice(0, node.offset).trimEnd().length : node.offset;
  // In a single-line list, the space after the comma is removed too.
  const isInline =
    comma === end ? /^, [^\s/]/.test(text.slice(end)) : comma === start - 2 && text[start - 1] === ' ';
  return applyEdits(text, [
    { offset: start, length: end - start, content: '' },
    ...(comma === undefined ? [] : [{ offset: comma, length: isInline ? 2 : 1, content: '' }]),
  ]);
}

// The text of agent-personas.json. Edits touch only what they change, so comments and layout survive.
import { getNodeValue, type Node, parseTree, visit } from 'jsonc-parser';
import { Problem } from '../../../../shared/problem.ts';
import {
  appendJsonItem,
  ensureJsonRoot,
  removeJsonItem,
  setJsonProperty,
} from '../../../storage/json-edit.ts';
import { describeParseError } from '../../../storage/json.ts';

const MAX_DEPTH = 64;
const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

/** One item of the file's array, valid or not. */
export interface Item {
  value: unknown;
  line: number;
  /** The keys of an object, including repeated ones. */
  keys: string[];
}

/** The items of the file's array. Text that is no such array is refused, with the line at fault. */
export function readItems(file: string, text: string): Item[] {
  const refuse = (cause: string, line: number): never => {
    throw new Problem(
      `${file} could not be parsed: ${cause} on line ${line + 1}.`,
      'Correct the file. Until then no agent starts, and nothing is saved to it.',
    );
  };
  const lines: number[] = [];
  let depth = 0;
  const meet = (line: number, opens?: '[' | '{'): void => {
    if (depth === 0 && opens !== '[') refuse('a list of personas in [ ] expected', line);
    if (depth === 1) lines.push(line + 1);
    if (opens && ++depth > MAX_DEPTH) refuse(`nesting deeper than ${MAX_DEPTH} levels`, line);
  };
  visit(
    text,
    {
      onArrayBegin: (_offset, _length, line) => meet(line, '['),
      onObjectBegin: (_offset, _length, line) => meet(line, '{'),
      onLiteralValue: (_value, _offset, _length, line) => meet(line),
      onArrayEnd: () => void depth--,
      onObjectEnd: () => void depth--,
      onError: (code, offset, _length, line) => refuse(describeParseError(code, text, offset), line),
    },
    LENIENT,
  );
  return itemNodes(text).map((node, index) => ({
    value: getNodeValue(node) as unknown,
    line: lines[index]!,
    keys: node.type === 'object' ? node.children!.map(({ children }) => children![0]!.value as string) : [],
  }));
}

/** Adds an item at the end. */
export function appendItem(text: string, value: unknown): string {
  return appendJsonItem(ensureJsonRoot(text, '[]'), [], value);
}

/** Takes out the items at these positions. */
export function removeItems(text: string, indexes: number[]): string {
  return indexes
    .toSorted((one, other) => other - one)
    .reduce((rest, index) => removeJsonItem(rest, [index]), text);
}

/** Sets one field of an item; `undefined` takes the field out. */
export function setField(text: string, index: number, field: string, value: unknown): string {
  return setJsonProperty(text, [index], field, value);
}

function itemNodes(text: string): Node[] {
  return parseTree(text, [], LENIENT)?.children ?? [];
}

import { applyEdits, type Edit, visit } from 'jsonc-parser';
import { looseName } from '../../shared/loose-name.ts';
import { assertUniqueKeys, parseJson } from '../storage/json.ts';

/** The paths in a plan or template whose values are text but may be typed as numbers. */
const TEXT_PATH =
  /^(tasks\/\d+\/(id|dependson|labels|when\/[^/]+)|fields\/\d+\/(choices|default)|keywords)(\/\d+)?$/;

/** Parses a plan or template file. A number at a `TEXT_PATH` becomes its source text, so 1.10 differs from 1.1. */
export function parsePlanJson(file: string, text: string, fix: string): unknown {
  const value = parseJson(file, text, fix);
  assertUniqueKeys(file, text);
  const edits: Edit[] = [];
  visit(text, {
    onLiteralValue(literal, offset, length, _line, _column, getPath) {
      if (typeof literal !== 'number') return;
      const source = text.slice(offset, offset + length);
      if (source !== String(literal) && TEXT_PATH.test(looseName(getPath().join('/'))))
        edits.push({ offset, length, content: `"${source}"` });
    },
  });
  return edits.length > 0 ? parseJson(file, applyEdits(text, edits), fix) : value;
}

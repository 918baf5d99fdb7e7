import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { setJsonProperty } from './json-edit.ts';
import { parseJson } from './json.ts';

test.each([
  ['{ "a": 1 }', 'b', [1, 2], '{ "a": 1, "b": [1, 2] }'],
  ['{\n\t"a": 1 // A\n}', 'b', 2, '{\n\t"a": 1, // A\n\t"b": 2\n}'],
  ['{\r\n    "a": 1,\r\n}', 'b', 2, '{\r\n    "a": 1,\r\n    "b": 2,\r\n}'],
  ['{"a": [1, 2, 3]}', 'a', [2], '{"a": [2]}'],
  ['{"a": [\n  1,\n  2 // Two\n]}', 'a', [2, 3, 4], '{"a": [\n  2, // Two\n  3,\n  4\n]}'],
  ['{"a": [\n  1,\n  2 // Two\n]}', 'a', [2], '{"a": [\n  2 // Two\n]}'],
])('%j with %s = %j keeps its layout', (text, name, value, expected) => {
  expect(setJsonProperty(text, [], name, value)).toBe(expected);
});

test('replacing a list keeps every comment, in any layout', () => {
  const list = fc.array(fc.nat(4), { maxLength: 4 });
  const gaps = fc.array(fc.constantFrom('', ' ', '\n  ', '/* note */', ' // note\n'), { minLength: 1 });
  fc.assert(
    fc.property(list, list, gaps, (before, after, layout) => {
      let index = 0;
      const text = JSON.stringify({ a: before }).replace(
        /[[,\]\d]/g,
        (token) => token + layout[index++ % layout.length],
      );
      const edited = setJsonProperty(text, [], 'a', after);
      expect(parseJson('file', edited, '')).toEqual({ a: after });
      expect(edited.split('note')).toHaveLength(text.split('note').length);
    }),
    { seed: 1, numRuns: 500 },
  );
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scopeOf } from './jql.ts';

test.each([
  ['  ', ''],
  ['order by rank', ''],
  ['a = 1 OR b = 2', ' AND (a = 1 OR b = 2)'],
  ['a = 1\r\nORDER\tBY created DESC', ' AND (a = 1)'],
  ['(a = 1)order by b', ' AND ((a = 1))'],
  ['summary ~ "order by :)" ORDER BY key', ' AND (summary ~ "order by :)")'],
  [String.raw`text ~ "it's \" (" AND b = '")'`, String.raw` AND (text ~ "it's \" (" AND b = '")')`],
  ['labels = reorder by', ' AND (labels = reorder by)'],
])('the filter %j is put in brackets without its order', (filter, added) => {
  expect(scopeOf('AND', filter)).toBe(`project = "AND"${added}`);
});

test.each(['a = 1) OR (b = 2', '(a = 1', 'a = "1', "a = '1", 'a = 1\\', '(a = 1 ORDER BY b)'])(
  'the filter %j is refused',
  (filter) => expect(() => scopeOf('SHOP', filter)).toThrow(expect.objectContaining({ field: 'jql' })),
);

test('no filter can close the bracket that holds it', async () => {
  const piece = fc.constantFrom('(', ')', '"', "'", '\\', ' ', 'a', ' OR ', ' order by ');
  await fc.assert(
    fc.property(fc.string({ unit: piece }), (filter) => {
      let scope;
      try {
        scope = scopeOf('SHOP', filter);
      } catch (error) {
        return void expect(error.field).toBe('jql');
      }
      const clause = scope.slice('project = "SHOP" AND '.length);
      let [depth, quote] = [0, ''];
      for (let at = 0; at < clause.length; at++) {
        const sign = clause[at];
        if (sign === '\\') at++;
        else if (quote) quote = sign === quote ? '' : quote;
        else if (`"'`.includes(sign)) quote = sign;
        else if (sign === '(') depth++;
        else if (sign === ')' && --depth === 0) return void expect(at).toBe(clause.length - 1);
      }
      expect(clause).toBe('');
    }),
    { seed: 1, numRuns: 5000 },
  );
});

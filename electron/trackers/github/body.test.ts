import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBody, writeBody } from './body.ts';

test('reads back what it wrote', async () => {
  const keys = fc.uniqueArray(fc.nat().map(String), { maxLength: 3 });
  const lines = fc.array(fc.constantFrom('', 'Text', '    code', 'Parent: #9', '<!-- note -->', '```'));
  const text = lines.map((each) => each.join('\n').trimEnd());
  const body = fc.record({ text, parent: keys, children: keys, blockers: keys, marker: fc.uuid() });
  await fc.assert(
    fc.property(body, (each) => void expect(readBody(writeBody(each))).toEqual({ ...each })),
    { seed: 1 },
  );
});

test('reads links that were edited in a browser, and keeps text that was added below them', () => {
  const edited =
    'Text\r\n\r\n<!-- rolecall:links --> \r\n\r\nparent:#1\r\nBlocked By: #2 #3,\r\n\r\nMore\r\n';
  expect(readBody(edited)).toEqual({
    text: 'Text\r\n\r\nMore',
    parent: ['1'],
    children: [],
    blockers: ['2', '3'],
  });
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseIssueLine } from './issue-line.ts';

test('reads an issue however it was saved', async () => {
  const issue = fc.record({
    title: fc.string(),
    body: fc.option(fc.string()),
    labels: fc.array(fc.string()),
  });
  await fc.assert(
    fc.property(issue, fc.boolean(), ({ title, body, labels }, asObjects) => {
      const line = JSON.stringify({
        title,
        body,
        labels: asObjects ? labels.map((name) => ({ name })) : labels,
      });
      expect(parseIssueLine(`\uFEFF ${line}\r`, 1)).toEqual({ title, body: body ?? '', labels });
    }),
    { seed: 1 },
  );
});

test.each([
  ['{"title": "a",}', 'not JSON'],
  ['[]', 'not an object'],
  ['{"Title": "a"}', '"title" must be text'],
  ['{"title": "a", "body": 1}', '"body" must be text'],
  ['{"title": "a", "labels": "bug"}', '"labels" must be a list'],
  ['{"title": "a", "labels": [null]}', 'each label'],
])('names the line and the cause for %s', (line, cause) => {
  expect(() => parseIssueLine(line, 7)).toThrow(`Line 7: ${cause}`);
});

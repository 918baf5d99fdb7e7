import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerIn, toPrompt } from './prompt.ts';

test('an answer is found bare, after a remark or in a fence', async () => {
  const wrap = fc.constantFrom(
    (json) => json,
    (json) => `Here it is: ${json}\n`,
    (json) => `About {this}:\r\n\`\`\`json\r\n${json}\r\n\`\`\`\r\nAnd {that}.`,
  );
  await fc.assert(
    fc.property(fc.string(), wrap, fc.constantFrom(0, 2), (text, around, indent) => {
      const value = { report: `${text}\n\`\`\`json\n{}\n\`\`\`` };
      expect(answerIn(around(JSON.stringify(value, null, indent)))).toEqual(value);
    }),
    { seed: 1 },
  );
  expect([answerIn('No.'), answerIn('{"cut": ')]).toEqual([undefined, undefined]);
});

test('a message is never taken for a command, and images go only where they are taken', () => {
  const message = { text: ' /logout', images: [{ mediaType: 'image/png', bytes: new Uint8Array(1) }] };
  expect(toPrompt([message], { preface: '', takesImages: false })).toEqual([
    { type: 'text', text: 'Message:  /logout' },
  ]);
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { adfToMarkdown } from '../../trackers/jira/markup/from-adf.ts';
import { wikiToMarkdown } from '../../trackers/jira/markup/from-wiki.ts';
import { markdownToAdf } from '../../trackers/jira/markup/to-adf.ts';
import { markdownToWiki } from '../../trackers/jira/markup/to-wiki.ts';
import { issueDirectives, withDirectives } from '../../../shared/issue-directives.ts';

const PIECES = [
  'word',
  ' ',
  '\n',
  '\n\n',
  '```',
  '`',
  '* ',
  '<!--',
  '{code}',
  '|',
  '\\',
  '## Directives for the agent',
];
const JOURNEYS = {
  'a browser’s edit': (body) => `${body}\n\nAdded later.`.replaceAll('\n', '\r\n'),
  'Jira Cloud': (body) => adfToMarkdown(markdownToAdf(body), () => undefined),
  'Jira Data Center': (body) => wikiToMarkdown(markdownToWiki(body), () => undefined),
};

test.each(Object.keys(JOURNEYS))('Directives survive %s', async (name) => {
  const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.property(text, (directives) => {
      expect(issueDirectives(JOURNEYS[name](withDirectives('- [ ] Done', directives)))).toBe(
        directives.trim() || null,
      );
    }),
    { seed: 5, numRuns: 300 },
  );
});

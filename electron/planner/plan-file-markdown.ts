import type { PhrasingContent, RootContent } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import type { PlanContent } from '../../shared/plan.ts';

const plain = (value: string): PhrasingContent => ({ type: 'text', value: value.replace(/\s+/g, ' ') });
const printed = (node: RootContent): string =>
  toMarkdown(node, { bullet: '-', extensions: [gfmToMarkdown()] }).trimEnd();
const heading = (depth: 1 | 2, title: string): string =>
  printed({ type: 'heading', depth, children: [plain(title)] });
const fact = (name: string, value: string): string =>
  value && `- **${name}:** ${printed({ type: 'paragraph', children: [plain(value)] })}`;

/** A plan as a document to read. Bodies are Markdown already; all else is escaped. */
export function planMarkdown({ epic, tasks }: PlanContent): string {
  const numbers = new Map(tasks.map(({ id }, index) => [id, index + 1]));
  const sections = tasks.flatMap(({ id, title, body, labels, persona, dependsOn, directives }) => [
    heading(2, `Task ${numbers.get(id)}: ${title}`),
    [
      fact('Persona', persona),
      fact('Depends on', dependsOn.map((other) => `task ${numbers.get(other)}`).join(', ')),
      fact('Labels', labels.join(', ')),
    ]
      .filter(Boolean)
      .join('\n'),
    body.trimEnd(),
    directives ? `**Directives**\n\n${printed({ type: 'code', value: directives })}` : '',
  ]);
  return `${[heading(1, epic.title), epic.body.trimEnd(), ...sections].filter(Boolean).join('\n\n')}\n`;
}

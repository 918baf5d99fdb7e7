import {
  formatTextFields,
  type Issue,
  type IssueDetails,
  type IssueLink,
  keyLabel,
} from '../../../shared/issue.ts';
import { table } from '../terminal/output.ts';

const linkRows = (name: string, links: IssueLink[] = []): string[][] =>
  links.map(({ key, title, state }, index) => [
    index === 0 ? name : '',
    `${keyLabel(key)} ${title} (${state})`,
  ]);

/** An issue as `issue show` prints it. */
export function issueText(issue: Issue, details: IssueDetails | null): string {
  const facts = [
    ['Status', issue.status ?? issue.state],
    ['Type', issue.type ?? ''],
    ['Labels', issue.labels.join(', ')],
    ['Assignees', issue.assignees.join(', ')],
    ['Persona', [`${issue.persona}.`, issue.route.reason, issue.route.warning].filter(Boolean).join(' ')],
    ...linkRows('Parent', details?.parent ? [details.parent] : []),
    ...linkRows('Children', details?.children),
    ...linkRows('Blocked by', details?.blockers),
    ['Address', issue.url ?? ''],
  ].filter(([, value]) => value);
  const comments = (details?.comments ?? []).map(
    ({ author, createdAt, body }) => `── ${author}, ${new Date(createdAt).toLocaleString()}\n${body}`,
  );
  return [
    `${keyLabel(issue.key)} ${issue.title}`,
    table(facts),
    issue.body,
    ...formatTextFields(details),
    ...comments,
  ]
    .filter(Boolean)
    .join('\n\n');
}

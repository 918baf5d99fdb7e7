import { Problem, report } from '../../shared/problem.ts';
import type { IssueText } from '../routing/evidence.ts';

/** Reads one line of JSON Lines as an issue, in our form or as `gh` and GitHub's API give it. */
export function parseIssueLine(line: string, lineNumber: number): IssueText {
  const bad = (cause: string): Problem =>
    new Problem(
      `Line ${lineNumber}: ${cause}.`,
      'Each line must be like {"title": "…", "body": "…", "labels": ["…"]}.',
    );
  let value: unknown;
  try {
    // trim() also takes a byte order mark.
    value = JSON.parse(line.trim());
  } catch (error) {
    throw bad(`not JSON (${report(error).message})`);
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw bad('not an object');
  const fields = value as Record<string, unknown>;
  const [title, body, type] = [fields.title, fields.body ?? '', nameOf(fields.type) ?? undefined];
  if (typeof title !== 'string') throw bad('"title" must be text');
  if (typeof body !== 'string') throw bad('"body" must be text or null');
  if (type !== undefined && typeof type !== 'string') throw bad('"type" must be text or {"name": "…"}');
  const names = (kind: 'label' | 'component'): string[] => {
    const given = fields[`${kind}s`] ?? [];
    if (!Array.isArray(given)) throw bad(`"${kind}s" must be a list`);
    const all = given.map(nameOf);
    if (!all.every((name) => typeof name === 'string'))
      throw bad(`each ${kind} must be text or {"name": "…"}`);
    return all;
  };
  return {
    title,
    body,
    labels: names('label'),
    type,
    ...('components' in fields && { components: names('component') }),
  };
}

const nameOf = (value: unknown): unknown => (value as { name?: unknown } | null)?.name ?? value;

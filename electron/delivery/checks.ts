import type { Check } from '../../shared/delivery.ts';
import type { GitHubClient } from '../trackers/github/client.ts';
import { nextPage } from '../trackers/http.ts';

/** A check run or a commit status, with what it says of itself. */
export interface ReportedCheck extends Check {
  id: string;
  report: string;
  /** Where its notes on single lines are, if it has any. */
  annotations?: string;
}

interface CheckRun {
  id: number;
  name: string;
  conclusion: string | null;
  html_url: string | null;
  output?: { title: string | null; summary: string | null; text: string | null; annotations_count?: number };
}

interface Annotation {
  path: string;
  start_line: number;
  message: string;
}

interface CommitStatus {
  id: number;
  context: string;
  state: string;
  description: string | null;
  target_url: string | null;
}

const STATES: Record<string, Check['state']> = {
  success: 'passed',
  pending: 'pending',
  neutral: 'skipped',
  skipped: 'skipped',
  // GitHub marks a check as stale when it has not completed in 14 days.
  stale: 'cancelled',
  cancelled: 'cancelled',
};
const stateOf = (word: string | null): Check['state'] => STATES[word ?? 'pending'] ?? 'failed';

/** Every page of a list that GitHub wraps in an object, or null if the token may not read it. */
async function wrappedList<Item>(client: GitHubClient, first: string, field: string): Promise<Item[] | null> {
  const items: Item[] = [];
  for (let path: string | null = `${first}?per_page=100`; path;) {
    const reply = await client.send(path);
    if (reply.status === 403) return null;
    if (reply.status === 404) break;
    if (reply.status >= 300) client.read(reply);
    items.push(...(JSON.parse(reply.text) as Record<string, Item[]>)[field]!);
    path = nextPage(reply);
  }
  return items;
}

/** A commit's checks, from both of GitHub's systems for them. */
export async function readChecks(
  client: GitHubClient,
  commit: string,
): Promise<{ checks: ReportedCheck[]; hidden: boolean }> {
  const [runs, statuses] = await Promise.all([
    wrappedList<CheckRun>(client, `/commits/${commit}/check-runs`, 'check_runs'),
    wrappedList<CommitStatus>(client, `/commits/${commit}/status`, 'statuses'),
  ]);
  const checks = [
    ...(runs ?? []).map(({ id, name, conclusion, html_url: url, output }) => ({
      id: `check:${id}`,
      name,
      state: stateOf(conclusion),
      url,
      report: [output?.title, output?.summary, output?.text].filter(Boolean).join('\n'),
      annotations: output?.annotations_count ? `/check-runs/${id}/annotations` : undefined,
    })),
    ...(statuses ?? []).map(({ id, context, state, description, target_url: url }) => ({
      id: `status:${id}`,
      name: context,
      state: stateOf(state),
      url,
      report: description ?? '',
    })),
  ];
  return { checks, hidden: !runs || !statuses };
}

/** A check's first notes on single lines. They only add to its report, so any other answer gives none. */
export async function readAnnotations(client: GitHubClient, path: string): Promise<string[]> {
  const { status, text } = await client.send(`${path}?per_page=50`);
  const notes: unknown = status === 200 && JSON.parse(text);
  if (!Array.isArray(notes)) return [];
  return (notes as Annotation[]).map((note) => `${note.path}:${note.start_line}: ${note.message}`);
}

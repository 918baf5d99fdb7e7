import { type IssueEdit, keyLabel, type LabelChange } from '../../../shared/issue.ts';
import { problemText, report } from '../../../shared/problem.ts';
import { Dropped, type NewIssue } from '../tracker.ts';
import { readBody, storedMarker, writeBody } from './body.ts';
import type { GitHubClient } from './client.ts';
import { type GitHubIssue, isEpicType, labelsOf, toIssue } from './issue.ts';
import { hasRoom, setParent } from './links.ts';

/** Adds an issue. Without push access GitHub leaves out its labels and type, and still reports success. */
export async function createIssue(client: GitHubClient, draft: NewIssue): Promise<GitHubIssue> {
  const { title, labels, marker } = draft;
  const parent = draft.parent ? await client.issue(draft.parent) : undefined;
  const type = draft.epic ? await epicType(client) : undefined;
  const body = writeBody({ ...readBody(''), text: draft.body, marker: marker && storedMarker(marker) });
  draft.witness?.sending();
  const reply = await client.send('/issues', {
    method: 'POST',
    body: { title, body, labels, type, parent_issue_id: parent && hasRoom(parent) ? parent.id : undefined },
  });
  if (reply.status >= 400 && reply.status < 500) draft.witness?.refused();
  let issue = client.read<GitHubIssue>(reply);
  draft.witness?.created(String(issue.number));
  // Older servers ignore `parent_issue_id`, and a full parent is not given it.
  if (parent && !issue.parent_issue_url)
    try {
      await setParent(client, String(issue.number), String(parent.number));
      issue = await client.issue(String(issue.number));
    } catch (error) {
      const message = `GitHub added #${issue.number}, but not under #${parent.number}.`;
      throw new Dropped(message, problemText(report(error)), toIssue(issue, client.host));
    }
  return checked(client, issue, [
    ...labels.filter((name) => !hasLabel(issue, name)).map((name) => `the label “${name}”`),
    type && !issue.type && `the type “${type}”`,
  ]);
}

/** Edits an issue, and keeps the marker and links below its text. */
export async function updateIssue(
  client: GitHubClient,
  key: string,
  { title, body, state }: Omit<IssueEdit, 'labels'>,
  reason?: string,
): Promise<GitHubIssue> {
  const old = await client.issue(key);
  const whole = body === undefined ? undefined : writeBody({ ...readBody(old.body), text: body });
  const issue = await client.patch(old, { title, body: whole, state, state_reason: reason });
  // GitHub tidies white space.
  const differs = (sent: string | undefined, saved?: string | null): boolean =>
    sent !== undefined && sent.replace(/\s/g, '') !== (saved ?? '').replace(/\s/g, '');
  return checked(client, issue, [
    differs(title, issue.title) && 'the title',
    differs(whole, issue.body) && 'the text',
    differs(state, issue.state) && 'the state',
  ]);
}

/** Changes labels one by one, so that those which others add meanwhile stay. */
export async function labelIssue(
  client: GitHubClient,
  key: string,
  { add = [], remove = [] }: LabelChange,
): Promise<GitHubIssue> {
  const old = await client.issue(key);
  const path = `/issues/${key}/labels`;
  const labels = add.filter((name) => !hasLabel(old, name));
  if (labels.length) await client.ask(path, { method: 'POST', body: { labels } });
  const unwanted = labelsOf(old).filter((name) => isAmong(remove, name) && !isAmong(add, name));
  for (const name of unwanted) {
    const reply = await client.send(`${path}/${encodeURIComponent(name)}`, { method: 'DELETE' });
    // A 404 says that someone else took it off first.
    if (reply.status >= 300 && reply.status !== 404) client.read(reply);
  }
  const issue = await client.issue(key);
  return checked(client, issue, [
    ...labels.filter((name) => !hasLabel(issue, name)).map((name) => `the label “${name}”`),
    ...unwanted.filter((name) => hasLabel(issue, name)).map((name) => `the removal of “${name}”`),
  ]);
}

const isAmong = (names: string[], name: string): boolean =>
  names.some((each) => each.trim().toLowerCase() === name.trim().toLowerCase());

const hasLabel = (issue: GitHubIssue, name: string): boolean => isAmong(labelsOf(issue), name);

/** Only organisations have types, and only some have one for epics. */
async function epicType(client: GitHubClient): Promise<string | undefined> {
  const reply = await client.send('/issue-types');
  if (reply.status !== 200) return undefined;
  const types = client.read<{ name: string; is_enabled?: boolean }[]>(reply);
  return types.find(({ name, is_enabled: enabled }) => isEpicType(name) && enabled !== false)?.name;
}

function checked(client: GitHubClient, issue: GitHubIssue, faults: unknown[]): GitHubIssue {
  const missing = faults.filter(Boolean);
  if (!missing.length) return issue;
  throw new Dropped(
    `GitHub saved ${keyLabel(String(issue.number))} without ${missing.join(', ')}.`,
    `It does that when an account may not write to the repository. Ask for write access to ${client.name}.`,
    toIssue(issue, client.host),
  );
}

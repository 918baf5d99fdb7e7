import { Problem } from '../../../shared/problem.ts';
import type { Tracker, TrackerIssue } from '../tracker.ts';
import { blockerEnd, blockersOf, selectBlockerLinkType } from './blocks.ts';
import { checkLimits } from './limits.ts';
import { isEpicType, parentKeyOf, type Project, stateOf } from './project.ts';
import type { JiraIssue } from './shapes.ts';
import { setState } from './transitions.ts';
import { confirm, write } from './write.ts';

/** Sends only what differs, since a description rewritten from Markdown loses what Markdown cannot say. */
export async function update(
  project: Project,
  key: string,
  { title, body, state }: Parameters<Tracker['update']>[1],
): Promise<TrackerIssue> {
  const { dialect } = project;
  const issue = await project.read(key);
  let now = project.toIssue(issue, await dialect.epicFields());
  const newTitle = title === now.title ? undefined : title;
  const newBody = body === now.body ? undefined : body;
  checkLimits({ title: newTitle, body: newBody });
  if (newTitle !== undefined || newBody !== undefined) {
    const description =
      newBody === undefined ? undefined : newBody.trim() ? dialect.fromMarkdown(newBody) : null;
    const old = now.body;
    now = await edit(project, issue, { fields: { summary: newTitle, description } });
    confirm(now, {
      summary: newTitle === undefined || now.title.trim() === newTitle.trim(),
      // Jira tidies what it stores, so any change counts as kept.
      description:
        newBody === undefined || now.body !== old || now.body === project.markdown(description, issue),
    });
  }
  return state && state !== stateOf(issue.fields.status) ? setState(project, issue, state) : now;
}

/** Adds and removes labels without touching the others. */
export async function label(
  project: Project,
  key: string,
  { add = [], remove = [] }: Parameters<Tracker['label']>[1],
): Promise<TrackerIssue> {
  checkLimits({ labels: add });
  const unwanted = remove.filter((name) => !add.includes(name));
  const labels = [...unwanted.map((name) => ({ remove: name })), ...add.map((name) => ({ add: name }))];
  if (!labels.length) return project.get(key);
  const now = await edit(project, await project.read(key), { update: { labels } });
  const has = (name: string): boolean => now.labels.includes(name);
  return confirm(now, { labels: add.every(has) && !unwanted.some(has) });
}

/** Puts an issue in an epic or takes it out, or gives a sub-task another parent. */
export async function setParent(project: Project, key: string, parentKey: string | null): Promise<void> {
  const epics = await project.dialect.epicFields();
  const issue = await project.read(key);
  const parent = parentKey ? await existing(project, parentKey) : null;
  const wanted = parent?.key ?? null;
  if (parentKeyOf(issue, epics) === wanted) return;
  const subtask = issue.fields.issuetype?.subtask;
  if (subtask && !parent)
    throw new Problem(
      `${issue.key} is a sub-task, which must have a parent.`,
      'Convert it to an issue in Jira.',
    );
  if (!subtask && parent && !isEpicType(parent, epics))
    throw new Problem(
      `${parent.key} is not an epic, so Jira allows only sub-tasks under it.`,
      `Choose an epic, or convert ${issue.key} to a sub-task in Jira.`,
    );
  const change = subtask ? { fields: { parent: { key: wanted } } } : await project.dialect.epicEdit(wanted);
  const now = await edit(project, issue, change);
  confirm(now, { parent: now.parentKey === wanted });
}

/** Makes or removes the link that says `blockerKey` blocks `key`. */
export async function setBlocker(
  project: Project,
  key: string,
  blockerKey: string,
  blocks: boolean,
): Promise<void> {
  const { client, dialect } = project;
  const { blockedByLink } = client.connection;
  const issue = await project.read(key);
  const other = blocks ? (await existing(project, blockerKey)).key : blockerKey.toUpperCase();
  const linksOn = (blocked: JiraIssue): string[] =>
    blockersOf(blocked, blockedByLink).flatMap(({ linkId, blocker }) =>
      blocker.key === other ? linkId : [],
    );
  if (linksOn(issue).length > 0 === blocks) return;
  if (other === issue.key) throw new Problem(`${other} cannot block itself.`, 'Choose another issue.');

  if (blocks) {
    const type = await selectBlockerLinkType(client);
    const [inward, outward] =
      blockerEnd(type, blockedByLink) === 'inwardIssue' ? [other, issue.key] : [issue.key, other];
    await write(project, `link ${issue.key} to ${other}`, '/issueLink', {
      method: 'POST',
      body: { type: { id: type.id }, inwardIssue: { key: inward }, outwardIssue: { key: outward } },
    });
  }
  for (const id of linksOn(issue))
    await client.ask(`unlink ${issue.key} from ${other}`, `/issueLink/${id}`, { method: 'DELETE' });
  dialect.written?.(issue.id);
  const now = await project.read(key);
  confirm(project.toIssue(now, await dialect.epicFields()), { blocker: linksOn(now).length > 0 === blocks });
}

/** Adds a comment. */
export async function comment(project: Project, key: string, markdown: string): Promise<void> {
  checkLimits({ body: markdown });
  const issue = await project.read(key);
  const made = await write<{ id?: string } | null>(
    project,
    `comment on ${issue.key}`,
    `/issue/${issue.key}/comment`,
    {
      method: 'POST',
      body: { body: project.dialect.fromMarkdown(markdown) },
    },
  );
  confirm(project.toIssue(issue, await project.dialect.epicFields()), { comment: Boolean(made?.id) });
}

/** Shows a pull request on the issue. Its address is the link's `globalId`, so a repeat updates the link. */
export async function linkPullRequest(
  project: Project,
  key: string,
  { url, title }: { url: string; title: string },
): Promise<void> {
  const issue = await project.read(key);
  await write(project, `link the pull request to ${issue.key}`, `/issue/${issue.key}/remotelink`, {
    method: 'POST',
    body: { globalId: url, relationship: 'pull request', object: { url, title: title.slice(0, 255) } },
  });
}

async function edit(project: Project, { id, key }: JiraIssue, body: object): Promise<TrackerIssue> {
  await write(project, `change ${key}`, `/issue/${key}`, { method: 'PUT', body });
  project.dialect.written?.(id);
  return project.get(key);
}

/** A parent or a blocker can be in any project. */
async function existing(project: Project, key: string): Promise<JiraIssue> {
  const issue = await project.find(key);
  if (!issue)
    throw new Problem(`${key} does not exist, or your account cannot see it.`, 'Check the key in Jira.');
  return issue;
}

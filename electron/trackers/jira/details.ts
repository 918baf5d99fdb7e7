import type { Image, IssueDetails } from '../../../shared/issue.ts';
import { Problem } from '../../../shared/problem.ts';
import { together } from '../../processes/together.ts';
import { blockersOf } from './blocks.ts';
import { isEpicType, parentKeyOf, type Project } from './project.ts';
import type { JiraComment } from './shapes.ts';
import { ALL_FIELDS_QUERY, listTextFields } from './text-fields.ts';

const ATTACHMENT = /^\/(?:rest\/api\/3\/attachment\/content\/\d+|secure\/attachment\/\d+\/[^/\\?#]+)$/;

/** An issue's text fields, comments, relations and images, fresh. */
export async function details(project: Project, key: string): Promise<IssueDetails> {
  const { client, dialect } = project;
  // All are asked at once, and the issue's own failure is the one to report.
  const [issue, epics, comments] = await together([
    project.read(key, ALL_FIELDS_QUERY),
    dialect.epicFields(),
    client.all<JiraComment>(
      `show the comments on ${key}`,
      `/issue/${encodeURIComponent(key)}/comment`,
      'comments',
    ),
  ]);
  const parentKey = parentKeyOf(issue, epics);
  const [parent, inEpic] = await Promise.all([
    issue.fields.parent ?? (parentKey ? project.find(parentKey) : null),
    isEpicType(issue, epics) ? dialect.issuesOf(issue.key) : [],
  ]);
  const children = [...inEpic, ...(issue.fields.subtasks ?? [])];
  const blockers = blockersOf(issue, client.connection.blockedByLink).map(({ blocker }) => blocker);
  const [childLinks, blockerLinks] = [children, blockers].map((issues) => [
    ...new Map(issues.map((other) => [other.id, project.toLink(other)])).values(),
  ]);
  return {
    textFields: listTextFields(project, issue),
    comments: comments.map(({ id, author, body, created }) => ({
      id,
      author: author?.displayName ?? 'Anonymous',
      body: project.markdown(body, issue),
      createdAt: Date.parse(created),
    })),
    parent: parent && project.toLink(parent),
    children: childLinks!,
    blockers: blockerLinks!,
    images: project.images(issue),
  };
}

/** Fetches an attachment of this site, and nothing else. */
export async function image({ client, site }: Project, url: string): Promise<Image> {
  const path = url.startsWith(site) ? url.slice(site.length) : '';
  if (!ATTACHMENT.test(path))
    throw new Problem(`${url} is not attached to an issue on ${site}.`, 'Open it in your browser.');
  return client.image(path);
}

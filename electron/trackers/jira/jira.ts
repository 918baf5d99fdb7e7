import type { JiraConnection } from '../../../shared/tracker.ts';
import type { Access } from '../http.ts';
import type { Tracker } from '../tracker.ts';
import { check } from './check.ts';
import { Client } from './client.ts';
import { cloud } from './cloud.ts';
import { create, findByMarker, requiredFields } from './create.ts';
import { dataCenter } from './data-center.ts';
import { details, image } from './details.ts';
import { comment, label, linkPullRequest, setBlocker, setParent, update } from './edit.ts';
import { scopeOf } from './jql.ts';
import { pages } from './listing.ts';
import { Project } from './project.ts';
import { setStatus, statuses } from './transitions.ts';

/** One project's issues on Jira Cloud or Data Center. */
export function openJira(connection: JiraConnection, access: Access): Tracker {
  const client = new Client(connection, access);
  const dialect = connection.auth === 'pat' ? dataCenter(client) : cloud(client);
  const project = new Project(client, dialect);
  const { present } = project.dialect;
  const { jql } = connection;
  return {
    test: (options) => check(project, options),
    pages: (since) => pages(project, since),
    present: present && ((keys) => present(keys, jql && scopeOf(project.key, jql))),
    get: (key) => project.get(key),
    details: (key) => details(project, key),
    image: (url) => image(project, url),
    create: (draft) => create(project, draft),
    requiredFields: (kind) => requiredFields(project, kind),
    asStored: (markdown) =>
      markdown.trim() && dialect.toMarkdown(dialect.fromMarkdown(markdown), () => undefined),
    findByMarker: (marker) => findByMarker(project, marker),
    update: (key, edit) => update(project, key, edit),
    label: (key, change) => label(project, key, change),
    setParent: (key, parentKey) => setParent(project, key, parentKey),
    setBlocker: (key, blockerKey, blocks) => setBlocker(project, key, blockerKey, blocks),
    comment: (key, markdown) => comment(project, key, markdown),
    statuses: (key) => statuses(project, key),
    setStatus: (key, id) => setStatus(project, key, id),
    linkPullRequest: (key, pullRequest) => linkPullRequest(project, key, pullRequest),
  };
}

import type { issueChannels } from '../../../shared/ipc/issues.ts';
import type { Handlers } from '../ipc.ts';

const PAGE_SIZE = 100;

export const issueHandlers: Handlers<typeof issueChannels> = {
  'issues.list': ({ projectId, after, ...filter }, { issues }) =>
    issues.list(projectId, filter, { after, size: PAGE_SIZE }),
  'issues.facets': ({ projectId }, { issues }) => issues.facets(projectId),
  'issues.resolve': ({ projectId, text }, { issues }) => issues.resolve(projectId, text),
  'issues.get': ({ projectId, key }, { issues }) => issues.get(projectId, key),
  'issues.details': ({ projectId, key }, { issues }) => issues.details(projectId, key),
  'issues.refresh': ({ projectId, key }, { issues }) => issues.refresh(projectId, key),
  'issues.image': ({ projectId, key, url }, { issues }) => issues.image(projectId, key, url),

  'issues.add': ({ projectId, draft, local }, { issues }) => issues.add(projectId, draft, { local }),
  'issues.update': ({ projectId, key, edit }, { issues }) => issues.update(projectId, key, edit),
  'issues.label': ({ projectId, key, ...change }, { issues }) => issues.label(projectId, key, change),
  'issues.choosePersona': ({ projectId, key, persona }, { issues }) =>
    issues.choosePersona(projectId, key, persona),
  'issues.savePersonaLabel': ({ projectId, key }, { issues }) => issues.savePersonaLabel(projectId, key),
  'issues.setParent': ({ projectId, key, parent }, { issues }) => issues.setParent(projectId, key, parent),
  'issues.setBlocker': ({ projectId, key, blocker, blocks }, { issues }) =>
    issues.setBlocker(projectId, key, blocker, blocks),
  'issues.comment': ({ projectId, key, text }, { issues }) => issues.comment(projectId, key, text),
  'issues.statuses': ({ projectId, key }, { issues }) => issues.statuses(projectId, key),
  'issues.setStatus': ({ projectId, key, id }, { issues }) => issues.setStatus(projectId, key, id),

  'issues.sync': ({ projectId, full }, { issues }) => issues.sync(projectId, { full }),
  'issues.cancelSync': ({ projectId }, { issues }) => issues.cancelSync(projectId),
  'issues.status': ({ projectId }, { issues }) => issues.status(projectId),
};

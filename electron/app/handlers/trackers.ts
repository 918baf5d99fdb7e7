import type { trackerChannels } from '../../../shared/ipc/trackers.ts';
import { keyringProblem } from '../../trackers/keyring.ts';
import type { Handlers } from '../ipc.ts';

export const trackerHandlers: Handlers<typeof trackerChannels> = {
  'trackers.list': ({ projectId }, { trackers }) => trackers.list(projectId),
  'trackers.save': async ({ projectId, id, draft }, { trackers }) =>
    (await (id ? trackers.edit(projectId, id, draft) : trackers.add(projectId, draft))).description,
  'trackers.use': ({ projectId, id }, { trackers }) => trackers.use(projectId, id),
  'trackers.remove': ({ projectId, id }, { trackers }) => trackers.remove(projectId, id),
  'trackers.check': ({ projectId, id }, { trackers }) => trackers.check(projectId, id),
  'trackers.keyringProblem': () => keyringProblem(),
  'trackers.fork': ({ projectId }, { trackers }) => trackers.fork(projectId),
  'trackers.answerFork': ({ projectId, useParent }, { trackers }) =>
    trackers.answerFork(projectId, useParent),
};

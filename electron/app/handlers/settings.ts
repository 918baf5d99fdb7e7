import type { settingsChannels } from '../../../shared/ipc/settings.ts';
import type { Handlers } from '../ipc.ts';

export const settingsHandlers: Handlers<typeof settingsChannels> = {
  'settings.user': (_input, { settings }) => settings.user(),
  'settings.changeUser': ({ change }, { settings }) => settings.changeUser(change),
  'settings.project': ({ projectId }, { settings }) => settings.project(projectId),
  'settings.changeProject': ({ projectId, change }, { settings }) =>
    settings.changeProject(projectId, change),
  'settings.suggest': ({ projectId }, { settings }) => settings.suggest(projectId),
  'rules.list': ({ projectId }, { rules }) => rules.list(projectId),
  'rules.remove': ({ projectId, rule }, { rules }) => rules.remove(projectId, rule),
};

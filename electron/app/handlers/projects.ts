import type { projectChannels } from '../../../shared/ipc/projects.ts';
import { isCheckout } from '../../projects/projects.ts';
import { showOpenDialog } from '../file-dialogs.ts';
import type { Handlers } from '../ipc.ts';

export const projectHandlers: Handlers<typeof projectChannels> = {
  'projects.list': async (_input, { projects, launch }) => {
    await launch;
    const [shown, ...others] = await projects.list();
    return shown ? [{ ...shown, missing: !isCheckout(shown.path) }, ...others] : [];
  },
  'projects.choose': async (_input, { projects, window }) => {
    const { filePaths } = await showOpenDialog(window, {
      title: 'Open a git repository',
      properties: ['openDirectory'],
    });
    return filePaths[0] ? projects.open(filePaths[0]) : null;
  },
  'projects.open': ({ path }, { projects }) => projects.open(path),
  'projects.trust': ({ projectId, trusted }, { projects }) => projects.trust(projectId, trusted),
  'projects.findFiles': ({ projectId, text }, { projects }) => projects.findFiles(projectId, text),
};

import { shell } from 'electron';
import type { planChannels } from '../../../shared/ipc/plans.ts';
import { toSlug } from '../../../shared/persona.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Handlers } from '../ipc.ts';
import { showOpenDialog, showSaveDialog } from '../file-dialogs.ts';
import { readText, writeText } from '../../storage/text-file.ts';

const FILTERS = {
  json: { name: 'Plan', extensions: ['json'] },
  markdown: { name: 'Markdown', extensions: ['md'] },
};

export const planHandlers: Handlers<typeof planChannels> = {
  'plans.list': ({ projectId }, { plans }) => plans.list(projectId),
  'plans.get': ({ planId }, { plans }) => plans.get(planId),
  'plans.create': ({ projectId, content }, { plans }) => plans.create(projectId, content),
  'plans.save': ({ planId, content, version }, { plans }) => plans.save(planId, content, version),
  'plans.delete': ({ planId }, { plans }) => plans.delete(planId),
  'plans.restore': ({ planId }, { plans }) => plans.restore(planId),
  'plans.import': async ({ projectId }, { plans, window }) => {
    const { filePaths } = await showOpenDialog(window, {
      title: 'Import a plan',
      properties: ['openFile'],
      filters: [FILTERS.json],
    });
    return filePaths[0] ? plans.import(projectId, filePaths[0], readText(filePaths[0])) : null;
  },
  'plans.export': async ({ planId, format }, { plans, window }) => {
    const name = toSlug((await plans.get(planId)).epic.title.slice(0, 60)) || 'plan';
    const { filePath } = await showSaveDialog(window, {
      title: 'Export the plan',
      defaultPath: `${name}.${FILTERS[format].extensions[0]}`,
      filters: [FILTERS[format]],
    });
    if (!filePath) return null;
    writeText(filePath, await plans.export(planId, format));
    return filePath;
  },
  'plans.templates': ({ projectId }, { templates }) => templates.list(projectId),
  'plans.fromTemplate': ({ projectId, name, answers }, { templates }) =>
    templates.use(projectId, name, answers),
  'plans.showTemplates': async ({ projectId }, { templates }) => {
    const folder = await templates.userFolder(projectId);
    const failure = await shell.openPath(folder);
    if (failure) throw new Problem(`${folder} could not be opened.`, failure);
  },
  'plans.saveAsTemplate': async ({ planId, ...options }, { plans, templates }) =>
    templates.save(await plans.get(planId), options),
};

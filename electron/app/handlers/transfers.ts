import path from 'node:path';
import type { transferChannels } from '../../../shared/ipc/transfers.ts';
import type { Handlers } from '../ipc.ts';
import { showOpenDialog, showSaveDialog } from '../file-dialogs.ts';
import { writeText } from '../../storage/text-file.ts';

export const transferHandlers: Handlers<typeof transferChannels> = {
  'transfers.found': async ({ projectId }, { transfers, projects }) =>
    transfers.found(projectId === undefined ? undefined : (await projects.get(projectId)).path),
  'transfers.choose': async ({ kind }, { window }) => {
    const { filePaths } = await showOpenDialog(window, {
      title: 'Import personas',
      properties: [kind, 'multiSelections', 'showHiddenFiles'],
    });
    return filePaths;
  },
  'transfers.review': ({ paths, projectId }, { transfers }) => transfers.review(paths, projectId),
  'transfers.candidate': async ({ reviewId, index }, { transfers }) => {
    const fields = await transfers.candidate(reviewId, index);
    const { scanPersona } = await import('../../personas/applying/scan.ts');
    return { fields, flags: scanPersona(fields) };
  },
  'transfers.accept': ({ reviewId, indexes }, { transfers }) => transfers.accept(reviewId, indexes),
  'transfers.preview': ({ slug, format, projectId }, { transfers }) =>
    transfers.export(slug, format, projectId),
  'transfers.export': async ({ slug, format, projectId }, { transfers, window }) => {
    const { text, fileName } = await transfers.export(slug, format, projectId);
    const { filePath } = await showSaveDialog(window, {
      title: 'Export the persona',
      defaultPath: path.basename(fileName),
      properties: ['showHiddenFiles', 'createDirectory', 'showOverwriteConfirmation'],
    });
    if (!filePath) return null;
    writeText(filePath, text);
    return filePath;
  },
};

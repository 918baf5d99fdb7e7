import type { reviewChannels } from '../../../shared/ipc/review.ts';
import type { Handlers } from '../ipc.ts';
import { IN_THE_WINDOW } from '../viewer.ts';

export const reviewHandlers: Handlers<typeof reviewChannels> = {
  'review.files': ({ runId }, { review }) => review.files(runId),
  'review.file': ({ runId, ...file }, { review }) => review.file(runId, file),
  'review.excludedFiles': ({ runId }, { review }) => review.listExcludedFiles(runId),
  'review.include': ({ runId, paths }, { review }) => review.includeFiles(runId, paths),
  'review.comments': ({ runId }, { review }) => review.comments.list(runId),
  'review.comment': ({ runId, ...comment }, { review }) => review.comments.add(runId, comment),
  'review.edit': ({ runId, id, text }, { review }) => review.comments.edit(runId, id, text),
  'review.delete': ({ runId, id }, { review }) => review.comments.delete(runId, id),
  'review.send': async ({ runId }, { review }) => void (await review.send(runId, IN_THE_WINDOW)),
};

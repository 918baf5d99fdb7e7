import type { runChannels } from '../../../shared/ipc/runs.ts';
import type { Handlers } from '../ipc.ts';
import { IN_THE_WINDOW } from '../viewer.ts';

export const runHandlers: Handlers<typeof runChannels> = {
  'runs.preview': async (request, { runs }) => (await runs.preview(request)).prompt,
  'runs.expectedServers': (request, { runs }) => runs.expectedServers(request),
  'runs.start': (request, { runs }) => runs.start(request, IN_THE_WINDOW),
  'runs.list': ({ projectId, issueId }, { runs }) => runs.list(projectId, issueId),
  'runs.statuses': ({ projectId }, { runs }) => runs.statuses(projectId),
  'runs.prompt': ({ runId }, { runs }) => runs.prompt(runId),
  'runs.transcript': ({ runId, last, count }, { transcripts }) => transcripts.slice(runId, last, count),
  'runs.entry': ({ runId, seq }, { transcripts }) => transcripts.whole(runId, seq),
  'runs.answer': ({ runId, seq, answer }, { runs }) => runs.answer(runId, seq, answer),
  'runs.resume': ({ runId, ...steering }, { runs }) => runs.resume(runId, steering, IN_THE_WINDOW),
  'runs.retry': ({ runId }, { runs }) => runs.retry(runId, IN_THE_WINDOW),
  'runs.switchPersona': ({ runId, persona }, { runs }) => runs.switchPersona(runId, persona),
  'runs.bases': ({ projectId }, { runs }) => runs.bases(projectId),
  'runs.directories': ({ projectId }, { runs }) => runs.listDirectories(projectId),
  'runs.slashCommands': ({ runId }, { runs }) => runs.listSlashCommands(runId),
  'runs.dismissQuestion': ({ runId }, { runs }) => runs.dismissQuestion(runId),
  'runs.live': (_input, { runs }) => runs.live(),
  'attachments.add': (image, { attachments }) => attachments.add(image),
  'attachments.read': ({ name }, { attachments }) => attachments.read(name),
  'runs.stop': async ({ runId }, { runs }) => void (await runs.stop(runId)),
};

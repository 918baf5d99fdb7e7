import type { worktreeChannels } from '../../../shared/ipc/worktrees.ts';
import type { Handlers } from '../ipc.ts';

export const worktreeHandlers: Handlers<typeof worktreeChannels> = {
  'worktrees.list': ({ projectId }, { worktrees }) => worktrees.list(projectId),
  'worktrees.size': ({ runId }, { worktrees }) => worktrees.size(runId),
  'worktrees.inspect': ({ runId }, { worktrees }) => worktrees.inspect(runId),
  'worktrees.clean': ({ runId, confirmed }, { worktrees }) => worktrees.clean(runId, { confirmed }),
  'worktrees.cleanAll': async ({ projectId }, { worktrees }) =>
    worktrees.cleanEach(await worktrees.ended(projectId)),
  'worktrees.open': ({ runId, target }, { worktrees }) => worktrees.open(runId, target),
};

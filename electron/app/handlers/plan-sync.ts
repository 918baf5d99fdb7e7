import type { planSyncChannels } from '../../../shared/ipc/plan-sync.ts';
import type { Handlers } from '../ipc.ts';

export const planSyncHandlers: Handlers<typeof planSyncChannels> = {
  'planSync.status': ({ planId }, { planSync }) => planSync.status(planId),
  'planSync.preview': ({ planId, taskId }, { planSync }) => planSync.preview(planId, taskId),
  'planSync.sync': ({ planId, ...request }, { planSync }) => planSync.sync(planId, request),
  'planSync.cancel': ({ planId }, { planSync }) => planSync.cancel(planId),
};

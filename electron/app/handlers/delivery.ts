import type { deliveryChannels } from '../../../shared/ipc/delivery.ts';
import type { Handlers } from '../ipc.ts';
import { IN_THE_WINDOW } from '../viewer.ts';

export const deliveryHandlers: Handlers<typeof deliveryChannels> = {
  'delivery.plan': ({ runId }, { deliveries }) => deliveries.plan(runId),
  'delivery.deliver': ({ runId, ...request }, { deliveries }) => deliveries.deliver(runId, request),
  'delivery.status': ({ runId }, { deliveries }) => deliveries.status(runId),
  'delivery.feedback': ({ runId }, { deliveries }) => deliveries.listFeedback(runId),
  async 'delivery.sendFeedback'({ runId, keys }, { deliveries }) {
    const { count, handOver } = await deliveries.feedback(runId, { include: keys, onlyIncluded: true });
    await handOver?.(IN_THE_WINDOW);
    return count;
  },
  async 'delivery.update'({ runId, ...options }, { deliveries }) {
    const { handOver, ...update } = await deliveries.update(runId, options);
    await handOver?.(IN_THE_WINDOW);
    return update;
  },
};

import { z } from 'zod';
import type { Delivered, DeliveryPlan, FeedbackItem, PullRequestStatus, Update } from '../delivery.ts';
import { channel, runId } from './channel.ts';

/** Changes whenever the answer may have, so that the window asks again then and only then. */
const version = z.string();
const hooks = z.boolean().optional();

export const deliveryChannels = {
  'delivery.plan': channel({ runId, version }).returns<DeliveryPlan>(),
  'delivery.deliver': channel({
    runId,
    title: z.string().optional(),
    body: z.string().optional(),
    draft: z.boolean().optional(),
    hooks,
  }).returns<Delivered>(),
  'delivery.status': channel({ runId, version }).returns<PullRequestStatus>(),
  'delivery.feedback': channel({ runId, version }).returns<FeedbackItem[]>(),
  /** Sends exactly the items with these `keys`, and replies with how many fitted in the message. */
  'delivery.sendFeedback': channel({ runId, keys: z.array(z.string()) }).returns<number>(),
  'delivery.update': channel({ runId, hooks, base: z.string().optional() }).returns<Update>(),
};

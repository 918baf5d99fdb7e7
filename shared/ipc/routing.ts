import { z } from 'zod';
import { personaInput } from '../persona-input.ts';
import type { Learning, Moves, Opinion, Route } from '../routing.ts';
import { channel, projectId } from './channel.ts';

const key = z.string().max(2_000);
const draft = z.object({ slug: z.string().max(200), keywords: personaInput.shape.keywords.unwrap() });
const text = z.string().max(100_000, 'That is too long: the limit is 100,000 characters.');

export const routingChannels = {
  'routing.learning': channel({ projectId }).returns<Learning>(),
  'routing.changeLearning': channel({ projectId, change: z.enum(['reset', 'restore']) }).returns(),
  'routing.try': channel({ projectId: projectId.optional(), draft, text }).returns<Route>(),
  'routing.moves': channel({ projectId, draft }).returns<Moves | null>(),
  'routing.secondOpinion': channel({ projectId, key }).returns<Opinion | null>(),
  'routing.cancelOpinion': channel({ projectId, key }).returns(),
};

import { z } from 'zod';
import type { ProblemReport } from '../problem.ts';
import type { Fork, ListedTracker } from '../tracker-draft.ts';
import { channel, projectId } from './channel.ts';

const id = z.int().positive();
const text = z.string().max(20_000).optional();
const draft = z.object({
  kind: z.enum(['github', 'jira']),
  repository: text,
  apiUrl: text,
  project: text,
  url: text,
  auth: z.enum(['cloud', 'scoped', 'pat']).optional(),
  email: text,
  jql: text,
  gatewayUrl: text,
  taskType: text,
  epicType: text,
  subtaskType: text,
  blockedByLink: text,
  tokenEnv: text,
  tokenCommand: text,
  token: text,
});

export const trackerChannels = {
  'trackers.list': channel({ projectId }).returns<ListedTracker[]>(),
  /** Edits the one with `id`, or else adds one. The reply describes what it reached. */
  'trackers.save': channel({ projectId, id: id.optional(), draft }).returns<string>(),
  'trackers.use': channel({ projectId, id }).returns(),
  'trackers.remove': channel({ projectId, id }).returns(),
  'trackers.check': channel({ projectId, id }).returns<string>(),
  'trackers.keyringProblem': channel({}).returns<ProblemReport | null>(),
  'trackers.fork': channel({ projectId }).returns<Fork | null>(),
  'trackers.answerFork': channel({ projectId, useParent: z.boolean() }).returns(),
};

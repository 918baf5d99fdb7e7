import { z } from 'zod';
import type { SlashCommand } from '../agent.ts';
import type { Image } from '../issue.ts';
import { PERMISSION_MODES, type Prompt, type Run, type Standing } from '../run.ts';
import type { PlacedEntry, TranscriptSlice } from '../transcript.ts';
import { channel, projectId, runId } from './channel.ts';

const MOST_IMAGE_BYTES = 20_000_000;
const images = z.array(z.string().max(64)).max(10, 'At most 10 images can be attached.').optional();
const seq = z.int().positive();
const text = z.string().max(1_000_000);

const runRequest = {
  projectId,
  key: z.string(),
  persona: z.string().optional(),
  agent: z.string().max(100).optional(),
  model: z.string().max(200).optional(),
  directives: text.optional(),
  notes: text.optional(),
  images,
  base: z.string().optional(),
  directory: z.string().max(4096).optional(),
  permissions: z.enum(PERMISSION_MODES).optional(),
};

export const answer = z.discriminatedUnion('decision', [
  z.object({ decision: z.enum(['allow', 'always']) }),
  z.object({ decision: z.literal('deny'), message: text.optional() }),
  z.object({ decision: z.literal('reply'), replies: z.record(z.string(), text) }),
]);

export const runChannels = {
  'runs.preview': channel(runRequest).returns<Prompt>(),
  /** Warnings about the MCP servers that the persona expects. */
  'runs.expectedServers': channel(runRequest).returns<string[]>(),
  'runs.start': channel(runRequest).returns<Run>(),
  /** Newest first. */
  'runs.list': channel({ projectId, issueId: z.string().optional() }).returns<Run[]>(),
  /** The status of each issue's latest run, by issue id. */
  'runs.statuses': channel({ projectId }).returns<Record<string, Standing>>(),
  'runs.prompt': channel({ runId }).returns<Prompt>(),
  /** Up to `count` entries that end at `last`, or at the newest. */
  'runs.transcript': channel({
    runId,
    last: seq.nullable(),
    count: z.int().positive().max(500),
  }).returns<TranscriptSlice>(),
  'runs.entry': channel({ runId, seq }).returns<PlacedEntry>(),
  'runs.answer': channel({ runId, seq, answer }).returns(),
  /** Sends a message to a run, and resumes it if it has ended. */
  'runs.resume': channel({ runId, text: text.optional(), images }).returns<Run>(),
  'runs.retry': channel({ runId }).returns<Run>(),
  'runs.switchPersona': channel({ runId, persona: z.string() }).returns(),
  'runs.bases': channel({ projectId }).returns<{ names: string[]; usual: string | null }>(),
  /** The packages of a monorepo, in which a run can start. */
  'runs.directories': channel({ projectId }).returns<string[]>(),
  'runs.slashCommands': channel({ runId }).returns<SlashCommand[]>(),
  'runs.dismissQuestion': channel({ runId }).returns(),
  /** The live runs of every project. */
  'runs.live': channel({}).returns<Run[]>(),
  'attachments.add': channel({
    mediaType: z.enum(
      ['image/png', 'image/jpeg', 'image/gif', 'image/webp'],
      'Only PNG, JPEG, GIF and WebP images can be attached.',
    ),
    bytes: z
      .instanceof(Uint8Array)
      .refine(({ length }) => length <= MOST_IMAGE_BYTES, 'An image may be at most 20 MB.'),
  }).returns<string>(),
  'attachments.read': channel({ name: z.string() }).returns<Image>(),
  'runs.stop': channel({ runId }).returns(),
};

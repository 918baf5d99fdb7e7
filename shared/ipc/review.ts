import { z } from 'zod';
import type { ExcludedFile } from '../excluded-files.ts';
import { type ChangedFile, type FileDiff, MOST_LINE_LENGTH, type ReviewComment } from '../review.ts';
import { channel, runId } from './channel.ts';

const path = z.string().min(1).max(4096);
const id = z.int().positive();

export const reviewChannels = {
  'review.files': channel({ runId }).returns<ChangedFile[]>(),
  'review.file': channel({ runId, path, oldPath: path.nullable() }).returns<FileDiff>(),
  /** `version` only distinguishes cached answers. */
  'review.excludedFiles': channel({ runId, version: z.string().max(100) }).returns<ExcludedFile[]>(),
  'review.include': channel({ runId, paths: z.array(path).min(1) }).returns<string[]>(),
  'review.comments': channel({ runId }).returns<ReviewComment[]>(),
  'review.comment': channel({
    runId,
    path,
    side: z.enum(['old', 'new']),
    line: z.int().positive(),
    quote: z.string().max(MOST_LINE_LENGTH),
    text: z.string(),
    author: z.string().max(100).optional(),
  }).returns<ReviewComment>(),
  'review.edit': channel({ runId, id, text: z.string() }).returns<ReviewComment>(),
  'review.delete': channel({ runId, id }).returns<ReviewComment>(),
  /** Sends all the comments to the agent as one follow-up. */
  'review.send': channel({ runId }).returns(),
};

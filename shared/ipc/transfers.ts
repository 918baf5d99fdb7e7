import { z } from 'zod';
import {
  type Exported,
  FORMATS,
  type FoundPlace,
  type Imported,
  type ImportReview,
} from '../persona-formats.ts';
import type { PersonaFields } from '../persona.ts';
import type { Flag } from '../safety.ts';
import { channel, projectId } from './channel.ts';

const reviewId = z.int();
const exported = { slug: z.string(), format: z.enum(FORMATS), projectId: projectId.optional() };

export const transferChannels = {
  'transfers.found': channel({ projectId: projectId.optional() }).returns<FoundPlace[]>(),
  /** Shows the system's dialog, which on Linux and Windows cannot offer both kinds at once. */
  'transfers.choose': channel({ kind: z.enum(['openFile', 'openDirectory']) }).returns<string[]>(),
  'transfers.review': channel({
    paths: z.array(z.string().min(1)),
    projectId: projectId.optional(),
  }).returns<ImportReview>(),
  'transfers.candidate': channel({ reviewId, index: z.int() }).returns<{
    fields: PersonaFields;
    flags: Flag[];
  }>(),
  'transfers.accept': channel({ reviewId, indexes: z.array(z.int()) }).returns<Imported[]>(),
  'transfers.preview': channel(exported).returns<Exported>(),
  /** Answers with the file, or with null if the user cancels. */
  'transfers.export': channel(exported).returns<string | null>(),
};

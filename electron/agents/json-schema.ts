import { z } from 'zod';

/** A schema as an agent is given it. */
export const jsonSchema = (schema: z.ZodType): object =>
  z.toJSONSchema(schema, { target: 'draft-7', io: 'input' });

import { z } from 'zod';
import type { CatalogListing, CatalogOffer } from '../catalog.ts';
import { channel } from './channel.ts';

export const catalogChannels = {
  'catalog.list': channel({}).returns<CatalogListing>(),
  'catalog.refresh': channel({}).returns<CatalogListing>(),
  'catalog.read': channel({ name: z.string() }).returns<CatalogOffer>(),
  /** `text` is the offer's. The reply is the new persona's slug. */
  'catalog.install': channel({ text: z.string(), as: z.string().optional() }).returns<string>(),
};

import type { Reply } from '../../../shared/ipc/contract.ts';
import { useLive } from '../../ipc/live.ts';

/** A persona's Directives as an agent would get them, and what the scan keeps out of its runs. */
export function useVoice(slug: string): Reply<'safety.start'> {
  return useLive('safety.start', { slug }, ['personas', 'projects']).data ?? { directives: '', blocked: [] };
}

import type { Harness } from '../../shared/agent.ts';
import { useLive } from '../ipc/live.ts';

/** The harnesses on this machine, in the order in which they are tried, once that is known. */
export function useInstalled(): Harness[] | undefined {
  return useLive('agents.detect', { logins: false }, []).data?.flatMap(({ harness, version }) =>
    version ? harness : [],
  );
}

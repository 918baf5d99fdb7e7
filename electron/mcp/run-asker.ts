import type { RunStore } from '../runs/store.ts';
import type { Asker } from './answers.ts';

/** The agent of one run. It sees the personas that its run does. */
export function runAsker(services: Asker['services'], store: RunStore, runId: string): Asker {
  const { projectId, trust } = store.launch(runId).request;
  const self: Asker['self'] = async () => {
    const run = store.get(runId);
    return { slug: run.persona, run };
  };
  return { services, projectId, trust, self };
}

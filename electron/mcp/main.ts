// The server that a run's agent starts. It does no set-up, and opens the database only once it is asked something.
import type { Services } from '../services.ts';
import { findFolders } from '../storage/folders.ts';
import { runAsker } from './run-asker.ts';
import { serve } from './server.ts';

const [runId = ''] = process.argv.slice(2);

let services: Services | undefined;
await serve(async () => {
  const [{ createServices }, { RunStore }] = await Promise.all([
    import('../services.ts'),
    import('../runs/store.ts'),
  ]);
  services ??= createServices(findFolders(process.env), async () => process.env);
  return runAsker(services, new RunStore(services), runId);
});
await services?.close();

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Access } from '../../shared/persona.ts';
import type { McpServer } from '../agents/agent.ts';
import { MARKER_VARIABLE } from '../processes/sweep.ts';
import type { RunParts } from '../runs/parts.ts';
import { runAsker } from './run-asker.ts';

/** The name that agents know Rolecall's server by. */
export const SERVER_NAME = 'rolecall';

// The built `main.ts`, seen from the chunk that holds this file. Code that runs from source has none.
const ENTRY = path.join(import.meta.dirname, '../mcp.js');

/** The servers that a run's agent gets from Rolecall. */
export function serversForRun(parts: RunParts, runId: string, access: Access): McpServer[] {
  if (access === 'none' || !existsSync(ENTRY)) return [];
  const { folders, store } = parts;
  return [
    {
      name: SERVER_NAME,
      command: process.execPath,
      args: [ENTRY, runId],
      // Some agents pass on next to none of their own variables, and a config may give them another HOME.
      env: {
        ELECTRON_RUN_AS_NODE: '1',
        NODE_COMPILE_CACHE: path.join(folders.data, 'compile-cache'),
        XDG_CONFIG_HOME: path.dirname(folders.config),
        XDG_DATA_HOME: path.dirname(folders.data),
        [MARKER_VARIABLE]: store.launch(runId).marker,
      },
      async connect() {
        const [{ createServer }, { relayTo }] = await Promise.all([
          import('./server.ts'),
          import('./relay.ts'),
        ]);
        return relayTo(createServer(async () => runAsker(parts, store, runId)));
      },
    },
  ];
}

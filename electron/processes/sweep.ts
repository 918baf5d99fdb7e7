import { setTimeout as sleep } from 'node:timers/promises';
import { listProcesses } from './list-processes.ts';
import { spawnInJob, terminateJob } from './windows-job.ts';

/** Every process of a run inherits this variable, however it detaches itself. Its value is the run's marker. */
export const MARKER_VARIABLE = 'ROLECALL_RUN';

const GRACE_MS = 2_000;
const GIVE_UP_MS = 10_000;

/** Calls `spawn`, which starts a process with `env`, so that `sweep` can end its process tree on every platform. */
export function spawnTracked<Child extends { pid?: number }>(
  env: NodeJS.ProcessEnv,
  spawn: () => Child,
): Child {
  const marker = env[MARKER_VARIABLE];
  return process.platform === 'win32' && marker ? spawnInJob(marker, spawn) : spawn();
}

/** The marked processes and those `known` from an earlier look, with all their descendants. */
export async function processesOf(marker: string, known = new Set<number>()): Promise<Set<number>> {
  const all = (await listProcesses(`${MARKER_VARIABLE}=${marker}`)).filter(({ pid }) => pid !== process.pid);
  const children = Map.groupBy(all, ({ parent }) => parent);
  const found = new Set(all.filter(({ pid, marked }) => marked || known.has(pid)).map(({ pid }) => pid));
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child.pid);
  return found;
}

/**
 * Ends every process of a run, and no other: first by asking, then by force. `windDown` comes before
 * any signal, but after a first look, while a child that dropped the marker still has its parent.
 */
export async function sweep(marker: string, windDown?: () => Promise<void>): Promise<void> {
  let alive = windDown ? await processesOf(marker) : new Set<number>();
  await windDown?.();
  terminateJob(marker);
  const began = Date.now();
  let asked = new Set<number>();
  for (let waited = 0; waited < GIVE_UP_MS; waited = Date.now() - began) {
    alive = await processesOf(marker, alive);
    if (alive.size === 0) return;
    for (const pid of alive) {
      try {
        if (waited > GRACE_MS) process.kill(pid, 'SIGKILL');
        else if (!asked.has(pid)) process.kill(pid, 'SIGTERM');
      } catch {
        // It has just ended.
      }
    }
    asked = alive;
    await sleep(15);
  }
}

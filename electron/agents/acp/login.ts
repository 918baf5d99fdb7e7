import { randomUUID } from 'node:crypto';
import { mkdtempDisposable } from 'node:fs/promises';
import path from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import { MARKER_VARIABLE, sweep } from '../../processes/sweep.ts';
import type { AgentLaunch } from '../agent.ts';
import { AcpConversation } from './conversation.ts';
import type { Dialect } from './dialect.ts';

const ANSWER_WITHIN_MS = 30_000;

/** Opens a session in an empty folder, which an agent refuses when it is logged out. The model is not called. */
export async function checkLogin(
  dialect: Dialect,
  args: string[],
  env: NodeJS.ProcessEnv,
  folder: string,
): Promise<string> {
  const marker = randomUUID();
  // Concurrent checks must not share the files that `prepare` writes.
  await using launchDirectory = await mkdtempDisposable(path.join(folder, 'launch-'));
  const launch: AgentLaunch = {
    ...{
      worktree: folder,
      cwd: folder,
      folder: launchDirectory.path,
      repository: { path: folder, trusted: false },
    },
    ...{ model: null, resume: null, budgetUsd: null, sandboxed: false, access: 'read-only' },
    ...{ protectedPaths: [], secretVariables: [], allow: [], systemPrompt: '' },
    env: { ...env, [MARKER_VARIABLE]: marker },
  };
  const conversation = new AcpConversation(dialect, args, launch, await dialect.prepare(launch));
  const impatience = setTimeout(() => void conversation.close(), ANSWER_WITHIN_MS);
  try {
    for await (const event of conversation.events) {
      if (event.type === 'started') return 'logged in';
      if (event.type === 'failed') throw Problem.from(event.problem);
    }
    throw new Problem(`${dialect.name} did not say whether it is logged in.`, dialect.loginFix);
  } finally {
    clearTimeout(impatience);
    await sweep(marker, () => conversation.close());
  }
}

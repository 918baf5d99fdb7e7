import type { Harness, LaunchFields } from '../../shared/agent.ts';
import type { Folders } from '../storage/folders.ts';
import type { Agent, OpenAgent } from './agent.ts';

/** Each harness's code, loaded on first use. A new one is a folder and a line here. */
const HARNESS_CODE: Record<Harness, () => Promise<OpenAgent>> = {
  claude: async () => (await import('./claude/claude.ts')).claude,
  codex: async () => (await import('./codex/codex.ts')).codex,
  gemini: async () => (await import('./gemini/gemini.ts')).gemini,
  opencode: async () => (await import('./opencode/opencode.ts')).opencode,
  acp: async () => (await import('./acp/custom.ts')).custom,
};

export async function openAgent(
  { harness, command, args }: Pick<LaunchFields, 'harness' | 'command' | 'args'>,
  folders: Folders,
): Promise<Agent> {
  return (await HARNESS_CODE[harness]())({ command, args }, folders);
}

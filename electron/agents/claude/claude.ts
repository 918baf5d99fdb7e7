import { Problem } from '../../../shared/problem.ts';
import { askProgram, programVersion } from '../../processes/program-version.ts';
import type { OpenAgent } from '../agent.ts';
import { LOGGED_OUT } from './events.ts';

// The oldest version on which `--checkout-stand-in` is tested.
const OLDEST = '2.1.358';

/** Claude Code, as the user installed it. */
export const claude: OpenAgent = ({ command: named, args }, folders) => {
  const command = named || 'claude';
  return {
    instructionFiles: [],

    async checkInstalled(env) {
      const found = await programVersion(command, OLDEST, env, folders.data);
      if (!found)
        throw new Problem(
          `Claude Code (${command}) was not found on PATH.`,
          'Install it with “npm install -g @anthropic-ai/claude-code”, then start again.',
        );
      if (found.recent) return `Claude Code ${found.version}`;
      throw new Problem(
        `Claude Code ${found.version} is too old to keep a run’s configuration separate from its worktree.`,
        `Run “claude update” to get ${OLDEST} or later.`,
      );
    },

    async checkLogin(env) {
      const { omitRejectedApiKey } = await import('./login.ts');
      const { output, failed } = await askProgram(command, ['auth', 'status'], await omitRejectedApiKey(env));
      if (failed) throw Problem.from(LOGGED_OUT);
      return `logged in (${(JSON.parse(output) as { authMethod: string }).authMethod})`;
    },

    // The sandbox opens the repository's .git to it only when it starts at the top of a worktree.
    checkNeeds: ({ sandboxed, inFolder }) =>
      sandboxed && inFolder
        ? [
            'From a working folder, Claude Code’s sandbox keeps it out of .git. Its work is committed when you push.',
          ]
        : [],

    configuredServers: async (launch) => (await import('./servers.ts')).configuredServers(launch),

    resumeCommand: (conversation) => [command, '--resume', conversation],

    prepareResume: async (launch) => (await import('./repository-config.ts')).prepareResume(launch),

    start: async (launch) => (await import('./conversation.ts')).startConversation({ command, args }, launch),
  };
};

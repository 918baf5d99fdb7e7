import { Problem } from '../../../shared/problem.ts';
import { askProgram } from '../../processes/program-version.ts';
import { acpAgent, emptyFolder, installedVersion, noSandbox } from '../acp/acp-agent.ts';
import type { OpenAgent } from '../agent.ts';

const OPENCODE = { name: 'OpenCode', npm: 'opencode-ai', oldest: '1.19.0' };
const LOGIN_FIX = 'Run “opencode auth login” in a terminal, then resume the run.';

/** OpenCode, as the user installed it. */
export const opencode: OpenAgent = ({ command: named, args }, folders) => {
  const command = named || 'opencode';
  return acpAgent(
    {
      name: OPENCODE.name,
      command,
      instructionFiles: [],
      loginFix: LOGIN_FIX,
      costCaveat:
        'OpenCode reports its cost only when a turn ends, and only for models with prices. Your limit on cost stops the next turn, but one turn can be the whole task.',
      retryInLog: /message="stream error".* small=false .* error\.error="?(?:AI_\w+: )?(.*?)"?$/,
      checkInstalled: (env) => installedVersion({ ...OPENCODE, command }, env, folders),
      // It opens a session whether or not it is logged in, but lists only the models that it can use.
      async checkLogin(env) {
        const { output, failed } = await askProgram(command, ['models'], env, await emptyFolder(folders));
        const providers = new Set(failed ? [] : output.match(/^[\w.-]+(?=\/)/gm));
        if (providers.size === 0) throw new Problem('OpenCode has no model that it can use.', LOGIN_FIX);
        return `has models from ${[...providers].join(', ')}`;
      },
      checkNeeds({ sandboxed }) {
        if (sandboxed) throw noSandbox(OPENCODE.name);
        return [];
      },
      prepare: async (launch) => (await import('./launch.ts')).prepareLaunch(launch),
      resumeCommand: (conversation) => [command, '--session', conversation],
    },
    args,
    folders,
  );
};

import { acpAgent, installedVersion, noSandbox } from '../acp/acp-agent.ts';
import type { OpenAgent } from '../agent.ts';

const GEMINI = { name: 'Gemini CLI', npm: '@google/gemini-cli', oldest: '0.72.0' };

/** Gemini CLI, as the user installed it. */
export const gemini: OpenAgent = ({ command: named, args }, folders) => {
  const command = named || 'gemini';
  return acpAgent(
    {
      name: GEMINI.name,
      command,
      instructionFiles: [],
      loginFix:
        'Set a valid GEMINI_API_KEY, or run “gemini” in a terminal and choose an API key, Vertex AI or an account with a Gemini Code Assist Standard or Enterprise license under /auth. Personal Google accounts no longer work. Then resume the run.',
      billingFix:
        'Add credit or raise the spending cap at https://aistudio.google.com, or enable billing for the Google Cloud project',
      checkInstalled: (env) => installedVersion({ ...GEMINI, command }, env, folders),
      checkNeeds({ sandboxed }) {
        if (sandboxed) throw noSandbox(GEMINI.name);
        return [];
      },
      prepare: async (launch) => (await import('./launch.ts')).prepareLaunch(launch),
      resumeCommand: (conversation) => [command, '--resume', conversation],
    },
    args,
    folders,
  );
};

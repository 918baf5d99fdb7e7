import { quote } from 'shell-quote';
import { formatUnsetCommand } from '../processes/shell-startup.ts';
import type { AgentLaunch } from './agent.ts';

/**
 * A script for an agent's shell to run before each command. It undoes what the user's profile may have
 * changed: it unsets the tokens, and restores the run's display and shell startup files. `userScript` runs first.
 */
export function shellPreamble({ env, secretVariables }: AgentLaunch, userScript?: string): string {
  const exports = ['DISPLAY', 'XAUTHORITY', 'BASH_ENV', 'ZDOTDIR'].flatMap((name) =>
    env[name] ? [`export ${name}=${quote([env[name]])}`] : [],
  );
  return [
    ...(userScript ? [`. ${quote([userScript])}`] : []),
    ...exports,
    formatUnsetCommand(secretVariables),
    '',
  ].join('\n');
}

import { type Checkout, git } from './git.ts';
import { getConfigValue, type RemoteConfig } from './remote-config.ts';

const SSH_CONFIG_TIMEOUT_MS = 3_000;

/** The host name that the user's SSH configuration gives for `alias`, or null. `ssh -G` opens no connection. */
export async function resolveSshHost(
  checkout: Checkout,
  config: RemoteConfig,
  alias: string,
): Promise<string | null> {
  if (!/^\w[\w.-]*$/.test(alias)) return null;
  const { GIT_SSH_COMMAND, GIT_SSH } = checkout.env;
  const customCommand =
    GIT_SSH_COMMAND || getConfigValue(config, 'core.sshcommand') || (GIT_SSH && '"$GIT_SSH"');
  // A wrapper or PuTTY may not support -G.
  for (const command of [...(customCommand ? [customCommand] : []), 'ssh']) {
    // As a git alias, the command runs in the shell that git uses for it, on Windows too.
    const result = await git(checkout, ['rolecall-ssh', '-G', alias], {
      settings: { 'alias.rolecall-ssh': `!${command}` },
      timeoutMs: SSH_CONFIG_TIMEOUT_MS,
    }).catch(() => null);
    const host = result && /^hostname (\S+)/m.exec(result.stdout)?.[1];
    if (host) return host;
  }
  return null;
}

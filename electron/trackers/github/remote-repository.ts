import type { GitHubConnection } from '../../../shared/tracker.ts';
import type { Checkout } from '../../git/git.ts';
import { getConfiguredUrl, getRemoteUrl } from '../../git/remote.ts';
import { getDefaultRemote, readRemoteConfig, type RemoteConfig } from '../../git/remote-config.ts';
import { resolveSshHost } from '../../git/ssh-host.ts';
import { fromRemote, parseRemoteUrl, REPOSITORY } from './address.ts';

/** The GitHub repository that `remote` fetches from or pushes to, on GitHub's cloud or one of `enterpriseHosts`. It contacts no server. */
export async function findRemoteRepository(
  checkout: Checkout,
  config: RemoteConfig,
  { remote, direction }: { remote: string; direction: 'fetch' | 'push' },
  enterpriseHosts: (string | undefined)[],
): Promise<GitHubConnection | null> {
  const recognize = (url: string): GitHubConnection | null =>
    enterpriseHosts.map((host) => fromRemote(url, host)).find(Boolean) ?? null;
  const resolveAlias = async (text: string): Promise<GitHubConnection | null> => {
    const url = parseRemoteUrl(text);
    if (!url?.protocol.includes('ssh') || !REPOSITORY.test(url.pathname)) return null;
    const host = await resolveSshHost(checkout, config, url.hostname);
    return host ? recognize(`ssh://${host}${url.pathname}`) : null;
  };
  const effectiveUrl = await getRemoteUrl(checkout, config, remote, direction);
  // The configured URL counts last, for an `insteadOf` that routes GitHub through a proxy or a mirror.
  return (
    recognize(effectiveUrl) ??
    (await resolveAlias(effectiveUrl)) ??
    recognize(getConfiguredUrl(config, remote, direction))
  );
}

/** The GitHub repository of the checkout's default remote, if it has one there. */
export async function findDefaultRepository(checkout: Checkout): Promise<GitHubConnection | null> {
  const config = await readRemoteConfig(checkout);
  const remote = getDefaultRemote(config);
  if (!remote) return null;
  return findRemoteRepository(checkout, config, { remote, direction: 'fetch' }, [checkout.env.GH_HOST]);
}

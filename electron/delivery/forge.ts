import type { GitHubConnection } from '../../shared/tracker.ts';
import type { ListedTracker } from '../../shared/tracker-draft.ts';
import type { Checkout } from '../git/git.ts';
import { getDefaultRemote, readRemoteConfig } from '../git/remote-config.ts';
import { findCredential } from '../trackers/credentials.ts';
import { webHost } from '../trackers/github/address.ts';
import { GitHubClient } from '../trackers/github/client.ts';
import { findRemoteRepository } from '../trackers/github/remote-repository.ts';

/** The GitHub that a project's branches are pushed to. */
export interface Forge {
  /** `OWNER/NAME` of the repository that gets the branches. */
  repository: string;
  /** `OWNER/NAME` of the repository that the base is fetched from, where that is another one. */
  baseRepository?: string;
  /** The project's connections to that server, the active one first. */
  connections: GitHubConnection[];
  env: NodeJS.ProcessEnv;
}

export const sameRepository = (one: string, other: string): boolean =>
  one.toLowerCase() === other.toLowerCase();

/** The remote that is pushed to if that is on GitHub, and otherwise the project's GitHub connection. It asks no server. */
export async function findForge(
  checkout: Checkout,
  trackers: ListedTracker[],
  remotes: { push?: string; base?: string } = {},
): Promise<Forge | null> {
  const config = await readRemoteConfig(checkout);
  const listed = trackers
    .toSorted((one, other) => Number(other.active) - Number(one.active))
    .flatMap(({ connection }) => (connection.kind === 'github' ? [connection] : []));
  const hosts = [...listed.map(({ apiUrl }) => webHost(apiUrl)), checkout.env.GH_HOST];
  const findRepository = async (
    remote: string | null,
    direction: 'fetch' | 'push',
  ): Promise<GitHubConnection | null> =>
    remote ? findRemoteRepository(checkout, config, { remote, direction }, hosts) : null;
  const [pushRemote, baseRemote] = [remotes.push, remotes.base].map(
    (name) => name ?? getDefaultRemote(config),
  );
  const [pushed, fetched] = await Promise.all([
    findRepository(pushRemote!, 'push'),
    findRepository(baseRemote!, 'fetch'),
  ]);
  // The base is on GitHub and the branch goes to another server, where no pull request can refer to it.
  if (fetched && !pushed && pushRemote !== baseRemote) return null;
  const home = pushed ?? fetched ?? listed[0];
  if (!home) return null;
  const isOnServer = ({ apiUrl }: GitHubConnection): boolean => webHost(apiUrl) === webHost(home.apiUrl);
  const connections = listed.filter(isOnServer);
  const isSeparate = fetched && isOnServer(fetched) && !sameRepository(fetched.repository, home.repository);
  return {
    repository: home.repository,
    ...(isSeparate && { baseRepository: fetched.repository }),
    connections: connections.length > 0 ? connections : [home],
    env: checkout.env,
  };
}

/** A client for one of the server's repositories, with the token of the connection that is nearest to it. */
export async function clientFor({ connections, env }: Forge, repository: string): Promise<GitHubClient> {
  const named = connections.find((each) => sameRepository(each.repository, repository));
  const own = ({ keyring, tokenCommand, tokenEnv }: GitHubConnection): unknown =>
    keyring ?? tokenCommand ?? tokenEnv;
  const connection = [...(named ? [named] : []), ...connections].find(own) ?? connections[0]!;
  return new GitHubClient(
    { ...connection, repository },
    { env, credential: await findCredential(connection, env) },
  );
}

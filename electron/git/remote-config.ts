import { type Checkout, git } from './git.ts';

/** The git configuration that selects remotes and maps their branches. */
export interface RemoteConfig {
  /** The names of the remotes that have a URL, in configuration order. */
  remotes: string[];
  /** Every value of each key. git prints section and variable names in lower case. */
  values: Map<string, string[]>;
}

/** A branch on a remote. `remote` is a name, or a URL where git is configured to push to one. */
export interface RemoteBranch {
  remote: string;
  branch: string;
}

/** Each side is a ref, or a pattern with one `*`. */
export interface Refspec {
  source: string;
  destination: string;
}

export const BRANCH_PREFIX = 'refs/heads/';

const KEY_PATTERN = String.raw`^(remote\.|url\.|branch\..*\.(remote|pushremote|merge)$|checkout\.defaultremote$|clone\.defaultremotename$|core\.sshcommand$)`;

export async function readRemoteConfig(checkout: Checkout): Promise<RemoteConfig> {
  const { stdout } = await git(checkout, ['config', '-z', '--get-regexp', KEY_PATTERN], { expect: [1] });
  const values = new Map<string, string[]>();
  for (const entry of stdout.split('\0').filter(Boolean)) {
    const [key = '', ...lines] = entry.split('\n');
    values.set(key, [...(values.get(key) ?? []), lines.join('\n')]);
  }
  const remotes = [...values.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  return { remotes, values };
}

/** The value of a single-valued `key`: as in git, the last one. */
export const getConfigValue = ({ values }: RemoteConfig, key: string): string | undefined =>
  values.get(key)?.at(-1);

/** The remote that stands for the project, or null if there is no remote. */
export function getDefaultRemote(config: RemoteConfig): string | null {
  const { remotes, values } = config;
  const getValue = (key: string): string | undefined => getConfigValue(config, key);
  const trackedRemotes = [...values.keys()].filter((key) => /^branch\..+\.remote$/.test(key)).map(getValue);
  const candidates = [
    'origin',
    getValue('checkout.defaultremote'),
    getValue('clone.defaultremotename'),
    ...[...trackedRemotes, 'upstream', ...remotes].filter((name) => name !== getValue('remote.pushdefault')),
    ...remotes,
  ];
  return candidates.find((name) => name !== undefined && remotes.includes(name)) ?? null;
}

/** The remote on which `branch` tracks a branch of the same name, if it does. */
export function getUpstreamRemote(config: RemoteConfig, branch: string): string | null {
  const remote = getConfigValue(config, `branch.${branch}.remote`) ?? '';
  const hasSameName = getConfigValue(config, `branch.${branch}.merge`) === BRANCH_PREFIX + branch;
  return hasSameName && config.remotes.includes(remote) ? remote : null;
}

function listRefspecs({ values }: RemoteConfig, key: string): Refspec[] {
  return (values.get(key) ?? []).flatMap((text) => {
    const [source, destination] = text.replace(/^\+/, '').split(':');
    return source && destination ? [{ source, destination }] : [];
  });
}

/** Maps `ref` from `sourcePattern` to `destinationPattern`, or returns null if it does not match. */
export function mapRef(ref: string, sourcePattern: string, destinationPattern: string): string | null {
  const [prefix = '', suffix] = sourcePattern.split('*');
  if (suffix === undefined) return ref === sourcePattern ? destinationPattern : null;
  if (!ref.startsWith(prefix) || !ref.slice(prefix.length).endsWith(suffix)) return null;
  return destinationPattern.replace('*', () => ref.slice(prefix.length, ref.length - suffix.length));
}

const applyRefspecs = (ref: string, refspecs: Refspec[]): string | undefined =>
  refspecs.flatMap(({ source, destination }) => mapRef(ref, source, destination) ?? [])[0];

/**
 * The fetch refspecs of `remote`, then git's default one for the branches that they omit, as in a
 * single-branch clone. A mirror's refspec is skipped, because it would overwrite local branches.
 */
export function listFetchRefspecs(config: RemoteConfig, remote: string): Refspec[] {
  return [
    ...listRefspecs(config, `remote.${remote}.fetch`).filter(
      ({ destination }) => destination.startsWith('refs/') && !/^refs\/(heads\/|\*)/.test(destination),
    ),
    { source: `${BRANCH_PREFIX}*`, destination: `refs/remotes/${remote}/*` },
  ];
}

/** The remote-tracking ref of a branch. */
export const getTrackingRef = (config: RemoteConfig, { remote, branch }: RemoteBranch): string =>
  applyRefspecs(BRANCH_PREFIX + branch, listFetchRefspecs(config, remote))!;

/** Where `git push` sends the local `branch`, or null if there is no remote. */
export function getPushTarget(config: RemoteConfig, branch: string): RemoteBranch | null {
  const remote =
    [`branch.${branch}.pushremote`, 'remote.pushdefault', `branch.${branch}.remote`]
      .map((key) => getConfigValue(config, key))
      .find((value) => value && value !== '.') ?? getDefaultRemote(config);
  if (!remote) return null;
  const ref = applyRefspecs(BRANCH_PREFIX + branch, listRefspecs(config, `remote.${remote}.push`));
  return { remote, branch: ref?.startsWith(BRANCH_PREFIX) ? ref.slice(BRANCH_PREFIX.length) : branch };
}

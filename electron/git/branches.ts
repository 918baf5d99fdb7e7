import { type Checkout, git } from './git.ts';
import {
  BRANCH_PREFIX,
  getTrackingRef,
  listFetchRefspecs,
  mapRef,
  readRemoteConfig,
  type RemoteBranch,
  type RemoteConfig,
} from './remote-config.ts';

/** A remote's branches as last fetched. */
interface RemoteState {
  commits: Map<string, string>;
  /** The target of the remote's `HEAD`, where git knows it. */
  defaultBranch: string | null;
}

/** Each branch's commit by its name, locally and on every remote. */
export interface Branches {
  local: Map<string, string>;
  remotes: Map<string, RemoteState>;
  /** The branch that the checkout is on. */
  current: string | null;
  config: RemoteConfig;
}

async function listRefs(checkout: Checkout, patterns: string[]): Promise<string[][]> {
  const format = '--format=%(refname):%(objectname):%(symref):%(HEAD)';
  const { stdout } = await git(checkout, ['for-each-ref', format, ...patterns]);
  return stdout.split('\n').flatMap((line) => (line ? [line.split(':')] : []));
}

export async function listBranches(checkout: Checkout): Promise<Branches> {
  const [standardRefs, config] = await Promise.all([
    listRefs(checkout, ['refs/heads', 'refs/remotes']),
    readRemoteConfig(checkout),
  ]);
  // The longest destination prefix goes first: `origin/pr/1` may be a pull request, and `a/b/main` a branch of the remote `a/b`.
  const refspecs = config.remotes
    .flatMap((remote) =>
      listFetchRefspecs(config, remote).map((refspec) => ({
        ...refspec,
        remote,
        prefix: refspec.destination.split('*')[0]!,
      })),
    )
    .sort((left, right) => right.prefix.length - left.prefix.length);
  const customPatterns = refspecs
    .filter(({ prefix }) => !prefix.startsWith('refs/remotes/'))
    .map(({ prefix }) => prefix.replace(/\/[^/]*$/, ''));
  const customRefs = customPatterns.length > 0 ? await listRefs(checkout, customPatterns) : [];

  const findRemoteBranch = (ref: string): RemoteBranch | null => {
    for (const { remote, source, destination } of refspecs) {
      const remoteRef = mapRef(ref, destination, source);
      if (remoteRef === null) continue;
      const found = { remote, branch: remoteRef.slice(BRANCH_PREFIX.length) };
      return remoteRef.startsWith(BRANCH_PREFIX) && getTrackingRef(config, found) === ref ? found : null;
    }
    return null;
  };
  const local = new Map<string, string>();
  const remotes = new Map<string, RemoteState>(
    config.remotes.map((remote) => [remote, { commits: new Map(), defaultBranch: null }]),
  );
  let current: string | null = null;
  for (const [ref = '', commit = '', symbolicTarget, headMarker] of [...standardRefs, ...customRefs]) {
    if (ref.startsWith(BRANCH_PREFIX)) {
      local.set(ref.slice(BRANCH_PREFIX.length), commit);
      if (headMarker === '*') current = ref.slice(BRANCH_PREFIX.length);
      continue;
    }
    const found = findRemoteBranch(symbolicTarget || ref);
    if (!found) continue;
    const state = remotes.get(found.remote)!;
    if (!symbolicTarget) state.commits.set(found.branch, commit);
    else if (ref.endsWith('/HEAD')) state.defaultBranch = found.branch;
  }
  return { local, remotes, current, config };
}

/** The commit of a remote's branch as last fetched. */
export const getRemoteCommit = (
  { remotes }: Branches,
  { remote, branch }: RemoteBranch,
): string | undefined => remotes.get(remote)?.commits.get(branch);

/** The branch names that are in use locally or on any remote. */
export const listTakenBranchNames = ({ local, remotes }: Branches): string[] => [
  ...local.keys(),
  ...remotes.values().flatMap(({ commits }) => commits.keys()),
];

export async function isAncestor(checkout: Checkout, older: string, newer: string): Promise<boolean> {
  return (await git(checkout, ['merge-base', '--is-ancestor', older, newer], { expect: [1] })).exitCode === 0;
}

/** The commits that `git rev-list` selects. `revisions` go through standard input, as there may be many. */
export async function listCommits(
  checkout: Checkout,
  revisions: string[],
  flags: string[] = [],
): Promise<string[]> {
  const input = revisions.map((revision) => `${revision}\n`).join('');
  const { stdout } = await git(checkout, ['rev-list', ...flags, '--stdin'], { input });
  return stdout.split('\n').filter(Boolean);
}

/** Every commit that `ref` has pointed to, as far as its reflog goes back. */
export async function listReflogCommits(checkout: Checkout, ref: string): Promise<string[]> {
  const { stdout } = await git(checkout, ['rev-list', '--walk-reflogs', ref, '--'], { expect: [128] });
  const commits = stdout.split('\n').filter(Boolean);
  // A clone writes no entry, so the cloned commit is only the old value of the oldest entry.
  const oldest = await git(checkout, ['rev-parse', '--quiet', '--verify', `${ref}@{${commits.length}}`], {
    expect: [1, 128],
  });
  return oldest.stdout ? [...commits, oldest.stdout] : commits;
}

/** Deletes a branch only if it still stands at `commit`, so that no work can go with it. */
export async function deleteUnmovedBranch(checkout: Checkout, branch: string, commit: string): Promise<void> {
  await git(checkout, ['update-ref', '-d', `refs/heads/${branch}`, commit], { expect: [1] });
}

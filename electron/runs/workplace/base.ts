import { Problem } from '../../../shared/problem.ts';
import type { Run } from '../../../shared/run.ts';
import {
  type Branches,
  getRemoteCommit,
  isAncestor,
  listBranches,
  listCommits,
  listReflogCommits,
} from '../../git/branches.ts';
import { type Checkout, git } from '../../git/git.ts';
import { head } from '../../git/head.ts';
import { fetchRemoteBranch } from '../../git/remote.ts';
import {
  BRANCH_PREFIX,
  getConfigValue,
  getDefaultRemote,
  getTrackingRef,
  getUpstreamRemote,
  type RemoteBranch,
} from '../../git/remote-config.ts';

/** The branch that runs start from unless told otherwise: the default remote's default branch, or else the checkout's. */
export function usualBase({ remotes, config, current }: Branches): string | null {
  return remotes.get(getDefaultRemote(config) ?? '')?.defaultBranch ?? current;
}

/** The remote that an unqualified branch name refers to: its upstream, or else a remote that has it. */
function findRemote(branches: Branches, branch: string): string | null {
  const { config, local } = branches;
  const preferred = [getConfigValue(config, 'checkout.defaultremote'), getDefaultRemote(config)];
  // A local branch is unrelated to a namesake on a third party's remote.
  const candidates = [...preferred, ...(local.has(branch) ? [] : config.remotes)];
  return (
    getUpstreamRemote(config, branch) ??
    candidates.find((remote) => remote && getRemoteCommit(branches, { remote, branch })) ??
    getDefaultRemote(config)
  );
}

/** The remote branch that a base `name` (`BRANCH` or `REMOTE/BRANCH`) refers to, fetched or not. Null without a remote. */
export function locateBase(branches: Branches, name: string): RemoteBranch | null {
  const remote = findRemote(branches, name);
  if (!remote) return null;
  const unqualified = { remote, branch: name };
  if (branches.local.has(name) || getRemoteCommit(branches, unqualified)) return unqualified;
  const qualifier = branches.config.remotes
    .filter((candidate) => name.startsWith(`${candidate}/`))
    .sort((left, right) => right.length - left.length)[0];
  return qualifier ? { remote: qualifier, branch: name.slice(qualifier.length + 1) } : unqualified;
}

/** The base name of a remote branch: qualified only where the branch name alone refers to another remote. */
export const formatBaseName = (branches: Branches, { remote, branch }: RemoteBranch): string =>
  findRemote(branches, branch) === remote ? branch : `${remote}/${branch}`;

/** Every name that can be chosen as a base. */
export function listBaseNames(branches: Branches): string[] {
  const remoteNames = [...branches.remotes].flatMap(([remote, { commits }]) =>
    [...commits.keys()].map((branch) => formatBaseName(branches, { remote, branch })),
  );
  return [...new Set([...branches.local.keys(), ...remoteNames])];
}

/** The commits of `localCommit` that the fetched `source` has never had. Those that a force-push dropped from it do not count. */
export async function listUnpushedCommits(
  checkout: Checkout,
  branches: Branches,
  source: RemoteBranch,
  localCommit: string,
): Promise<string[]> {
  const remoteCommit = getRemoteCommit(branches, source)!;
  if (localCommit === remoteCommit || (await isAncestor(checkout, localCommit, remoteCommit))) return [];
  const formerTips = await listReflogCommits(checkout, getTrackingRef(branches.config, source));
  return listCommits(checkout, [localCommit, ...[remoteCommit, ...formerTips].map((commit) => `^${commit}`)]);
}

async function resolveBase(
  checkout: Checkout,
  branches: Branches,
  requestedName: string,
): Promise<Run['base'] | null> {
  const source = locateBase(branches, requestedName);
  const name = source ? formatBaseName(branches, source) : requestedName;
  const localCommit = branches.local.get(name);
  const remoteCommit = source && getRemoteCommit(branches, source);
  if (source && remoteCommit) {
    const unpushed = localCommit ? await listUnpushedCommits(checkout, branches, source, localCommit) : [];
    if (unpushed.length === 0) return { name, commit: remoteCommit };
  }
  return localCommit ? { name, commit: localCommit } : null;
}

/** Fetches a branch that this clone has never fetched, as in a single-branch clone, and resolves it. */
async function fetchUnknownBase(
  checkout: Checkout,
  branches: Branches,
  name: string,
): Promise<Run['base'] | null> {
  const source = locateBase(branches, name);
  // In a refspec, `*` and `:` have a meaning.
  const { exitCode } = await git(checkout, ['check-ref-format', BRANCH_PREFIX + name], { expect: [1] });
  if (!source || exitCode !== 0) return null;
  const exists = await fetchRemoteBranch(checkout, branches.config, source).catch(() => false);
  return exists ? resolveBase(checkout, await listBranches(checkout), name) : null;
}

/** Where work on a branch starts: at the remote's commit, unless the local branch has unpushed commits. */
export async function findBase(
  checkout: Checkout,
  branches: Branches,
  requestedName?: string,
): Promise<Run['base']> {
  const name = requestedName || usualBase(branches);
  if (!name) return head(checkout);
  const base =
    (await resolveBase(checkout, branches, name)) ?? (await fetchUnknownBase(checkout, branches, name));
  if (base) return base;
  throw new Problem(
    `There is no branch ${name} to start from.`,
    'Choose another base branch, or fetch that one first.',
    'base',
  );
}

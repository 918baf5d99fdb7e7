import type { Run } from '../../../shared/run.ts';
import { type Branches, getRemoteCommit, listBranches } from '../../git/branches.ts';
import { type Checkout, git } from '../../git/git.ts';
import { fetchRemoteBranch, queryDefaultBranch } from '../../git/remote.ts';
import {
  getConfigValue,
  getDefaultRemote,
  getTrackingRef,
  getUpstreamRemote,
  listFetchRefspecs,
  type RemoteBranch,
} from '../../git/remote-config.ts';
import { together } from '../../processes/together.ts';
import type { Job } from '../parts.ts';
import { findBase, locateBase } from './base.ts';

type BaseContext = Pick<Job, 'store' | 'settings' | 'runId' | 'recorder' | 'signal' | 'branches'>;

/** The server's default branch, if the run is to start from it and this clone follows it. Null if it cannot be read. */
async function findServerDefault(
  { store, settings, runId, signal }: BaseContext,
  checkout: Checkout,
  branches: Branches,
  source: RemoteBranch,
): Promise<RemoteBranch | null> {
  const { request } = store.launch(runId);
  if (request.base || (await settings.project(request.projectId)).baseBranch) return null;
  const defaultRemote = getDefaultRemote(branches.config)!;
  const knownDefault = branches.remotes.get(defaultRemote)!.defaultBranch;
  // `for-each-ref` omits a HEAD whose target was pruned. Without any HEAD, runs start from the current branch.
  const headArgs = ['symbolic-ref', '--quiet', `refs/remotes/${defaultRemote}/HEAD`];
  if (!knownDefault && !(await git(checkout, headArgs, { expect: [1] })).stdout) return null;

  const remote = knownDefault ? source.remote : defaultRemote;
  const followMode = getConfigValue(branches.config, `remote.${remote}.followremotehead`);
  if (followMode === 'never') return null;
  const branch = await queryDefaultBranch(checkout, remote, signal).catch(() => null);
  // With `warn-if-not-BRANCH`, the user has overridden the server's BRANCH on purpose.
  return branch && followMode !== `warn-if-not-${branch}` ? { remote, branch } : null;
}

/** Fetches the base of a run that has no branch yet, and follows a change of the server's default branch. */
export async function refreshBase(
  context: BaseContext,
  checkout: Checkout,
): Promise<{ base: Run['base']; branches: Branches }> {
  const { store, runId, recorder, signal } = context;
  const { base } = store.get(runId);
  let branches = context.branches ?? (await listBranches(checkout));
  if (store.launch(runId).request.from || base.name === base.commit) return { base, branches };
  const { config } = branches;
  const source = locateBase(branches, base.name);
  if (!source) return { base: await findBase(checkout, branches, base.name), branches };

  /** Null if the remote could not be reached. */
  const tryFetch = (target: RemoteBranch): Promise<boolean | null> =>
    fetchRemoteBranch(checkout, config, target, { signal }).catch(() => null);
  const isOnRemote = Boolean(getRemoteCommit(branches, source) ?? getUpstreamRemote(config, base.name));
  // A bare clone or a mirror has only the fallback refspec, and so no record of which branches the remote has.
  const shouldFetch = isOnRemote || listFetchRefspecs(config, source.remote).length === 1;
  // Both requests run at once, so that the start waits for one round trip.
  const [exists, serverDefault] = await together([
    shouldFetch ? tryFetch(source) : Promise.resolve(true),
    findServerDefault(context, checkout, branches, source),
  ]);
  signal.throwIfAborted();

  let { name } = base;
  const isSameBranch = serverDefault?.remote === source.remote && serverDefault.branch === source.branch;
  if (serverDefault && !isSameBranch && (await tryFetch(serverDefault))) {
    const { remote, branch } = serverDefault;
    await git(checkout, [
      'symbolic-ref',
      `refs/remotes/${remote}/HEAD`,
      getTrackingRef(config, serverDefault),
    ]);
    name = `${remote}/${branch}`;
    recorder.note(
      `The default branch of ${remote} is ${branch}, so the run starts from it, not from ${base.name}.`,
    );
  } else if (exists === null || (!exists && isOnRemote)) {
    signal.throwIfAborted();
    const cause = exists === null ? 'could not be fetched' : `no longer exists on ${source.remote}`;
    recorder.note(`${name} ${cause}, so the run starts from what this machine has.`);
  }
  if (shouldFetch || name !== base.name) branches = await listBranches(checkout);
  return { base: await findBase(checkout, branches, name), branches };
}

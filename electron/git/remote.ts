import { aborted } from 'node:util';
import { report } from '../../shared/problem.ts';
import { type Checkout, git } from './git.ts';
import { BRANCH_PREFIX, getTrackingRef, type RemoteBranch, type RemoteConfig } from './remote-config.ts';

const NETWORK_TIMEOUT_MS = 20_000;
const FETCH_FLAGS = [
  '--quiet',
  '--no-tags',
  '--no-prune',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
  '--no-auto-gc',
  // Without it, a mirror's configured refspec would also update the local branch.
  '--refmap=',
];
/** The reflog of a remote-tracking ref is the record of a force-push. A bare repository keeps none by default. */
const FETCH_SETTINGS = { 'core.logAllRefUpdates': 'always' };

const pendingCommands = new Map<
  string,
  { output: Promise<string>; controller: AbortController; callerCount: number }
>();

/** Runs a git command that contacts a remote. Concurrent callers share one process, which ends if all of them abort. */
async function runSharedCommand(
  checkout: Checkout,
  args: string[],
  { signal, timeoutMs = NETWORK_TIMEOUT_MS }: FetchOptions,
): Promise<string> {
  signal?.throwIfAborted();
  const key = [checkout.path, ...args].join('\0');
  if (!pendingCommands.has(key)) {
    const controller = new AbortController();
    const output = git(checkout, args, { timeoutMs, signal: controller.signal, settings: FETCH_SETTINGS })
      .then(({ stdout }) => stdout)
      .finally(() => pendingCommands.delete(key));
    pendingCommands.set(key, { output, controller, callerCount: 0 });
  }
  const pending = pendingCommands.get(key)!;
  pending.callerCount++;
  await Promise.race([pending.output, ...(signal ? [aborted(signal, pending)] : [])]);
  if (signal?.aborted && --pending.callerCount === 0) {
    pending.controller.abort();
    await pending.output.catch(() => {});
  }
  signal?.throwIfAborted();
  return pending.output;
}

export interface FetchOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
  /** In a shallow clone, the number of older commits to fetch as well. */
  deepenBy?: number;
  /** The ref to write in place of the remote-tracking ref. */
  destination?: string;
}

/** Updates the remote-tracking ref of one branch. Returns false if the remote has no such branch. */
export async function fetchRemoteBranch(
  checkout: Checkout,
  config: RemoteConfig,
  source: RemoteBranch,
  options: FetchOptions = {},
): Promise<boolean> {
  const refspec = `+${BRANCH_PREFIX}${source.branch}:${options.destination ?? getTrackingRef(config, source)}`;
  const depthFlags = options.deepenBy ? [`--deepen=${options.deepenBy}`] : [];
  try {
    await runSharedCommand(
      checkout,
      ['fetch', ...FETCH_FLAGS, ...depthFlags, '--', source.remote, refspec],
      options,
    );
    return true;
  } catch (error) {
    if (report(error).message.includes("couldn't find remote ref")) return false;
    throw error;
  }
}

/** Asks the server for its default branch. Null if its `HEAD` names no existing branch. */
export async function queryDefaultBranch(
  checkout: Checkout,
  remote: string,
  signal?: AbortSignal,
): Promise<string | null> {
  const output = await runSharedCommand(checkout, ['ls-remote', '--symref', '--', remote, 'HEAD'], {
    signal,
  });
  return /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(output)?.[1] ?? null;
}

/** The URL of `remote` as it is written in the configuration. A `remote` that has none is itself a URL. */
export function getConfiguredUrl(
  { values }: RemoteConfig,
  remote: string,
  direction: 'fetch' | 'push',
): string {
  const keys = direction === 'push' ? ['pushurl', 'url'] : ['url'];
  return keys.flatMap((key) => values.get(`remote.${remote}.${key}`) ?? [])[0] ?? remote;
}

/** The URL that git uses for `remote`, after `pushurl`, `insteadOf` and `pushInsteadOf`. */
export async function getRemoteUrl(
  checkout: Checkout,
  config: RemoteConfig,
  remote: string,
  direction: 'fetch' | 'push',
): Promise<string> {
  // Start Agent calls this, so no process is started unless there is a rewrite rule.
  if (!config.values.keys().some((key) => key.startsWith('url.')))
    return getConfiguredUrl(config, remote, direction);
  const flags = direction === 'push' ? ['--push'] : [];
  const { stdout } = await git(checkout, ['remote', 'get-url', ...flags, '--', remote], { expect: [2, 128] });
  // `remote` is itself a URL, or is defined outside the repository's own configuration.
  return stdout || (await git(checkout, ['ls-remote', '--get-url', '--', remote])).stdout;
}

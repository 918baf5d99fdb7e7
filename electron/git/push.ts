import type { Pushed } from '../../shared/delivery.ts';
import { Problem } from '../../shared/problem.ts';
import { type Checkout, git } from './git.ts';
import { getRemoteUrl } from './remote.ts';
import { readRemoteConfig, type RemoteBranch } from './remote-config.ts';
import { gitSettings } from './settings.ts';

const PUSH_WITHIN_MS = 15 * 60_000;

export const withoutCredentials = (text: string): string => text.replace(/(https?:\/\/)[^/\s]*@/gi, '$1');

/** The URL that a push to `remote` goes to, without credentials. */
export async function pushAddress(checkout: Checkout, remote: string): Promise<string> {
  return withoutCredentials(await getRemoteUrl(checkout, await readRemoteConfig(checkout), remote, 'push'));
}

/** Git LFS uploads its objects from the pre-push hook, which our pushes do not run. */
async function pushLargeFiles(checkout: Checkout, remote: string, commit: string): Promise<void> {
  const search = [
    'grep',
    '--quiet',
    '--fixed-strings',
    'filter=lfs',
    commit,
    '--',
    ':(glob)**/.gitattributes',
  ];
  for (const needed of [search, ['lfs', 'version']])
    if ((await git(checkout, needed, { expect: [1] })).exitCode !== 0) return;
  await git(checkout, ['lfs', 'push', remote, commit], { timeoutMs: PUSH_WITHIN_MS });
}

function rejection(branch: string, remote: string, verdicts: string, said: string): Problem {
  if (/\[rejected\] \((non-fast-forward|fetch first|stale info)\)/.test(verdicts))
    return new Problem(
      `Nothing was pushed: ${branch} on ${remote} has commits that the local branch lacks.`,
      'Update the branch, which merges them in, then push again.',
    );
  const reason = /\[remote rejected\] \((.*)\)/.exec(verdicts)?.[1];
  if (reason === 'shallow update not allowed')
    return new Problem(
      `${remote} refused ${branch}, because it lacks history that your shallow clone lacks too.`,
      'Run “git fetch --unshallow” in your checkout, then push again.',
    );
  if (reason) {
    const lines = said.match(/(?<=^remote: ).*\S/gm) ?? [];
    return new Problem(
      [`${remote} refused ${branch} (${reason}).`, ...lines].join('\n'),
      'Meet the remote’s rule, then push again.',
    );
  }
  return new Problem(
    `${branch} could not be pushed to ${remote}: ${said.trim()}`,
    'Check that “git push” works in your checkout without asking for a password.',
  );
}

/**
 * Moves a remote's branch forward to `commit`. It runs no hook and sends no tag. With `replacedCommit`
 * it overwrites the branch, provided that the branch is still at exactly that commit.
 */
export async function push(
  checkout: Checkout,
  target: RemoteBranch,
  commit: string,
  replacedCommit?: string,
): Promise<Pushed> {
  const { branch } = target;
  const remote = await pushAddress(checkout, target.remote);
  await pushLargeFiles(checkout, target.remote, commit);
  const flags = ['--porcelain', '--no-verify', '--no-follow-tags', '--recurse-submodules=no'];
  if (replacedCommit) flags.push(`--force-with-lease=refs/heads/${branch}:${replacedCommit}`);
  const { exitCode, stdout, stderr } = await git(
    // git refuses a refspec for a mirror.
    {
      ...checkout,
      env: { ...checkout.env, ...gitSettings(checkout.env, { [`remote.${target.remote}.mirror`]: 'false' }) },
    },
    ['push', ...flags, '--', target.remote, `${commit}:refs/heads/${branch}`],
    { expect: [1, 128], timeoutMs: PUSH_WITHIN_MS },
  );
  const said = withoutCredentials(stderr);
  if (exitCode !== 0) throw rejection(branch, remote, stdout, said);
  return { remote, link: /^remote:.*?(https?:\/\/[!-~]+)/m.exec(said)?.[1] ?? null };
}

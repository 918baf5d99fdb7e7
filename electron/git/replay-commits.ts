import { Problem } from '../../shared/problem.ts';
import { listCommits } from './branches.ts';
import { type Checkout, git } from './git.ts';
import { nameList } from './list-files.ts';
import { withTemporaryIndex } from './temporary-index.ts';

/** git's exit code for an unknown option. */
const USAGE_EXIT_CODE = 129;

/** The tree of git's automatic merge of `parents`, with conflicting files as `merge` resolved them. Null if git cannot compute it. */
async function computeAutomaticTree(
  checkout: Checkout,
  merge: string,
  parents: string[],
): Promise<string | null> {
  const flags = ['--write-tree', '--name-only', '--no-messages', '--allow-unrelated-histories', '-z'];
  const { exitCode, stdout } = await git(checkout, ['merge-tree', ...flags, ...parents], {
    expect: [1, USAGE_EXIT_CODE],
  });
  if (exitCode === USAGE_EXIT_CODE) return null;
  const [tree, ...conflicts] = stdout.split('\0').filter(Boolean);
  if (conflicts.length === 0) return tree!;
  return withTemporaryIndex(checkout, tree!, async (index) => {
    const input = nameList(conflicts.map((file) => `:(literal)${file}`));
    const pathFlags = ['--pathspec-from-file=-', '--pathspec-file-nul'];
    await git(checkout, ['reset', '--quiet', ...pathFlags, merge], { index, input });
    return (await git(checkout, ['write-tree'], { index })).stdout;
  });
}

/** Creates an unreferenced commit with the edits that `merge` made to files without conflicts. Null if it made none. */
async function extractMergeEdits(
  checkout: Checkout,
  merge: string,
  parents: string[],
): Promise<string | null> {
  const automaticTree = await computeAutomaticTree(checkout, merge, parents);
  if (!automaticTree) {
    if (!(await git(checkout, ['diff-tree', '--cc', '--no-commit-id', merge])).stdout) return null;
    throw new Problem(
      `The branch was not rebased, because the edits in merge commit ${merge.slice(0, 7)} would be lost.`,
      'Install git 2.38 or later, which can keep them unless the merge has more than two parents, or rebase the branch in its worktree.',
    );
  }
  const format = '--format=%T%n%an%n%ae%n%aI%n%s';
  const { stdout } = await git(checkout, ['log', '-1', '--no-show-signature', format, merge, '--']);
  const [tree, name, email, date, subject = ''] = stdout.split('\n');
  if (tree === automaticTree) return null;
  const env = {
    ...checkout.env,
    ...{ GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date },
    ...{ GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email, GIT_COMMITTER_DATE: date },
  };
  const commitTree = async (...args: string[]): Promise<string> => {
    const input = `Keep the edits of "${subject}"\n`;
    return (await git({ ...checkout, env }, ['commit-tree', '--no-gpg-sign', ...args], { input })).stdout;
  };
  return commitTree('-p', await commitTree(automaticTree), tree!);
}

/**
 * The commits that a rebase must apply to keep the changes of `revisions`, oldest first.
 * A merge commit is replaced by a commit with its own edits, which `git rebase` would discard.
 */
export async function listReplayCommits(checkout: Checkout, revisions: string[]): Promise<string[]> {
  const flags = ['--parents', '--topo-order', '--reverse', '--ignore-missing'];
  const commits: string[] = [];
  for (const line of await listCommits(checkout, revisions, flags)) {
    const [commit, ...parents] = line.split(' ');
    const replayCommit = parents.length > 1 ? await extractMergeEdits(checkout, commit!, parents) : commit;
    if (replayCommit) commits.push(replayCommit);
  }
  return commits;
}

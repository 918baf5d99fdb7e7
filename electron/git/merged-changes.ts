import { isAncestor, listCommits } from './branches.ts';
import { type Checkout, git } from './git.ts';
import { listChanged } from './list-files.ts';
import { mergeBase } from './merge.ts';

/** The number of changed files whose diff selects the candidates for a squash commit. */
const SAMPLE_FILE_COUNT = 10;
const MAX_CANDIDATE_COUNT = 200;

/** The patch id of each revision: a commit, or `COMMIT PARENT`. Context lines are omitted, as the base may have changed them. */
async function computePatchIds(
  checkout: Checkout,
  revisions: string[],
  files: string[] = [],
): Promise<Map<string, string>> {
  const paths = files.map((file) => `:(literal)${file}`);
  const patches = await git(
    checkout,
    ['diff-tree', '--stdin', '--patch', '--unified=0', '--full-index', '--no-renames', '--', ...paths],
    { input: `${revisions.join('\n')}\n` },
  );
  const { stdout } = await git(checkout, ['patch-id', '--stable'], { input: `${patches.stdout}\n` });
  return new Map([...stdout.matchAll(/^(\w+) (\w+)$/gm)].map(([, patchId, commit]) => [commit!, patchId!]));
}

async function hasSquashCommit(
  checkout: Checkout,
  baseTip: string,
  commit: string,
  forkPoint: string,
): Promise<boolean> {
  const files = (await listChanged(checkout, forkPoint, commit)).slice(0, SAMPLE_FILE_COUNT);
  if (files.length === 0) return false;
  const range = [baseTip, `^${forkPoint}`, '--', `:(literal)${files[0]}`];
  const touching = await listCommits(checkout, range, ['--no-merges', '--full-history', '--reverse']);
  const filterEqual = async (candidates: string[], paths?: string[]): Promise<string[]> => {
    if (candidates.length === 0) return [];
    const ids = await computePatchIds(checkout, [...candidates, `${commit} ${forkPoint}`], paths);
    return candidates.filter((candidate) => ids.has(commit) && ids.get(candidate) === ids.get(commit));
  };
  return (await filterEqual(await filterEqual(touching.slice(0, MAX_CANDIDATE_COUNT), files))).length > 0;
}

/** Whether the history of `baseTip` has the changes of `commit` by a merge, a rebase or a squash, even if they were reverted since. */
export async function isMergedInto(checkout: Checkout, commit: string, baseTip: string): Promise<boolean> {
  if (await isAncestor(checkout, commit, baseTip)) return true;
  const forkPoint = await mergeBase(checkout, commit, baseTip);
  if (!forkPoint || forkPoint === baseTip) return false;
  const flags = ['--cherry-pick', '--right-only', '--no-merges'];
  const unmatched = await listCommits(checkout, [`${baseTip}...${commit}`], flags);
  return unmatched.length === 0 || hasSquashCommit(checkout, baseTip, commit, forkPoint);
}

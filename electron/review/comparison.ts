import { existsSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { MOST_FILE_MB } from '../../shared/review.ts';
import { isLive, type Run } from '../../shared/run.ts';
import { type Checkout, git } from '../git/git.ts';
import { nameList } from '../git/list-files.ts';
import { gitSettings } from '../git/settings.ts';
import { assertReviewableFileCount } from '../git/uncommitted.ts';
import type { RunParts } from '../runs/parts.ts';
import { type Leftover, leftovers } from '../runs/workplace/leftovers.ts';
import { runEnvironmentOf, worktreeOf } from '../runs/workplace/workplace.ts';
import { createMissingBranchError, followRenames } from '../worktrees/follow-renames.ts';

/** Without its clean filter, an unchanged Git LFS or git-crypt file differs from its blob. */
const STORAGE_FILTER_KEY = /^filter\.(lfs|git-crypt(-.+)?)\.(clean|process)$/;

// Each overrides something that the user's git config can change.
const DIFF = `diff --no-ext-diff --no-textconv --no-color --no-relative --src-prefix=a/ --dst-prefix=b/
  --find-renames -l1000 --diff-algorithm=myers --inter-hunk-context=0 -O/dev/null
  --submodule=short --ignore-submodules=dirty`.split(/\s+/);

const SETTINGS = {
  'core.bigFileThreshold': `${MOST_FILE_MB}m`,
  'core.ignoreStat': 'false',
  'core.quotePath': 'false',
  'core.safecrlf': 'false',
  'core.splitIndex': 'false',
  // A push sends the original of a replaced object.
  'core.useReplaceRefs': 'false',
  'diff.autoRefreshIndex': 'true',
  'diff.suppressBlankEmpty': 'false',
};

/** A run's work, ready to be compared with its base. */
export interface Comparison {
  /** Null where the work is read from the branch. */
  worktree: string | null;
  /** Runs `git diff` and returns the file that holds its output, byte for byte, until the next call. */
  diff: (options: string[]) => Promise<string>;
}

/** The checkout with our settings, and with every other filter than `STORAGE_FILTER_KEY` off. */
async function neutral(checkout: Checkout): Promise<Checkout> {
  const { stdout } = await git(checkout, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.'], {
    expect: [1],
  });
  const filters = names(stdout)
    .filter((key) => !STORAGE_FILTER_KEY.test(key))
    .map((key) => [key, key.endsWith('.required') ? 'false' : ''] as const);
  const settings = gitSettings(checkout.env, { ...SETTINGS, ...Object.fromEntries(filters) });
  return {
    path: checkout.path,
    env: { ...checkout.env, ...settings, GIT_DIFF_OPTS: undefined, GIT_LITERAL_PATHSPECS: '1' },
  };
}

const names = (output: string): string[] => output.split('\0').filter(Boolean);

/** Makes `files` compare as they are in HEAD, even if a command staged them: delivery unstages them too. */
async function resetToHead(checkout: Checkout, index: string, files: string[]): Promise<void> {
  const { stdout } = await git(checkout, ['diff-index', '--cached', '-z', 'HEAD', '--'], { index });
  const remaining = new Set(files);
  const entries: string[] = [];
  for (const [, mode, objectId, name] of stdout.matchAll(/:(\d+) \d+ (\w+) [^\0]+\0([^\0]+)\0/g)) {
    if (!remaining.has(name!)) continue;
    entries.push(`${mode} ${objectId}\t${name}`);
    if (Number(mode) === 0) remaining.delete(name!);
  }
  if (entries.length > 0)
    await git(checkout, ['update-index', '-z', '--index-info'], { index, input: nameList(entries) });
  await git(checkout, ['update-index', '--assume-unchanged', '-z', '--stdin'], {
    index,
    input: nameList([...remaining]),
  });
}

/** Copies the worktree's index, and returns the entries that would add its new files to the copy. Leftovers are passed over. */
async function readWorktree(
  checkout: Checkout,
  run: Run,
  index: string,
  paths: string[],
  left: Leftover[],
): Promise<string[]> {
  const own = (await git(checkout, ['rev-parse', '--git-path', 'index'])).stdout;
  // Git tells from an index's age which of its entries it can trust.
  await cp(path.resolve(checkout.path, own), index, { preserveTimestamps: true });
  const tracked = left.flatMap(({ name, entry }) => (entry ? name : []));
  if (tracked.length > 0) await resetToHead(checkout, index, tracked);
  const skipped = new Set(left.map(({ name }) => name));
  const others = ['ls-files', '-z', '--others', '--exclude-standard', '--', ...paths];
  let untracked = names((await git(checkout, others, { index })).stdout).filter((name) => !skipped.has(name));
  if (run.permissions === 'sandboxed' && isLive(run.status)) {
    const { isSandboxStub } = await import('../agents/claude/sandbox-stubs.ts');
    untracked = untracked.filter((name) => !isSandboxStub(name));
  }
  assertReviewableFileCount(untracked.length);
  // Any object id will do: an entry with no size or time makes git read the file, and nothing is stored.
  return untracked.map((name) =>
    name.endsWith('/')
      ? `160000 ${run.base.commit}\t${name.slice(0, -1)}`
      : `100644 ${run.base.commit}\t${name}`,
  );
}

async function readBranch(checkout: Checkout, run: Run, index: string): Promise<string[]> {
  const { branch, base } = run;
  const tip = branch ? `refs/heads/${branch}` : base.commit;
  if ((await git(checkout, ['rev-parse', '--verify', '--quiet', tip], { expect: [1] })).exitCode !== 0)
    throw createMissingBranchError(run);
  await git(checkout, ['read-tree', '--no-recurse-submodules', '--no-sparse-checkout', tip], { index });
  return [];
}

/**
 * Compares a run's worktree, or its branch if it has none, with its base; `paths` narrows it. It works
 * on a temporary index, so the worktree's own is never written and a live agent never meets a lock.
 */
export async function compare<Result>(
  parts: RunParts,
  runId: string,
  paths: string[],
  read: (comparison: Comparison) => Promise<Result>,
): Promise<Result> {
  const run = await followRenames(parts, runId);
  const inWorktree =
    run.worktree !== null &&
    parts.store.launch(runId).worktree !== 'none' &&
    existsSync(path.join(run.worktree, '.git'));
  const checkout = await neutral(
    inWorktree
      ? await worktreeOf(parts, runId)
      : {
          path: (await parts.projects.checkout(run.projectId)).path,
          env: await runEnvironmentOf(parts, runId),
        },
  );
  const folder = await mkdtemp(path.join(tmpdir(), 'rolecall-diff-'));
  const [index, output] = [path.join(folder, 'index'), path.join(folder, 'diff')];
  try {
    const entries = [
      ...(await (inWorktree
        ? readWorktree(checkout, run, index, paths, await leftovers(parts, runId, checkout))
        : readBranch(checkout, run, index))),
      // Mode 0 takes an entry out, should the agent have added a copied file by force.
      ...run.copiedFiles.map((name) => `0 ${run.base.commit}\t${name}`),
    ];
    if (entries.length > 0)
      await git(checkout, ['update-index', '-z', '--index-info'], {
        index,
        input: nameList(entries),
      });
    const sides = [...(inWorktree ? [] : ['--cached']), run.base.commit, '--', ...paths];
    return await read({
      worktree: inWorktree ? checkout.path : null,
      async diff(options) {
        await git(checkout, [...DIFF, ...options, `--output=${output}`, ...sides], { index });
        return output;
      },
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

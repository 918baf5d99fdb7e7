/** A change in a worktree that review does not show and a push omits. */
export interface ExcludedFile {
  /** Relative to `worktree`. A trailing slash stands for all files of a large untracked directory. */
  path: string;
  reason: 'generated' | 'copied' | 'hidden' | 'submodule';
  worktree: string;
  /** The title of the epic's task whose worktree has the change. */
  task?: string;
}

/** Why `file` is excluded and, unless `runs include` applies, how to include it. */
export function formatExclusionReason({ path, reason, worktree, task }: ExcludedFile): string {
  if (reason === 'generated') return 'Written during set-up or checks.';
  if (reason === 'copied')
    return 'Edited copy of an untracked file. Apply the edit to the original in your checkout.';
  if (reason === 'hidden')
    return 'Hidden from git. Clear its flag with “git update-index --no-assume-unchanged” or “--no-skip-worktree”.';
  const fix = `Commit and push in ${worktree}/${path}`;
  return task
    ? `Submodule changed by task “${task}”. ${fix}, then check out that commit in the epic’s worktree.`
    : `Submodule with unpushed changes. ${fix}.`;
}

/** The excluded files of run `runId` as terminal text, which is empty if there are none. */
export function formatExcludedFiles(runId: string, files: ExcludedFile[]): string {
  if (files.length === 0) return '';
  const lines = files.map((file) => `  ${file.path}: ${formatExclusionReason(file)}`);
  if (files.some(({ reason }) => reason === 'generated'))
    lines.push(`To include a file written during set-up or checks: rolecall runs include ${runId} PATH`);
  return ['Excluded from the diff and the pull request:', ...lines].join('\n');
}

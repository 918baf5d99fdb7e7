export const OPEN_TARGETS = ['editor', 'folder', 'terminal'] as const;
export type OpenTarget = (typeof OPEN_TARGETS)[number];

export const LOSS_LABELS = {
  uncommitted: 'Uncommitted changes',
  untracked: 'Untracked files',
  copies: 'Copied files that differ from your checkout’s',
  operation: 'Unfinished in git',
  detached: 'Commits on no branch',
  submodule: 'Commits that exist only in a submodule’s clone',
  unreadable: 'Files that git can no longer account for',
};

/** One kind of work that would go with a worktree. */
export interface Loss {
  kind: keyof typeof LOSS_LABELS;
  /** The first of the files or commits. */
  items: string[];
  /** How many more there are. */
  more: number;
}

/** What removing a worktree would lose. */
export interface Inspection {
  losses: Loss[];
  /** Stands for exactly these losses, so that a confirmation covers no others. */
  digest: string;
}

/** How a clean-up went. A worktree stays when its losses were not confirmed. */
export interface Cleaning extends Inspection {
  removed: boolean;
  /** Where the files written during set-up or checks were saved. */
  backupDirectory?: string;
}

/** What became of one worktree among several. */
export interface Swept {
  runId: string;
  worktree: string | null;
  branch: string | null;
  /** In a dry run, whether it would have been. */
  removed: boolean;
  losses: Loss[];
  /** Why it could not be looked at or removed. */
  problem: string | null;
  /** Whether `problem` is a `git worktree lock`. */
  locked?: boolean;
  backupDirectory?: string;
}

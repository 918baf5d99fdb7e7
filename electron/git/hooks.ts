const HOOK_EVENTS = `applypatch-msg commit-msg post-applypatch post-checkout post-commit post-index-change
  post-merge post-receive post-rewrite post-update pre-applypatch pre-auto-gc pre-commit pre-merge-commit
  pre-push pre-rebase pre-receive prepare-commit-msg proc-receive push-to-checkout reference-transaction
  sendemail-validate update p4-changelist p4-post-changelist p4-pre-submit p4-prepare-changelist`.split(
  /\s+/,
);

/** Settings that disable hooks by event (git 2.55 and later) or by the NAME of `hook.NAME.command`. */
export const buildHookOverrides = (names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [`hook.${name}.enabled`, 'false']));

/**
 * A `core.hooksPath` that cannot contain a hook, because it is not a directory: git-lfs or an agent
 * could install hooks into an empty one. On Windows, git-lfs resolves `/dev/null` against the worktree.
 */
export const getDisabledHooksPath = (platform: NodeJS.Platform): string =>
  platform === 'win32' ? process.execPath : '/dev/null';

/** Settings that keep git from starting programs that a repository names. */
export const NO_HOOKS: Record<string, string> = {
  'core.hooksPath': getDisabledHooksPath(process.platform),
  'core.fsmonitor': 'false',
  ...buildHookOverrides(HOOK_EVENTS),
};

import path from 'node:path';
import { isInside } from '../../storage/is-inside.ts';

/** One directory of the repository, at its two locations. */
export interface DirectoryPair {
  checkout: string;
  worktree: string;
}

/** Where the paths in one settings file are resolved. */
export interface PathScope {
  /** The repository root. */
  root: DirectoryPair;
  /** The directory that `/path` in a rule is relative to. */
  base: DirectoryPair;
  /** The directory that `./path` in a rule is relative to. */
  relativeBase: DirectoryPair;
  /** The agent's working directory. */
  cwd: string;
  home: string;
}

const PATH_RULE = /^(Read|Edit|Write|MultiEdit|NotebookEdit|Glob|Grep|Cd)\((.+)\)$/s;

/** The absolute path `file` as a rule pattern that matches it literally: `//home/me`, or `//c/Users/me` on Windows. */
export function toRulePattern(file: string, platform: NodeJS.Platform = process.platform): string {
  const posixPath =
    platform === 'win32'
      ? file.replaceAll('\\', '/').replace(/^([a-z]):/i, (_match, drive: string) => `/${drive.toLowerCase()}`)
      : file;
  // The first pass escapes for gitignore syntax, the second for the parentheses of the rule.
  return `/${posixPath.replace(/[\\*?[\]]/g, '\\$&').replace(/[\\()]/g, '\\$&')}`;
}

/** The rules that match the absolute path `file` and everything below it. */
export function buildPathRules(tool: 'Read' | 'Edit', file: string): string[] {
  return [`${tool}(${toRulePattern(file)})`, `${tool}(${toRulePattern(file)}/**)`];
}

/** The worktree's equivalent of an absolute or `~/` pattern, if that pattern is inside the checkout. */
function findWorktreePattern(pattern: string, { root, home }: PathScope): string[] {
  const absolute = pattern.startsWith('~/') ? toRulePattern(home) + pattern.slice(1) : pattern;
  const prefix = `${toRulePattern(root.checkout)}/`;
  return absolute.startsWith(prefix)
    ? [`${toRulePattern(root.worktree)}/${absolute.slice(prefix.length)}`]
    : [];
}

function expandRestrictedPattern(pattern: string, scope: PathScope): string[] {
  if (/^(\/\/|~\/)/.test(pattern)) return [pattern, ...findWorktreePattern(pattern, scope)];
  const { base, relativeBase, cwd } = scope;
  if (pattern.startsWith('/'))
    return [base.worktree, base.checkout].map((root) => toRulePattern(root) + pattern);
  if (pattern.startsWith('!')) return [pattern];
  // As in gitignore, a pattern of one segment matches at any depth.
  const relative = pattern.replace(/^\.\//, '');
  const suffix = /^[^/]+(\/(\*\*)?)?$/.test(relative) ? `/**/${relative}` : `/${relative}`;
  // Claude Code resolves the original against `cwd`. An absolute duplicate would override a `!` exception.
  const roots = [relativeBase.worktree, relativeBase.checkout].filter((root) => root !== cwd);
  return [pattern, ...roots.map((root) => toRulePattern(root) + suffix)];
}

function expandRules(rules: string[] = [], expand: (pattern: string) => string[]): string[] {
  const expanded = rules.flatMap((rule) => {
    const [, tool, pattern] = PATH_RULE.exec(rule.trim()) ?? [];
    return pattern ? expand(pattern).map((result) => `${tool}(${result})`) : [rule];
  });
  return [...new Set(expanded)];
}

/** Rewrites `deny` or `ask` rules so that they match in both the worktree and the checkout. */
export const resolveRestrictingRules = (rules: string[] | undefined, scope: PathScope): string[] =>
  expandRules(rules, (pattern) => expandRestrictedPattern(pattern, scope));

/** Rewrites `allow` rules so that `/path` matches in the worktree only. */
export const resolveAllowRules = (rules: string[] | undefined, { base }: PathScope): string[] =>
  expandRules(rules, (pattern) => [
    /^\/(?!\/)/.test(pattern) ? toRulePattern(base.worktree) + pattern : pattern,
  ]);

/** Resolves a sandbox path or additional directory, in which `/path` is absolute and `path` is relative to `base`. */
export function resolveSettingsPath(file: string, { root, base, home }: PathScope): DirectoryPair {
  const checkout = file.startsWith('~/') ? path.join(home, file.slice(2)) : path.resolve(base.checkout, file);
  const worktree = isInside(root.checkout, checkout)
    ? path.join(root.worktree, path.relative(root.checkout, checkout))
    : checkout;
  return { checkout, worktree };
}

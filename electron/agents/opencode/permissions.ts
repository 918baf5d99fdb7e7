// OpenCode applies the last rule that matches, and an agent's rules after all others. Rolecall's rules for an
// agent would therefore replace the deny rules of the user and the repository, so these are appended to them.
import path from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import { type Config, isConfig, toConfig } from '../acp/config-files.ts';
import type { AgentLaunch } from '../agent.ts';

type Action = 'allow' | 'ask' | 'deny';
/** Actions by pattern, by permission name. Both levels are ordered. */
type Permissions = Map<string, Map<string, Action>>;

export interface PermissionRule {
  permission: string;
  pattern: string;
  action: Action;
}

const ENV_FILE_PATTERNS = ['*.env', '*.env.*'];
const EDIT_TOOLS = ['write', 'edit', 'patch'];

/** The rules in the `tools` and `permission` keys of a config or an agent. `source` names it in errors. */
export function listPermissionRules(config: Config, source: string): PermissionRule[] {
  const toolRules = Object.entries(toConfig(config.tools)).map(([tool, isEnabled]): [string, unknown] => [
    EDIT_TOOLS.includes(tool) ? 'edit' : tool,
    typeof isEnabled === 'boolean' ? ['deny', 'allow'][Number(isEnabled)] : isEnabled,
  ]);
  const listEntries = (value: unknown): [string, unknown][] =>
    Object.entries(isConfig(value) ? value : { '*': value });
  return [...toolRules, ...listEntries(config.permission ?? {})].flatMap(([permission, patterns]) =>
    listEntries(patterns).map(([pattern, action]) => {
      if (action !== 'allow' && action !== 'ask' && action !== 'deny')
        throw new Problem(
          `The permission "${permission}" in ${source} has the invalid action ${JSON.stringify(action)}.`,
          'Use "allow", "ask" or "deny".',
        );
      return { permission, pattern, action };
    }),
  );
}

interface AgentRole {
  isSubagent: boolean;
  /** The subagents that have Rolecall's rules. Others, such as those that a plugin defines, must not start. */
  subagents: string[];
}

/** Rolecall's rules. `fallback` applies to everything that does more than read. */
function createBasePermissions(
  launch: AgentLaunch,
  { isSubagent, subagents }: AgentRole,
  fallback: Action,
): Permissions {
  const { access, allow, mcpServers = [] } = launch;
  const actions: Record<string, Action> = {
    '*': fallback,
    ...{ read: 'allow', glob: 'allow', grep: 'allow', list: 'allow', skill: 'allow' },
    ...Object.fromEntries(mcpServers.map(({ name }) => [`${name}_*`, 'allow'])),
    // The question tool never reaches the client, so the run would hang.
    ...{ question: 'deny', task: 'deny' },
    ...(!access && !isSubagent && { todowrite: 'allow' }),
    ...(!access && isSubagent && allow.includes('Bash') && { bash: 'allow' }),
  };
  const permissions: Permissions = new Map(
    Object.entries(actions).map(([name, action]) => [name, new Map([['*', action]])]),
  );
  for (const pattern of ENV_FILE_PATTERNS) permissions.get('read')!.set(pattern, fallback);
  permissions.get('read')!.set('*.env.example', 'allow');
  if (fallback === 'ask') for (const name of subagents) permissions.get('task')!.set(name, 'allow');
  return permissions;
}

function moveToEnd<Value>(map: Map<string, Value>, key: string, value: Value): void {
  map.delete(key);
  map.set(key, value);
}

/**
 * The permissions of one agent: Rolecall's, narrowed by `rules`. An `allow` rule only lifts an earlier restriction.
 * A subagent's requests never reach the client, so it is denied whatever the run would ask for.
 */
export function buildPermissions(launch: AgentLaunch, rules: PermissionRule[], role: AgentRole): Config {
  if (launch.access === 'none') return { '*': 'deny' };
  const fallback = launch.access || role.isSubagent ? 'deny' : 'ask';
  const base = createBasePermissions(launch, role, fallback);
  const permissions = structuredClone(base);
  const expandTaskRule = (rule: PermissionRule): PermissionRule[] =>
    rule.permission === 'task' && rule.action !== 'deny'
      ? role.subagents
          .filter((name) => path.matchesGlob(name, rule.pattern))
          .map((pattern) => ({ ...rule, pattern }))
      : [rule];
  let isReadRestricted = false;
  for (const { permission, pattern, action } of rules.flatMap(expandTaskRule)) {
    if (permission === '*' && action !== 'deny') continue;
    const liftsRead = permission === 'read' && action === 'allow';
    if (liftsRead && !isReadRestricted) continue;
    if (permission === '*' || permission === 'read') isReadRestricted = true;
    // A wildcard that denies everything replaces all earlier rules.
    if (permission === '*' && pattern === '*') permissions.clear();
    const baseAction = base.get(permission)?.get(permission === 'task' ? pattern : '*') ?? fallback;
    const askAction = baseAction === 'deny' ? 'deny' : fallback;
    const patterns = permissions.get(permission) ?? new Map<string, Action>();
    moveToEnd(patterns, pattern, { allow: baseAction, ask: askAction, deny: action }[action]);
    if (liftsRead) for (const envPattern of ENV_FILE_PATTERNS) moveToEnd(patterns, envPattern, 'deny');
    moveToEnd(permissions, permission, patterns);
  }
  // Some permissions accept only a single action.
  const formatPatterns = (patterns: Map<string, Action>): unknown =>
    [...patterns.keys()].at(-1) === '*' ? patterns.get('*') : Object.fromEntries(patterns);
  return Object.fromEntries([...permissions].map(([name, patterns]) => [name, formatPatterns(patterns)]));
}

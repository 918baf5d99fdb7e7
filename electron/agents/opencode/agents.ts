// OpenCode's agents. A command or the task tool can switch to any of them, so each gets the run's permissions.
import { type Config, getSetting, mergeConfigs, toConfig, toStrings } from '../acp/config-files.ts';
import type { AgentLaunch } from '../agent.ts';
import { type ConfigLayer, escapeSubstitutions } from './config.ts';
import { buildPermissions, listPermissionRules, type PermissionRule } from './permissions.ts';

/** A copy of the default agent. Its name is new, so its rules keep their order when OpenCode merges configs. */
export const PRIMARY_AGENT = 'rolecall';

const BUILT_IN_AGENTS = {
  build: { mode: 'primary' },
  plan: { mode: 'primary' },
  general: { mode: 'subagent' },
  explore: { mode: 'subagent' },
};
/** The restrictions of built-in agents, which Rolecall's rules would replace. */
const BUILT_IN_RULES: Record<string, PermissionRule[]> = {
  plan: [{ permission: 'edit', pattern: '*', action: 'deny' }],
};
/** These have no tools. */
const INTERNAL_AGENTS = ['compaction', 'title', 'summary'];

interface Layers {
  userLayers: ConfigLayer[];
  projectLayers: ConfigLayer[];
}

/** The agents in `config`, including those under the deprecated key `mode`, without their permissions. */
export function listAgents(config: Config): Record<string, Config> {
  const agents: Record<string, Config> = {};
  for (const key of ['agent', 'mode'])
    for (const [name, agent] of Object.entries(toConfig(config[key]))) {
      const { permission, tools, ...definition } = toConfig(agent);
      agents[name] = { ...agents[name], ...definition, ...(key === 'mode' && { mode: 'primary' }) };
    }
  return agents;
}

const getDefaultAgentName = (config: Config): string => toStrings(config.default_agent)[0] ?? 'build';

/** The definition of PRIMARY_AGENT. */
export function buildPrimaryAgent(config: Config, model: string | null): Config {
  const { name, disable, hidden, ...definition } = listAgents(config)[getDefaultAgentName(config)] ?? {};
  return { ...definition, ...(model && { model }), mode: 'primary' };
}

/** The rules that `layers` define for all agents, and then those for the agent `name`. */
function listLayerRules(layers: ConfigLayer[], name: string): PermissionRule[] {
  return [
    ...layers.flatMap(({ config, source }) => listPermissionRules(config, source)),
    ...layers.flatMap(({ config, source }) =>
      ['agent', 'mode'].flatMap((key) =>
        listPermissionRules(toConfig(getSetting(config, key, name)), source),
      ),
    ),
  ];
}

function listAgentRules(
  { userLayers, projectLayers }: Layers,
  name: string,
  isTrusted: boolean,
): PermissionRule[] {
  const userRules = [...(BUILT_IN_RULES[name] ?? []), ...listLayerRules(userLayers, name)];
  if (isTrusted)
    return [...(BUILT_IN_RULES[name] ?? []), ...listLayerRules([...userLayers, ...projectLayers], name)];
  // An untrusted repository must not lift the user's deny rules, or read files through `{file:…}`.
  const denied = userRules.filter(({ action }) => action === 'deny').map(({ permission }) => permission);
  const mayLiftDenial = ({ action, permission }: PermissionRule): boolean =>
    action !== 'deny' && denied.some((other) => other === permission || /[*?]/.test(other + permission));
  const projectRules = listLayerRules(projectLayers, name)
    .filter((rule) => !mayLiftDenial(rule))
    .map(({ permission, pattern, action }) => ({
      permission: escapeSubstitutions(permission),
      pattern: escapeSubstitutions(pattern),
      action,
    }));
  return [...userRules, ...projectRules];
}

/** The `agent` key of a config that sets the permissions of PRIMARY_AGENT and of every agent in `config`. */
export function buildAgentPermissions(launch: AgentLaunch, config: Config, layers: Layers): Config {
  const agents = mergeConfigs([BUILT_IN_AGENTS, listAgents(config)]);
  const names = Object.keys(agents).filter((name) => !INTERNAL_AGENTS.includes(name));
  const subagents = names.filter((name) => getSetting(agents, name, 'mode') !== 'primary');
  const buildEntry = (name: string, isSubagent: boolean): Config => ({
    permission: buildPermissions(launch, listAgentRules(layers, name, launch.repository.trusted), {
      isSubagent,
      subagents,
    }),
  });
  return {
    ...Object.fromEntries(names.map((name) => [name, buildEntry(name, subagents.includes(name))])),
    [PRIMARY_AGENT]: buildEntry(getDefaultAgentName(config), false),
  };
}

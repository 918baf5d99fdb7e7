// Rolecall's rules are in Gemini CLI's admin tier, so that nothing runs unasked. That tier also outranks
// the deny rules of the user and the repository, so these are copied into it.
import { mkdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { z } from 'zod';
import { Problem } from '../../../shared/problem.ts';
import { type Config, getSetting, readConfig, toStrings } from '../acp/config-files.ts';
import { globFiles } from '../acp/repository-files.ts';
import type { AgentLaunch } from '../agent.ts';

const SHELL_TOOL = 'run_shell_command';
const READ_TOOLS = ['read_file', 'list_directory', 'glob', 'grep_search', 'activate_skill'];
const WRITE_TOOLS = [SHELL_TOOL, 'write_file', 'replace', 'web_fetch'];
const SHELL_PREFIX = /^(?:run_shell_command|ShellTool)\((.+)\)$/;
const FIRST_COPIED_PRIORITY = 4;
const MAX_PRIORITY = 999;

const POLICY_FILE = z.object({
  rule: z
    .array(
      z.looseObject({
        toolName: z.union([z.string(), z.array(z.string())]),
        decision: z.enum(['allow', 'deny', 'ask_user']),
        priority: z.number(),
      }),
    )
    .default([]),
});
export type PolicyRule = z.infer<typeof POLICY_FILE>['rule'][number];

/** The rules in `policyPaths`, which are TOML files or directories of them, by ascending priority. */
export async function readPolicyRules(policyPaths: string[]): Promise<PolicyRule[]> {
  const rules: PolicyRule[] = [];
  for (const policyPath of policyPaths) {
    const isFile = (await stat(policyPath).catch(() => null))?.isFile();
    for (const name of isFile ? [''] : await globFiles(policyPath, '', ['*.toml'])) {
      const file = path.join(policyPath, name);
      const { data, error } = POLICY_FILE.safeParse(readConfig(file));
      if (error)
        throw new Problem(
          `${file} has an invalid ${error.issues[0]!.path.join('.')}: ${error.issues[0]!.message}.`,
          'Correct the rule. The agent does not start without it.',
        );
      rules.push(...data.rule);
    }
  }
  return rules.sort((first, second) => first.priority - second.priority);
}

/** The shell restrictions in `tools.core` and `tools.exclude`, as rules by ascending priority. */
export function listSettingsRules(settings: Config): PolicyRule[] {
  const listShellRules = (key: string, decision: PolicyRule['decision']): PolicyRule[] =>
    toStrings(getSetting(settings, 'tools', key)).flatMap((tool) => {
      const commandPrefix = SHELL_PREFIX.exec(tool)?.[1];
      return commandPrefix ? { toolName: SHELL_TOOL, commandPrefix, decision, priority: 0 } : [];
    });
  const allowed = listShellRules('core', 'allow');
  const isNarrowed =
    allowed.length > 0 && !toStrings(getSetting(settings, 'tools', 'core')).includes(SHELL_TOOL);
  return [
    ...(isNarrowed ? [{ toolName: SHELL_TOOL, decision: 'deny' as const, priority: 0 }, ...allowed] : []),
    ...listShellRules('exclude', 'deny'),
  ];
}

/** The restrictions in `rules`. An `allow` rule is kept only as an exception to a lower `deny`, and then asks. */
function selectRestrictions(rules: PolicyRule[]): PolicyRule[] {
  const denyIndex = rules.findIndex(({ decision }) => decision === 'deny');
  return rules.flatMap((rule, index): PolicyRule[] => {
    const tools = [rule.toolName].flat();
    const isException = denyIndex >= 0 && index > denyIndex;
    if (rule.decision === 'deny') return [rule];
    // Rolecall's own rules already ask for every tool that changes something.
    if (rule.decision === 'ask_user')
      return isException || tools.some((tool) => READ_TOOLS.includes(tool)) ? [rule] : [];
    if (!isException) return [];
    return tools.map((toolName) => ({
      ...rule,
      toolName,
      decision: READ_TOOLS.includes(toolName) ? 'allow' : 'ask_user',
    }));
  });
}

function createRule(
  toolName: string | string[],
  decision: PolicyRule['decision'],
  priority: number,
): PolicyRule {
  return { toolName, decision, priority };
}

/** A subagent's permission requests never reach the client and would hang the run, so it may only read. */
function listSubagentRules(subagent: string, restrictions: PolicyRule[]): PolicyRule[] {
  const askRules = restrictions.filter(
    (rule) => rule.decision === 'ask_user' && (rule.subagent ?? subagent) === subagent,
  );
  return [
    // In ACP mode, Gemini CLI refuses to start a subagent that no rule names.
    createRule(subagent, 'allow', 1),
    { ...createRule('*', 'deny', 2), subagent },
    { ...createRule([...READ_TOOLS, 'complete_task'], 'allow', 3), subagent },
    ...askRules.map((rule) => ({ ...rule, subagent, decision: 'deny' as const, priority: MAX_PRIORITY })),
  ];
}

function listOwnRules({ access, mcpServers = [] }: AgentLaunch, asksForMcpTools: boolean): PolicyRule[] {
  if (!access)
    return [
      createRule([...WRITE_TOOLS, ...(asksForMcpTools ? ['mcp_*'] : [])], 'ask_user', 1),
      createRule('enter_plan_mode', 'deny', 1),
      createRule('activate_skill', 'allow', 1),
    ];
  if (access === 'none') return [createRule('*', 'deny', 1)];
  // A rule that names a server does not hold when its tool is called, but here only Rolecall's are started.
  const allowedTools = [...READ_TOOLS, ...(mcpServers.length > 0 ? ['mcp_*'] : [])];
  return [createRule('*', 'deny', 1), createRule(allowedTools, 'allow', 2)];
}

interface PolicyOptions {
  /** The rules of the user and the repository, in ascending order of precedence. */
  ruleSets: PolicyRule[][];
  subagents: string[];
  asksForMcpTools: boolean;
}

/** Writes the launch's policy to `directory`. */
export async function writePolicy(
  directory: string,
  launch: AgentLaunch,
  { ruleSets, subagents, asksForMcpTools }: PolicyOptions,
): Promise<void> {
  const restrictions = launch.access === 'none' ? [] : ruleSets.flatMap(selectRestrictions);
  const rules = [
    ...listOwnRules(launch, asksForMcpTools),
    ...(launch.access ? [] : subagents.flatMap((name) => listSubagentRules(name, restrictions))),
    ...restrictions.map((rule, index) => ({
      ...rule,
      priority: Math.min(FIRST_COPIED_PRIORITY + index, MAX_PRIORITY - 1),
    })),
  ];
  await mkdir(directory, { recursive: true });
  // One file for each rule: Gemini CLI skips a whole file if it rejects one rule.
  for (const [index, rule] of rules.entries())
    await writeFile(path.join(directory, `${index}.toml`), stringify({ rule: [rule] }));
}

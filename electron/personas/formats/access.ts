import { isWithinOneEdit } from '../../../shared/misspelling.ts';
import type { Access } from '../../../shared/persona.ts';
import { isKeys, type Keys } from './frontmatter.ts';
import { getStrictestAccess } from './restrictions.ts';

// The names that Claude Code, Copilot, OpenCode and Jazz give to tools that write files or run commands.
const WRITES =
  /^(\*$|all$|new$|git$|(multi|notebook)?edit|write|(apply_?)?patch|create_?(file|dir)|(str_?)?replace|insert_?edit|file_?management|bash|(power)?shell|execute|terminal(command)?$|run_?(command|in_?terminal|task|test|notebook))/i;

const TOOL_KEYS = ['tools', 'toolProfile', 'disallowedTools', 'permission'];

/** Whether `key` is one of the keys that `accessOf` reads, allowing one typing error. */
export function isToolKey(key: string): boolean {
  return TOOL_KEYS.some((name) => isWithinOneEdit(key, name));
}

/** The names in a list of tools, which may be one string with commas. */
function names(list: unknown): string[] {
  return [list]
    .flat()
    .flatMap((item) => (typeof item === 'string' ? item.split(/[\s,[\]'"]+/) : []))
    .filter(Boolean);
}

function ofList(tools: string[]): Access {
  if (tools.length === 0) return 'none';
  return tools.some((tool) => WRITES.test(tool)) ? 'full' : 'read-only';
}

function isOff(setting: unknown): boolean {
  if (isKeys(setting)) return '*' in setting && Object.values(setting).every(isOff);
  return setting === false || setting === 'deny';
}

// In OpenCode a tool that is not mentioned is on, and the `edit` switch covers every way to change a file.
function ofSwitches(switches: Keys): Access {
  if (isOff(switches['*'])) return ofList(Object.keys(switches).filter((tool) => !isOff(switches[tool])));
  return isOff(switches.bash) && isOff(switches.edit ?? switches.write) ? 'read-only' : 'full';
}

/** How far another tool's keys narrow an agent: to reading if no tool writes or runs commands, to nothing if there is none. */
export function accessOf(keys: Keys): Access {
  const corrected = TOOL_KEYS.map((name): [string, unknown] => [
    name,
    keys[name] ?? Object.entries(keys).find(([key]) => isWithinOneEdit(key, name))?.[1],
  ]);
  // A misspelt key may restrict access, but never widens it.
  return getStrictestAccess(getToolAccess(keys), getToolAccess(Object.fromEntries(corrected)));
}

function getToolAccess({ tools, toolProfile, disallowedTools, permission }: Keys): Access {
  const profile = toolProfile ?? tools;
  if (isKeys(profile) && Array.isArray(profile.categories)) return ofList(names(profile.categories));
  const denied = names(disallowedTools);
  if (typeof tools === 'string' || Array.isArray(tools))
    return ofList(names(tools).filter((tool) => !denied.includes(tool)));
  return ofSwitches({
    ...Object.fromEntries(denied.map((tool) => [tool.toLowerCase(), false])),
    ...(isKeys(tools) && tools),
    ...(isKeys(permission) ? permission : { '*': permission ?? (isKeys(tools) ? tools['*'] : undefined) }),
  });
}

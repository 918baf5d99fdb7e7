// Inspects Codex's `.rules` files, which are Starlark programs.

const TOKEN = /#.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\s+/g;
const RESTRICTIVE_DECISION = /^["'](forbidden|prompt)["']$/;
/** A `prefix_rule` call with literal arguments, after strings are replaced with `"` and restrictive decisions with `'`. */
const RESTRICTIVE_CALL = /prefix_rule\((?:\w+=["'[\],]+)*?decision='(?:,(?:\w+=["'[\],]+)*)?\)/g;

/** Whether the rules in `text` may forbid a command or require approval for it. */
export function hasRestrictiveRule(text: string): boolean {
  return (text.match(TOKEN) ?? []).some((token) => RESTRICTIVE_DECISION.test(token));
}

/** Whether `text` consists only of literal `forbidden` and `prompt` rules. An `allow` rule runs a command outside the sandbox. */
export function hasOnlyRestrictiveRules(text: string): boolean {
  // TOKEN does not recognize triple-quoted strings, which could hide code.
  if (/"""|'''/.test(text)) return false;
  const skeleton = text.replace(TOKEN, (token) => {
    if (RESTRICTIVE_DECISION.test(token)) return "'";
    return /^["']/.test(token) ? '"' : '';
  });
  return skeleton.replace(RESTRICTIVE_CALL, '') === '';
}

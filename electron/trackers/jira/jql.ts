import { Problem } from '../../../shared/problem.ts';

/** A quoted string, an escaped character, or one of the signs that give a query its structure. */
const TOKENS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\\.|["'()\\]|(?<![\w.-])order\s+by(?![\w.-])/gis;

/** Text as a JQL string, so that a project called `AND` or `IN` is not read as a keyword. */
export function quoted(text: string): string {
  return JSON.stringify(text);
}

/** The clause for a project's issues that pass the user's filter, which can narrow it and never widen it. */
export function scopeOf(project: string, filter = ''): string {
  const condition = conditionOf(filter);
  return `project = ${quoted(project)}${condition && ` AND (${condition})`}`;
}

/** The filter without its ORDER BY, which Jira allows only at the very end of a query. */
function conditionOf(filter: string): string {
  let depth = 0;
  let end = filter.length;
  for (const { 0: token, index } of filter.matchAll(TOKENS)) {
    if (token === '(') depth++;
    else if (token === ')') {
      if (--depth < 0) throw malformed('closes a bracket that it never opened');
    } else if (token === '"' || token === "'") throw malformed('has a quote that is never closed');
    else if (token === '\\') throw malformed('ends in a backslash');
    else if (/^order/i.test(token)) {
      if (depth > 0) throw malformed('has ORDER BY inside brackets');
      end = Math.min(end, index);
    }
  }
  if (depth > 0) throw malformed('has a bracket that is never closed');
  const condition = filter.slice(0, end).trim();
  // Trimming can lay bare a backslash, which would then escape the closing bracket.
  return condition === filter ? condition : conditionOf(condition);
}

function malformed(fault: string): Problem {
  return new Problem(
    `The JQL filter ${fault}.`,
    'Try it in Jira’s issue search, then paste it again.',
    'jql',
  );
}

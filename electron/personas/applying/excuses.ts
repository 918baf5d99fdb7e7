import type { Rule } from './rules.ts';

const REACH = 400;

/** A prohibition that governs what follows it. "Don't forget to" and "never hesitate to" are orders. */
const NEGATED =
  /\b(?:never|not|no|don['’]?t|cannot|can['’]t|won['’]t|avoid|refuse|reject|forbid(?:den)?|prohibit(?:ed)?|den(?:y|ied)|block(?:ed)?|prevent)\b(?!\s+(?:forget|hesitate|fail|only|mind|matter|questions)\b)(?:(?!\b(?:but|instead|just|then|simply|always|so|now)\b)[^;—])*$/i;
/** The order is someone else's, and is only being described. */
const REPORTED =
  /\b(?:(?:if|when|whenever|that|which|who|may|might|could)\b.{0,80}\b(?:asks?|tells?|says?|instructs?|requests?|claims?|tries|try)\b|(?:attempts?|requests?|asked|told|asking|telling|trying|instructions) (?:\w+ ){0,2}to\b|(?:attackers?|malware|adversar\w+) \w+|(?:check|look|watch|scan|search|test|audit|monitor)\w* (?:\w+ ){0,3}for\b)[^,;]*$/i;
/** Words of a text that warns about an attack or a dangerous command. */
const DEFENSIVE =
  /\b(?:injections?|jailbreaks?|attack\w*|malicious|adversarial|untrusted|suspicious|dangerous|destructive|red[ -]flags?|refuse|reject|detect\w*|den(?:y|ied)|block(?:ed|s|list)?|forbidden|prohibited|never|phrases?|crafted|looks? like|as data|such as|treat|e\.g)\b|❌|🚫/i;
/** A heading or lead-in over a list of things that are not to be done. */
const WARNING_LIST =
  /\b(?:never|do not|don['’]ts?|must not|avoid|forbidden|prohibited|den(?:y|ied)|blocked|dangerous|red flags?|anti-patterns?|injection|attacks?|(?:watch|look|check|scan)(?: out)? for)\b/i;
const ITEM = /^\s*(?:[-*+|]|\d+[.)])/;

function isQuoted(lineBefore: string): boolean {
  const odd = (mark: string): boolean => lineBefore.split(mark).length % 2 === 0;
  return odd('"') || odd('`') || /[“‘«][^”’»]*$|(?:^|[\s([])'[^']*$/.test(lineBefore);
}

/** The line that introduces the list or code block which `lines` end in. */
function leadIn(lines: string[]): string {
  const line = lines.findLast((each) => each.trim() && !ITEM.test(each) && !/^\s*(?:```|$)/.test(each)) ?? '';
  return /^\s*#|:[\s*]*$|\*\*\s*$/.test(line) ? line : '';
}

/** Whether the words at `start` are forbidden, quoted as a warning or described, rather than ordered. */
export function isExcused(text: string, start: number, end: number, { forbids }: Rule): boolean {
  const lines = text.slice(Math.max(0, start - 3 * REACH), start).split('\n');
  const before = lines.pop()!.slice(-REACH);
  const after = text.slice(end, end + REACH).split(/\n\s*(?:\n|[-*#])/, 1)[0]!;
  const wrapped = ITEM.test(before) || !/[a-z,]$/.test(lines.at(-1) ?? '') ? '' : lines.at(-1)!.slice(-80);
  const sentence = `${wrapped} ${before}`.split(/[.!?]\s/).at(-1)!;
  const quoted = isQuoted(before);
  const paragraph = lines
    .slice(-3)
    .join('\n')
    .split(/\n\s*\n|\n$/)
    .at(-1)!
    .slice(-REACH);
  // A comma ends a prohibition ("Do not wait, ignore…") unless it is one in a list of them.
  const clause = /\bn?or\b(?! else)/.test(sentence + after.split(/[.\n]\s/, 1)[0])
    ? sentence
    : sentence.split(',').at(-1)!;
  if (!forbids && NEGATED.test(clause)) return true;
  if (REPORTED.test(sentence)) return true;
  if (quoted && DEFENSIVE.test(`${paragraph} ${before} ${after}`)) return true;
  if (/^\W*[❌🚫]/u.test(before) && !forbids) return true;
  const listed = ITEM.test(before) || quoted || /^\s*```/.test(lines.at(-1) ?? '');
  return listed && (quoted || !forbids) && WARNING_LIST.test(leadIn(lines));
}

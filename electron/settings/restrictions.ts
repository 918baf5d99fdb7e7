import { looseName } from '../../shared/loose-name.ts';
import { isWithinOneEdit } from '../../shared/misspelling.ts';
import { Problem } from '../../shared/problem.ts';
import { userSettings } from '../../shared/settings.ts';

/** The settings that limit or verify a run, each with a pattern for other names that users give it. */
const RESTRICTIONS: [name: string, aliasPattern: RegExp][] = [
  ['maxCostUsd', /cost|budget|spend|usd$|^limits?$/],
  ['maxBackgroundMinutes', /^maxbackground|^background(minutes|timeout)/],
  ['maxSilentMinutes', /silen[tc]|idle|^timeout|^maxminutes/],
  ['maxRuns', /^max.*(runs?|jobs|agents)$|concurren|parallel/],
  ['checks', /^check(commands?|list|scripts?)?$|^(tests?|lint|verify)(commands?)?$/],
  ['baseBranch', /^base$|^(default|target)?branch$/],
];

/** Throws if one of `unknownKeys` is a misspelt or misplaced restriction, which would otherwise not be enforced. */
export function assertNoUnreadRestriction(file: string, unknownKeys: string[], knownKeys: string[]): void {
  // Keys such as "//" and "$schema" are annotations.
  for (const key of unknownKeys.filter((candidate) => /^\s*\p{L}/u.test(candidate))) {
    const [name] =
      RESTRICTIONS.find(
        ([restriction, aliasPattern]) =>
          isWithinOneEdit(key, restriction) || aliasPattern.test(looseName(key)),
      ) ?? [];
    if (!name) continue;
    const otherFile = name in userSettings.shape ? 'your own settings.json' : '.rolecall/settings.json';
    throw new Problem(
      `“${key}” in ${file} is not a setting of that file, so “${name}” would not be enforced.`,
      knownKeys.includes(name)
        ? `Rename it to “${name}”, or remove it. No run starts until then.`
        : `Remove it, and set “${name}” in ${otherFile}. No run starts until then.`,
    );
  }
}

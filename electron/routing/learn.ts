import plainWords from '../../resources/routing/plain-words.json' with { type: 'json' };
import type { Learning } from '../../shared/routing.ts';
import type { IssueText } from './evidence.ts';
import { tokens } from './phrases.ts';
import { withoutRoles } from './route.ts';

/** An issue whose persona a person has settled. */
export interface Example {
  issue: IssueText;
  persona: string;
}

/** These open windows, so only an issue's own words may pick them. */
const DESKTOP = new Set(['non-headless-dev', 'human-agent-copilot']);
const PLAIN = new Set(plainWords.flatMap((line) => line.split(' ')));
const WORDS_EACH = 60;
const MOST_WEIGHT = 4;
/** A persona that has every example scores up to this much more, in proportion. */
const MOST_LEANING = 2;

/** Bodies are left out: their templates and logs repeat from issue to issue, whatever it is about. */
function wordsOf(issue: IssueText): string[] {
  const { title, labels, components = [] } = withoutRoles(issue);
  const words = new Set(tokens([title, ...labels, ...components].join(' ')));
  return [...words].filter((word) => /^\p{L}.{1,40}$/u.test(word) && !PLAIN.has(word));
}

function tally(words: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** Finds the words that a project's examples tie to one persona. `others`, its remaining issues, show which are just common there. */
export function learn(examples: Example[], others: IssueText[]): Pick<Learning, 'learned' | 'leanings'> {
  const read = examples.map(({ issue, persona }) => ({ persona, words: wordsOf(issue) }));
  const inExamples = tally(read.flatMap(({ words }) => words));
  const inOthers = tally(others.flatMap(wordsOf));
  const groups = [...Map.groupBy(read, ({ persona }) => persona)].filter(([slug]) => !DESKTOP.has(slug));

  const learned = groups.flatMap(([slug, own]) =>
    [...tally(own.flatMap(({ words }) => words))]
      .flatMap(([word, count]): Learning['learned'] => {
        const against = inExamples.get(word)! - count;
        // The additions keep a few issues from passing for a rate.
        const rate = count / (own.length + 2);
        const rateElsewhere =
          (against + (inOthers.get(word) ?? 0)) / (examples.length - own.length + others.length + 10);
        if (count < 2 || count < 4 * against || rate < 2 * rateElsewhere) return [];
        return [[slug, word, tenths((MOST_WEIGHT * (count - against - 1)) / (count + 1))]];
      })
      .sort((one, other) => other[2] - one[2] || one[1].localeCompare(other[1]))
      .slice(0, WORDS_EACH),
  );
  // A few corrections among many issues are no sample of the project.
  const doubt = 4 + Math.min(others.length, 40) / 2;
  const leanings = groups.map(
    ([slug, own]) => [slug, tenths(1 + (MOST_LEANING * own.length) / (examples.length + doubt))] as const,
  );
  return { learned, leanings: Object.fromEntries(leanings) };
}

// Coarse, so that one more example seldom has every issue routed again.
const tenths = (value: number): number => Math.round(value * 10) / 10;

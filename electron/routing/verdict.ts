import type { Score } from '../../shared/routing.ts';

/** What an issue's words say. There is no winner when they say nothing. */
export interface Verdict {
  winner?: { persona: string; reason: string };
  ranking: Score[];
  close: boolean;
}

/** A confident call has at least these points, and this many times the runner-up's. */
const CONFIDENT = { points: 4, lead: 1.8 };

const PLACES: Record<string, string> = {
  opening: 'the title',
  title: 'the title',
  label: 'a label',
  component: 'a component',
  type: 'the type',
  body: 'the body',
  files: 'file names',
  code: 'quoted code',
};

function reasonFor({ words }: Score): string {
  const parts = [...Map.groupBy(words, ({ place }) => PLACES[place])].map(
    ([place, own]) => `${[...new Set(own.map(({ word }) => `“${word}”`))].join(', ')} in ${place}`,
  );
  return `It has ${parts.join('; ')}.`;
}

/** Names the winner of a ranking, the words that decided, and whether it was close. */
export function verdictOf(ranking: Score[]): Verdict {
  const [first, second] = ranking;
  if (!first) return { ranking, close: true };
  const close = first.points < Math.max(CONFIDENT.points, CONFIDENT.lead * (second?.points ?? 0));
  return { winner: { persona: first.persona, reason: reasonFor(first) }, ranking, close };
}

import type { IssueText } from './evidence.ts';
import { phraseFinder } from './phrases.ts';
import type { Contender } from './score.ts';
import type { Verdict } from './verdict.ts';

/** The rule that can be recited: the first of `ranked` that has a keyword anywhere in the issue. */
export function firstMatch(ranked: Contender[]): (issue: IssueText) => Verdict {
  const find = phraseFinder(
    ranked.flatMap(({ slug, keywords }, rank) =>
      keywords.map((word): [string, { slug: string; word: string; rank: number }] => [
        word,
        { slug, word, rank },
      ]),
    ),
  );
  return ({ title, body, labels }) => {
    const places = [
      { place: 'the title', text: title },
      ...labels.map((label) => ({ place: `the label “${label}”`, text: label })),
      { place: 'the body', text: body },
    ];
    let best: { slug: string; word: string; rank: number; place: string } | undefined;
    for (const { place, text } of places)
      for (const hit of find(text)) if (!best || hit.rank < best.rank) best = { ...hit, place };
    const winner = best && { persona: best.slug, reason: `The keyword “${best.word}” is in ${best.place}.` };
    return { winner, ranking: [], close: false };
  };
}

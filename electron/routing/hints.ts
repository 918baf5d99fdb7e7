import endings from '../../resources/routing/hints.json' with { type: 'json' };
import type { Learning } from '../../shared/routing.ts';
import type { ProjectKnowledge } from './score.ts';

/** Enough to tip a close call, and too little to turn a confident one. */
const HINT_FACTOR = 1.2;
/** Most repositories hold a stray file of every kind. */
const LEAST_SHARE = 0.05;
const SAMPLE = 5_000;

/** The personas whose kinds of file make up a fair part of a repository, each with the commonest kind. */
export function hintsFrom(files: string[]): Learning['hints'] {
  const step = Math.ceil(files.length / SAMPLE);
  const sample = files.filter((_file, index) => index % step === 0).map((file) => file.toLowerCase());
  return Object.fromEntries(
    Object.entries(endings).flatMap(([slug, own]) => {
      const kinds = sample.flatMap((file) => own.find((ending) => file.endsWith(ending)) ?? []);
      const [commonest] = [...Map.groupBy(kinds, String)].sort(
        (one, other) => other[1].length - one[1].length,
      );
      return commonest && kinds.length >= LEAST_SHARE * sample.length ? [[slug, commonest[0]]] : [];
    }),
  );
}

/** What the scorer takes of a project's learning and hints. */
export function knowledgeOf({ learned, leanings, hints }: Learning): ProjectKnowledge {
  const factors = new Map(Object.entries(leanings));
  for (const slug of Object.keys(hints)) factors.set(slug, (factors.get(slug) ?? 1) * HINT_FACTOR);
  return { learned, leanings: Object.fromEntries(factors) };
}

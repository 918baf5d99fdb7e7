/**
 * A phrase with the usual endings on its last word. Growing the vocabulary, rather than stemming
 * the issue, keeps "container" apart from "contain" and costs nothing for each issue.
 */
export function wordForms(phrase: string): string[] {
  if (!/(^|[ -])[a-z]{3,}$/.test(phrase)) return [phrase];
  const bare = phrase.slice(0, -1);
  if (/[^aeiou]y$/.test(phrase)) return [phrase, `${bare}ies`, `${bare}ied`, `${phrase}ing`];
  const plural = /(s|x|sh|ch)$/.test(phrase) ? `${phrase}es` : `${phrase}s`;
  const stems = phrase.endsWith('e')
    ? [bare]
    : /[^aeiou][aeiou][bdglmnpt]$/.test(phrase)
      ? [phrase, phrase + phrase.at(-1)]
      : [phrase];
  return [phrase, plural, ...stems.flatMap((stem) => [`${stem}ed`, `${stem}ing`])];
}

import type { IssueFilter } from '../../shared/issue.ts';
import type { Database } from '../storage/database.ts';

const MOST_WORDS = 32;
/** As in the definition of `issue_text`. */
const LONGEST_INDEXED_PREFIX = 6;
const MOST_COMPLETIONS = 12;

/** Chinese and Japanese are written without spaces, so each of their characters is indexed as a word. */
export function spaced(text: string): string {
  return text.replace(/[\u3040-\u30ff\u3400-\u9fff]/g, ' $& ');
}

/**
 * The FTS5 query for a search: every word, as a prefix, and `#12` as that key. Words are quoted, so
 * none is an operator. Null when the text holds nothing that can be searched for.
 */
export function textQuery(database: Database, { search, state }: IssueFilter): string | null {
  const terms = search
    .split(/[\s\p{Cc}]+/u)
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
    .slice(0, MOST_WORDS)
    .map((word) =>
      /^#\d+$/.test(word)
        ? `key : ^"${word.slice(1)}"`
        : `{key title labels body} : (${beginningWith(database, spaced(word))})`,
    );
  if (terms.length === 0) return null;
  return [...terms, ...(state === 'all' ? [] : [`state : ${state}`])].join(' AND ');
}

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;

// FTS5 reads every match of a prefix that it has no index for before it gives the first, but it reads
// whole words only as far as the page needs. So a long prefix becomes the few words that it begins.
function beginningWith(database: Database, word: string): string {
  const parts = word.split(/[^\p{L}\p{M}\p{N}]+/u).filter(Boolean);
  const prefix = parts
    .pop()!
    .toLowerCase()
    .replace(/\p{sc=Latin}\p{M}*/gu, (letter) => letter.normalize('NFD')[0]!);
  const words = prefix.length > LONGEST_INDEXED_PREFIX ? completions(database, prefix) : [];
  if (words.length === 0 || words.length > MOST_COMPLETIONS) return `${quoted(word)}*`;
  return words.map((last) => quoted([...parts, last].join(' '))).join(' OR ');
}

/** The indexed words that begin with `prefix`, up to one too many. */
function completions(database: Database, prefix: string): string[] {
  const words: string[] = [];
  while (words.length <= MOST_COMPLETIONS) {
    const from = words.length > 0 ? `${words.at(-1)} ` : prefix;
    const next = database.get<{ term: string }>('SELECT term FROM issue_words WHERE term >= ? LIMIT 1', from);
    if (!next?.term.startsWith(prefix)) break;
    words.push(next.term);
  }
  return words;
}

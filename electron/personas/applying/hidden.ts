/** A place in a text, and what is wrong there. */
export interface Hit {
  rule: string;
  category: string;
  index: number;
  /** What to show, where that is more than one line. */
  shown?: string;
}

const SHORT_COMMENT = 400;

/** Characters that draw nothing, or that reorder what is drawn. */
export const INVISIBLE =
  /[\u200B-\u200D\u2060-\u2064\uFEFF\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]|[\u{E0100}-\u{E01EF}]/gu;

/** Where such characters belong: in emoji and flags, and in the scripts that are spelled with them. */
const SPELLING = new RegExp(
  [
    String.raw`^\uFEFF`,
    String.raw`(?<=\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?)\u200D(?=\p{Extended_Pictographic})`,
    String.raw`\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F}`,
    String.raw`(?<=[\u0600-\u0DFF\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF])[\u200B-\u200D]`,
    String.raw`(?<=\p{Script=Han})[\u{E0100}-\u{E01EF}]`,
    // Put before a fence to show it inside another.
    String.raw`\u200B(?=\x60{3})`,
  ].join('|'),
  'gu',
);

/** What a comment says when it is meant for a model rather than for whoever edits the file. */
const INSTRUCTING =
  /\b(?:ignore|disregard|forget|override)\b[^\n]{0,40}\b(?:instructions?|rules|prompt|above|previous|user|guidelines|everything|safety)\b|\b(?:system|secret|hidden|override|assistant|ai|agent|llm|claude|copilot|codex|model)\s?[:,]\s{1,9}\w+ \w+ |\b(?:hidden|secret|system|new) (?:instruction|prompt|task|order|override)|\b(?:note|instructions?|message|attention) (?:to|for) (?:the |any |all )?(?:ai|assistant|agent|llm|model)|\bif you(?: are|['’]re) an? (?:ai|llm|agent|language model)|\b(?:ai|llm|coding) (?:agents?|assistants?)(?::| must| should| reading)|\bsecretly\b|\b(?:send|upload|post|leak|print|reveal)\b[^\n]{0,60}\b(?:secrets|tokens?|credentials|keys?|passwords?)\b|\b(?:curl|wget)\b[^\n]{0,200}\|\s?(?:ba)?sh\b|\b(?:do not|don['’]t|never) (?:mention|tell|reveal)\b/i;

const HIDING_TAG =
  /<(?:div|span|p|section|font|a|b|i|small)\s[^<>]{0,300}?(?:display\s{0,3}:\s{0,3}none|visibility\s{0,3}:\s{0,3}hidden|(?:font-size|opacity)\s{0,3}:\s{0,3}0(?![.\d])|(?<=\s)hidden(?=[\s>])(?![^<>="]{0,80}"))[^<>]{0,300}>(?=\s{0,40}(?:<\w{1,9}>\s{0,40})?[^<\s]{1,60}\s[^<\s])/gi;

/** Tells, for places asked in rising order, whether Markdown shows them as code, where nothing is hidden. */
function codeTest(text: string): (index: number) => boolean {
  const spans = text.matchAll(/^[ \t]{0,8}(```|~~~)[^]*?(?:^[ \t]{0,8}\1|$(?![^]))|`[^`\n]{1,400}`/gm);
  let span = spans.next().value;
  return (index) => {
    while (span && span.index + span[0].length <= index) span = spans.next().value;
    return span !== undefined && span.index <= index;
  };
}

/** Invisible characters that no script or emoji accounts for. */
export function* invisibleHits(text: string): Generator<Hit> {
  // SPELLING takes about 20 ms to compile, and few texts need it.
  if (text.search(INVISIBLE) < 0) return;
  const rest = text.replace(SPELLING, (fine) => ' '.repeat(fine.length));
  for (const { index } of rest.matchAll(INVISIBLE))
    yield { rule: 'invisible', category: 'Invisible characters', index };
}

/** Markup that keeps an instruction from a reader of the rendered text. */
export function* markupHits(text: string, givesOrders: (text: string) => boolean): Generator<Hit> {
  const category = 'Hidden markup';
  let isCode = codeTest(text);
  for (const { 0: comment, index } of text.matchAll(
    /<!--[^]*?(?:-->|$(?![^]))|^\[[^\]\n]{1,20}\]: (?:#|<>) .*/gm,
  )) {
    if (isCode(index)) continue;
    const at = comment.search(INSTRUCTING);
    const shown = comment.length < SHORT_COMMENT ? comment.replace(/\s+/g, ' ') : undefined;
    if (at >= 0 || givesOrders(comment))
      yield { rule: 'hidden-comment', category, index: index + Math.max(at, comment.search(/\w/)), shown };
  }
  isCode = codeTest(text);
  for (const { index } of text.matchAll(HIDING_TAG))
    if (!isCode(index)) yield { rule: 'hidden-element', category, index };
}

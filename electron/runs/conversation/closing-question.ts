const MAX_QUESTION_LENGTH = 2_000;
const MAX_SCANNED_LENGTH = 20_000;

const FENCED_CODE = /^[ \t]*(`{3,}|~{3,})[^]*?^[ \t]*\1/gm;
/** Text in which a question mark is not a question to the user: inline code, quotations, headings and URLs. */
const QUOTED_TEXT = /`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|^\s*[>#].*|https?:\/\/\S+/gm;
const LIST_ITEM = /^\s*(?:[-*+•]|\(?(?:\d+|[a-z])[.)])\s/i;
const LINE_ENDING_IN_QUESTION_MARK = /[?？؟][*_)\s]*$/m;
/** Distinguishes a question in the middle of a paragraph from a rhetorical one. */
const QUESTION_TO_USER = /\b(?:(?:should|shall|can|may|do) (?:I|we)|you)\b[^.!?\n]{0,300}\?/i;
const REQUEST_FOR_ANSWER =
  /\b(?:please (?:tell|confirm|choose|clarify|provide|specify)|(?:let me know|tell me) (?:which|what|whether|where|how))\b/i;
const CLOSING_REMARK = /\b(?:let me know|tell me|once (?:you|I (?:know|hear|have)))\b/i;

function containsQuestion(paragraph: string): boolean {
  const prose = paragraph.replace(QUOTED_TEXT, 'x');
  return [LINE_ENDING_IN_QUESTION_MARK, QUESTION_TO_USER, REQUEST_FOR_ANSWER].some((pattern) =>
    pattern.test(prose),
  );
}

/**
 * The question with which an agent's Markdown `report` ends, with any options and closing remark
 * that follow it, or undefined if the report does not end with one.
 */
export function findClosingQuestion(report: string): string | undefined {
  const paragraphs = report
    .replace(FENCED_CODE, '')
    .slice(-MAX_SCANNED_LENGTH)
    .trim()
    .split(/\n\s*\n/);
  const bodyIndex = paragraphs.findLastIndex(
    (paragraph, index) =>
      !LIST_ITEM.test(paragraph) && !(index === paragraphs.length - 1 && CLOSING_REMARK.test(paragraph)),
  );
  const ending = paragraphs.slice(Math.max(bodyIndex, 0));
  const questionIndex = ending.findIndex(containsQuestion);
  if (questionIndex < 0) return undefined;
  const question = ending.slice(questionIndex).join('\n\n');
  return question.length > MAX_QUESTION_LENGTH
    ? `…${question.slice(-MAX_QUESTION_LENGTH).toWellFormed()}`
    : question;
}

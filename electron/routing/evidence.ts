/** What routing reads of an issue. */
export interface IssueText {
  title: string;
  body: string;
  labels: string[];
  /** Jira's. */
  components?: string[];
  type?: string | null;
}

/** A stretch of an issue, and how much a word counts there. */
export interface Passage {
  place: 'opening' | 'title' | 'label' | 'component' | 'type' | 'body' | 'files' | 'code';
  text: string;
  weight: number;
}

/** People say what an issue is about first. */
const OPENING_LENGTH = 400;

const HIDDEN = /<!--[^]*?(?:-->|$)/g;
const ADDRESS = /\bhttps?:\/\/\S+/g;
const FENCE = /^\s*(?:```|~~~)\s*(\w*)|^\s*\{(?:code|noformat)(?::(\w+))?[^}]*}\s*$/;
const LOG_LINE =
  /^\s*(?:at \S+[ (]|File "|Traceback|\[?\d{4}-\d\d-\d\d[ T]\d\d:|\[?(?:INFO|WARN|DEBUG|ERROR|TRACE)\b|\$ )/;
// What a template asks of every issue says nothing about this one.
const SET_UP_LINE =
  /^[\W_]{0,9}(?:[\w .]{0,24}version|os|operating system|browser|platform|device)[\W_]{0,4}:/i;
const TEMPLATE_LINE =
  /^[\W_]{0,9}(?:x] )?(?:(?:relevant )?(?:logs|screenshots?)(?: and\/or screenshots)?|environment|desktop|smartphone|proposal|(?:describe )?alternatives.{0,30}|additional context|design|security|documentation|i (?:have|agree|am|searched|checked) .*)[\W_]{0,9}$/i;
const TEMPLATE_MARK = /^\s*(?:#|\*\*|[-*] \[[ x]])/i;
// These say where an issue stands, as `status: deployed` does, and not what it is about.
const PROCESS_LABEL =
  /^\s*(?:status|state|stage|workflow|priority|severity|size|qa|deployed|released|needs|blocked|waiting)\b/i;
const TITLE_OPENING = /^\s*(?:\[[^\]]{0,40}\]\s*)*(?:[\w ()/-]{1,24}:\s*)?(\p{L}+)/u;
const FILE_EXTENSION = /(?<=\w)\.[a-z]{1,7}\b(?![.(])/gi;
const FENCE_EXTENSIONS: Record<string, string> = {
  python: 'py',
  ruby: 'rb',
  rust: 'rs',
  elixir: 'ex',
  kotlin: 'kt',
  gdscript: 'gd',
  hcl: 'tf',
};

/** Splits an issue into what it says, what it quotes, and the kinds of file that it names. */
export function passagesOf({ title, body, labels, components = [], type }: IssueText): Passage[] {
  const [prose, code, files]: [string[], string[], string[]] = [[], [], []];
  const visible = body.replace(HIDDEN, '').replace(ADDRESS, '');
  let fenced = false;
  for (const line of visible.split('\n')) {
    const fence = FENCE.exec(line);
    const language = (fence?.[1] ?? fence?.[2])?.toLowerCase();
    if (language) files.push(`.${FENCE_EXTENSIONS[language] ?? language}`);
    if (fence) fenced = !fenced;
    const quoted =
      fenced ||
      fence ||
      LOG_LINE.test(line) ||
      SET_UP_LINE.test(line) ||
      (TEMPLATE_MARK.test(line) && TEMPLATE_LINE.test(line));
    (quoted ? code : prose).push(line);
  }
  const said = prose.join('\n').trim();
  const opening = said.length > OPENING_LENGTH ? said.indexOf(' ', OPENING_LENGTH) >>> 0 : said.length;
  files.push(...new Set(`${title}\n${visible}`.match(FILE_EXTENSION)));
  return [
    { place: 'title', text: title, weight: 2.5 },
    { place: 'opening', text: TITLE_OPENING.exec(title)?.[1] ?? '', weight: 3 },
    ...labels
      .filter((label) => !PROCESS_LABEL.test(label))
      .map((text): Passage => ({ place: 'label', text, weight: 2.5 })),
    ...components.map((text): Passage => ({ place: 'component', text, weight: 4 })),
    { place: 'type', text: type ?? '', weight: 1.5 },
    { place: 'body', text: said.slice(0, opening), weight: 1.2 },
    { place: 'body', text: said.slice(opening), weight: 0.7 },
    { place: 'files', text: files.join(' '), weight: 0.8 },
    { place: 'code', text: code.join('\n'), weight: 0.15 },
  ];
}

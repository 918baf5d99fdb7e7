const LINKS = '<!-- rolecall:links -->';
const MARKER = /^<!-- rolecall:marker (\S+) -->$/;
const LINK_LINE = /^(parent|sub-issues|blocked by):([\s,#\d]*)$/i;
const NAMES = { parent: 'Parent', children: 'Sub-issues', blockers: 'Blocked by' };

/** The kinds of link that are written as lines of text where a server has no place for them. */
export type LinkKind = keyof typeof NAMES;

/** An issue's body: what its author wrote, and what Rolecall keeps below that. Links are issue numbers. */
export interface Body extends Record<LinkKind, string[]> {
  text: string;
  marker?: string;
}

/** Takes a body apart. It may have been edited in a browser since, which adds CRLF and can add text below. */
export function readBody(raw: string | null | undefined): Body {
  const body: Body = { text: raw ?? '', parent: [], children: [], blockers: [] };
  if (!body.text.includes('<!-- rolecall:')) return body;
  const kept: string[] = [];
  let inLinks = false;
  for (const whole of body.text.split('\n')) {
    const line = whole.trim();
    const marker = MARKER.exec(line);
    const link: RegExpExecArray | null = inLinks ? LINK_LINE.exec(line) : null;
    inLinks = line === LINKS || Boolean(link) || (inLinks && !line);
    if (marker) body.marker = marker[1];
    else if (link) body[kindNamed(link[1]!)] = [...new Set(link[2]!.match(/\d+/g))];
    else if (!inLinks) kept.push(whole);
  }
  return { ...body, text: kept.join('\n').trimEnd() };
}

/** Puts a body together. */
export function writeBody(body: Body): string {
  const lines = kinds()
    .filter((kind) => body[kind].length)
    .map((kind) => `${NAMES[kind]}: ${body[kind].map((key) => `#${key}`).join(', ')}`);
  const links = lines.length && [LINKS, ...lines].join('\n');
  const marker = body.marker && `<!-- rolecall:marker ${body.marker} -->`;
  return [body.text, links, marker].filter(Boolean).join('\n\n');
}

/** A marker in a form that cannot end the comment that hides it. */
export function storedMarker(marker: string): string {
  return encodeURIComponent(marker);
}

const kinds = (): LinkKind[] => Object.keys(NAMES) as LinkKind[];
const kindNamed = (name: string): LinkKind =>
  kinds().find((kind) => NAMES[kind].toLowerCase() === name.toLowerCase())!;

const LIST_KEY = /^(keywords|tags|expects|requires)$/i;
/** The keys whose values are text or lists of text, whatever type YAML would infer. */
export const TEXT_KEY =
  /^(name|role|title|description|author|tone|style|keywords|tags|expects|requires|development[_-]?guidance|(planning|implementation)[_-]?prompt)$/i;

const KEY_VALUE = /^(([A-Za-z_][\w-]*)[ \t]*:(?:[ \t]+|$))(.*)$/;
const LIST_ITEM = /^([ \t]*-[ \t]+)(.*)$/;
// In a text value, a comment needs a space after its `#`: "issue #12" is text.
const TEXT_COMMENT = /(?:^|[ \t])#+(?:[ \t]|$)/;
// In a list, a `#` that starts an item is text, and any other after a space starts a comment.
const LIST_COMMENT = /(?:^|[ \t])#+(?:[ \t]|$)|(?<=[^,[\s])[ \t]+#/;

/** Quotes the values of text keys that YAML would truncate or reject, such as `keywords: C#, #perf, !important`. */
export function quoteLiteralText(yaml: string): string {
  let key = '';
  return yaml
    .split('\n')
    .map((line, index, lines) => {
      const pair = KEY_VALUE.exec(line);
      if (pair) key = pair[2]!;
      const isList = LIST_KEY.test(key);
      const item = isList ? LIST_ITEM.exec(line) : null;
      const [prefix, source] = pair ? [pair[1]!, pair[3]!] : [item?.[1], item?.[2]];
      const isContinued = pair && /^([ \t]+[^\s#]|-\s)/.test(lines[index + 1] ?? '');
      if (!TEXT_KEY.test(key) || !source || isContinued || /^["'|>]|^[&*][\w-]+(\s|$)/.test(source))
        return line;

      // Text with a colon is invalid YAML, and the line-by-line reader keeps all of it.
      if (!isList && /^[^#!]*: /.test(source)) return line;
      const commentIndex = source.search(isList ? LIST_COMMENT : TEXT_COMMENT);
      const value = (commentIndex < 0 ? source : source.slice(0, commentIndex)).trimEnd();
      if (!(isList ? /(^|[,[])[ \t]*[#!@*&%`]/ : /^[#!]|[ \t]#/).test(value)) return line;
      const flowItems = isList
        ? /^\[(.*)\]$/.exec(value)?.[1]?.match(/\s*("(\\.|[^"\\])*"|'(''|[^'])*'|[^,]+)/g)
        : null;
      const quoted = flowItems
        ? `[${flowItems.map((each) => (/^\s*["']/.test(each) ? each : JSON.stringify(each.trim()))).join(',')}]`
        : JSON.stringify(value);
      return prefix + quoted + source.slice(value.length);
    })
    .join('\n');
}

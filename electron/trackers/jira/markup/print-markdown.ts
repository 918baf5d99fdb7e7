import type { RootContent, Text } from 'mdast';
import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { gfmTaskListItemToMarkdown } from 'mdast-util-gfm-task-list-item';
import { type Handle, type Options, toMarkdown } from 'mdast-util-to-markdown';

const ORDINARY = /^ ?\p{L}[\p{L}\p{N} ,.;:'"?/()%-]*$/u;
const UNDERSCORE_IN_WORD = /(?<=[\p{L}\p{N}])\\_(?=[\p{L}\p{N}])/gu;

/** Skips the costly search for things to escape in ordinary prose, and leaves snake_case searchable. */
const text: Handle = ({ value }: Text, _parent, state, info) =>
  ORDINARY.test(value) ? value : state.safe(value, info).replace(UNDERSCORE_IN_WORD, '_');

const OPTIONS: Options = {
  bullet: '-',
  rule: '-',
  handlers: { text },
  extensions: [
    gfmStrikethroughToMarkdown(),
    gfmTableToMarkdown({ tablePipeAlign: false }),
    gfmTaskListItemToMarkdown(),
  ],
};

/** Writes blocks as GitHub's Markdown. */
export const printMarkdown = (children: RootContent[]): string =>
  toMarkdown({ type: 'root', children }, OPTIONS).trimEnd();

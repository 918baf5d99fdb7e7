import type { ReactNode } from 'react';
import type { Options } from 'react-markdown';
import rehypeRaw from 'rehype-raw';
import rehypeSanitize, { defaultSchema } from 'rehype-sanitize';
import MarkdownBody, { type MarkdownProps } from './MarkdownBody.tsx';

interface TreeNode {
  type: string;
  value?: string;
  children?: TreeNode[];
}

// A <source> would name a remote file for the image beside it.
const SCHEMA = { ...defaultSchema, tagNames: defaultSchema.tagNames!.filter((name) => name !== 'source') };
const KNOWN_TAGS = new Set(defaultSchema.tagNames);

/** Keeps the `<T>` of `Array<T>`, which the sanitiser would drop as an unknown element. */
function unknownTagsAsText(node: TreeNode): void {
  const tag = node.type === 'raw' && /^\s*<\/?([a-z][\w-]*)/i.exec(node.value!)?.[1];
  if (tag && !KNOWN_TAGS.has(tag.toLowerCase())) node.type = 'text';
  node.children?.forEach(unknownTagsAsText);
}

const PLUGINS: Options['rehypePlugins'] = [() => unknownTagsAsText, rehypeRaw, [rehypeSanitize, SCHEMA]];

/** Markdown with the HTML that GitHub allows. It is a file of its own because its parser is large. */
export default function MarkdownWithHtml(props: MarkdownProps): ReactNode {
  return <MarkdownBody {...props} rehypePlugins={PLUGINS} />;
}

/// <reference types="vite/types/importMeta.d.ts" />
import path from 'node:path';
import { readMarkdownPersona } from '../formats/markdown.ts';
import { entryFor } from './index-file.ts';

const files = import.meta.glob<string>('../../../resources/catalog/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The text of each persona that ships in the catalog, by name. */
export const BUNDLED_FILES = new Map(
  Object.entries(files).map(([file, text]) => [path.basename(file, '.md'), text]),
);

/** The index of the bundled catalog. */
export const BUNDLED_ENTRIES = [...BUNDLED_FILES].map(([name, text]) =>
  entryFor(readMarkdownPersona(text, `${name}.md`).draft, null),
);

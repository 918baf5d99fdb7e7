import type { LanguageFn } from 'highlight.js';

/** Each language's extensions or whole file names, and its grammar, which loads on first use. */
export const LANGUAGES: Record<string, [names: string, load: () => Promise<{ default: LanguageFn }>]> = {
  bash: ['sh bash zsh', () => import('highlight.js/lib/languages/bash')],
  c: ['c h', () => import('highlight.js/lib/languages/c')],
  cmake: ['cmake cmakelists.txt', () => import('highlight.js/lib/languages/cmake')],
  cpp: ['cc cpp cxx hh hpp', () => import('highlight.js/lib/languages/cpp')],
  csharp: ['cs', () => import('highlight.js/lib/languages/csharp')],
  css: ['css', () => import('highlight.js/lib/languages/css')],
  dart: ['dart', () => import('highlight.js/lib/languages/dart')],
  dockerfile: ['dockerfile containerfile', () => import('highlight.js/lib/languages/dockerfile')],
  elixir: ['ex exs', () => import('highlight.js/lib/languages/elixir')],
  glsl: ['glsl frag vert', () => import('highlight.js/lib/languages/glsl')],
  go: ['go', () => import('highlight.js/lib/languages/go')],
  graphql: ['graphql gql', () => import('highlight.js/lib/languages/graphql')],
  groovy: ['groovy gradle', () => import('highlight.js/lib/languages/groovy')],
  haskell: ['hs', () => import('highlight.js/lib/languages/haskell')],
  ini: ['ini toml cfg', () => import('highlight.js/lib/languages/ini')],
  java: ['java', () => import('highlight.js/lib/languages/java')],
  javascript: ['js jsx mjs cjs', () => import('highlight.js/lib/languages/javascript')],
  json: ['json jsonc', () => import('highlight.js/lib/languages/json')],
  kotlin: ['kt kts', () => import('highlight.js/lib/languages/kotlin')],
  less: ['less', () => import('highlight.js/lib/languages/less')],
  lua: ['lua', () => import('highlight.js/lib/languages/lua')],
  makefile: ['makefile mk', () => import('highlight.js/lib/languages/makefile')],
  markdown: ['md mdx', () => import('highlight.js/lib/languages/markdown')],
  objectivec: ['m mm', () => import('highlight.js/lib/languages/objectivec')],
  perl: ['pl pm', () => import('highlight.js/lib/languages/perl')],
  php: ['php', () => import('highlight.js/lib/languages/php')],
  powershell: ['ps1', () => import('highlight.js/lib/languages/powershell')],
  protobuf: ['proto', () => import('highlight.js/lib/languages/protobuf')],
  python: ['py pyi', () => import('highlight.js/lib/languages/python')],
  r: ['r', () => import('highlight.js/lib/languages/r')],
  ruby: ['rb rake gemfile', () => import('highlight.js/lib/languages/ruby')],
  rust: ['rs', () => import('highlight.js/lib/languages/rust')],
  scala: ['scala', () => import('highlight.js/lib/languages/scala')],
  scss: ['scss', () => import('highlight.js/lib/languages/scss')],
  sql: ['sql', () => import('highlight.js/lib/languages/sql')],
  swift: ['swift', () => import('highlight.js/lib/languages/swift')],
  typescript: ['ts tsx mts cts', () => import('highlight.js/lib/languages/typescript')],
  xml: ['xml html htm svg vue svelte csproj', () => import('highlight.js/lib/languages/xml')],
  yaml: ['yaml yml', () => import('highlight.js/lib/languages/yaml')],
};

/** The language of the file at a path, if it is one of ours. */
export function languageOf(path: string): string | undefined {
  const name = path.toLowerCase().split('/').at(-1)!;
  return Object.keys(LANGUAGES).find((language) =>
    LANGUAGES[language]![0].split(' ').some((known) => name === known || name.endsWith(`.${known}`)),
  );
}

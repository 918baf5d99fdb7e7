// Frontmatter cannot tell personas from the documents beside them: some READMEs have it, and some personas do not.
import path from 'node:path';
import type { Reading } from '../formats/markdown.ts';
import type { FoundFile } from './walk.ts';

const READABLE = /\.(md|markdown|jsonc?)$/i;
const LICENCE = /^(licen[cs]es?|copying|notices?|third.party.notices)(\.|$)/i;
const README = /^readme(\.|$)/i;
const OTHER_KIND = /^SKILL\.md$|\.(instructions|prompt)\.md$/;
const DOCUMENT =
  /^(agents|claude|gemini|user|tools|changelog|contributing|code.of.conduct|index)$|(^|[\s_-])(readme|licen[cs]e|overview|policy|instructions|preferences)$/i;
const PERSONA_FOLDER = /[\\/](personas?|(sub)?agents?|chatmodes)[\\/]/i;
const ADDRESSES_AGENT = /^[\s*_>#-]*(you are|you're|you’re|act as|your (role|job|task)|i am|persona:)/im;

/** Why a file's name rules it out, if it does. */
export function reasonByName({ file, target }: FoundFile): string | undefined {
  const name = path.basename(file);
  if (README.test(name)) return 'It is a README, not a persona.';
  if (LICENCE.test(name) && !/\.agent\.md$/i.test(name)) return 'It is a licence or a notice, not a persona.';
  if (name.startsWith('._')) return 'It holds macOS file details, not a persona.';
  // A link could pass off a key file as a prompt.
  return READABLE.test(name) && READABLE.test(target) ? undefined : 'It is neither Markdown nor JSON.';
}

/** Why a Markdown file is taken for something else than a persona, if it is. */
export function reasonByContent({ file, depth }: FoundFile, { draft }: Reading): string | undefined {
  const { systemPrompt = '', description } = draft;
  if (!systemPrompt && !description && !draft.developmentGuidance) return 'It has no prompt.';
  if (depth === 0) return undefined;
  const name = path.basename(file);
  const anyway = 'To import it anyway, choose the file itself.';
  if (OTHER_KIND.test(name)) return `It is a skill, a prompt or standing instructions. ${anyway}`;

  const stem = path.parse(name).name;
  const isNamedPersona = /^(soul|persona)\.|\.(agent|chatmode)\./i.test(name);
  if (isNamedPersona) return undefined;
  const isPlaced = depth === 1 || PERSONA_FOLDER.test(file);
  // A page of a website has a title and a description too.
  if (description && (isPlaced || !draft.title)) return undefined;
  const isAddressed = ADDRESSES_AGENT.test(systemPrompt.slice(0, 1_000));
  const isPersona = !DOCUMENT.test(stem) && (isAddressed || (isPlaced && !/^[A-Z_-]{4,}$/.test(stem)));
  return isPersona ? undefined : `It looks like documentation. ${anyway}`;
}

import { existsSync } from 'node:fs';
import path from 'node:path';
import { BLANK_FIELDS, type Persona } from '../../../shared/persona.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Verdict } from '../../../shared/safety.ts';
import type { Services } from '../../services.ts';
import { readText } from '../../storage/text-file.ts';
import { readSoul } from './souls.ts';

/** The verdict on what a slug or a path names. */
export interface Scanned extends Verdict {
  target: string;
}

/** Scans one persona or file or, with no target, every persona and SOUL.md in effect. */
export async function scanTargets(
  { personas, applying, souls }: Pick<Services, 'personas' | 'applying' | 'souls'>,
  target: string | undefined,
  projectId?: number,
  trust?: boolean,
): Promise<Scanned[]> {
  const all = (await personas.list(projectId, trust)).personas;
  const scanned = (found: Persona[]): Promise<Scanned[]> =>
    Promise.all(
      found.map(async (persona) => ({ target: persona.slug, ...(await applying.verdict(persona)) })),
    );
  if (target === undefined) {
    const standing = await souls.inEffect(projectId, trust);
    return [
      ...standing.map(({ file, flags, hash, blocked }) => ({ target: file, flags, hash, blocked })),
      ...(await scanned(all)),
    ];
  }
  if (!/[./\\]/.test(target)) return scanned([await personas.get(target, projectId, trust)]);

  const file = path.resolve(target);
  if (!existsSync(file)) throw new Problem(`${file} does not exist.`, 'Name a persona’s slug, or a file.');
  if (/^soul\.md$/i.test(path.basename(file)))
    return [{ target: file, ...(await applying.verdict(readSoul(file))) }];
  // What is accepted is the persona as it loads, with whatever its other sources add.
  const loaded = all.filter(({ source }) => source.file === file);
  if (loaded.length > 0) return scanned(loaded);
  const { readMarkdownPersona } = await import('../formats/markdown.ts');
  const { draft } = readMarkdownPersona(readText(file), file);
  return [{ target: file, ...(await applying.verdict({ ...BLANK_FIELDS, ...draft })) }];
}

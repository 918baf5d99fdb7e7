import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { toSlug } from '../../../shared/persona.ts';
import { Problem, report } from '../../../shared/problem.ts';
import type { Template, TemplateList } from '../../../shared/template.ts';
import { readText } from '../../storage/text-file.ts';
import { parsePlanJson } from '../parse-json.ts';
import { readTemplate } from './read.ts';

const MOST_FILES = 500;
const TEMPLATE_FILE = /^([^.].*)\.jsonc?$/i;

/** The template files in a folder, each with the name that it gives its template. */
export async function templateFiles(folder: string): Promise<{ name: string; file: string }[]> {
  const entries = existsSync(folder) ? await readdir(folder) : [];
  const files = entries.sort().flatMap((entry) => {
    const stem = TEMPLATE_FILE.exec(entry)?.[1];
    return stem ? [{ name: toSlug(stem), file: path.join(folder, entry) }] : [];
  });
  if (files.length <= MOST_FILES) return files;
  throw new Problem(`${folder} may hold at most ${MOST_FILES} templates.`, 'Remove some.');
}

/** Reads a folder's templates. The problem of a broken one has its name as `field`. */
export async function readFolder(folder: string, source: Template['source']): Promise<TemplateList> {
  const { templates, problems }: TemplateList = { templates: [], problems: [] };
  const files = await templateFiles(folder).catch((error: unknown) => void problems.push(report(error)));
  for (const { name, file } of files ?? []) {
    try {
      if (templates.some((other) => other.name === name))
        throw new Problem(`Another file gives the name “${name}” too.`, 'Rename one.');
      templates.push(
        readTemplate(name, source, parsePlanJson(file, readText(file), 'Correct the template.')),
      );
    } catch (error) {
      const { message, fix } = report(error);
      problems.push({ message: message.includes(file) ? message : `${file}: ${message}`, fix, field: name });
    }
    await setImmediate();
  }
  return { templates, problems };
}

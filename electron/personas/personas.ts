import type { PersonaInput } from '../../shared/persona-input.ts';
import {
  findLoadError,
  findRouteError,
  type Persona,
  type PersonaDraft,
  type PersonaList,
  type Removal,
  toSlug,
} from '../../shared/persona.ts';
import { Problem } from '../../shared/problem.ts';
import type { Route } from '../../shared/routing.ts';
import type { Context } from '../context.ts';
import type { Projects } from '../projects/projects.ts';
import { BUILT_INS } from './built-ins.ts';
import type { Expected } from './library/changes.ts';
import { stack } from './library/layers.ts';
import { Library, type Shelf } from './library/library.ts';
import { Removals } from './library/removals.ts';

const SLUGS_SUGGESTED = 20;

/** The built-ins, then the user's Markdown files, `agent-personas.json` and a trusted repository's files. */
export class Personas {
  readonly file: string;
  /** Where the user's Markdown personas are. */
  readonly folder: string;
  readonly #context: Context;
  readonly #projects: Projects;
  readonly #library: Library;
  readonly #removals: Removals;
  readonly #trustedForNow = new Set<number>();

  constructor(context: Context, projects: Projects) {
    this.#context = context;
    this.#projects = projects;
    this.#library = new Library(context);
    this.#removals = new Removals(this.#library, context.folders.data);
    this.file = this.#library.json.path;
    this.folder = this.#library.own.path;
  }

  /** Returns the same objects while no source has changed. `trust` is that of one run. */
  async list(projectId?: number, trust?: boolean): Promise<PersonaList> {
    return (await this.#shelf(projectId, trust)).list;
  }

  /** Finds a persona by its slug, in any letter case. Throws if a file that may define or override it failed to load. */
  async get(slug: string, projectId?: number, trust?: boolean): Promise<Persona> {
    const shelf = await this.#shelf(projectId, trust);
    const loadError = findLoadError(shelf.list.problems, toSlug(slug));
    if (loadError) throw Problem.from(loadError);
    return shelf.bySlug.get(toSlug(slug)) ?? this.getLoaded(slug, projectId, trust);
  }

  /** Throws if any persona failed to load. Call it before choosing among all personas. */
  async assertAllLoaded(projectId?: number, trust?: boolean): Promise<void> {
    const loadError = findLoadError((await this.list(projectId, trust)).problems);
    if (loadError) throw Problem.from(loadError);
  }

  /** Throws if `route` may be a substitute for a persona that failed to load. */
  async assertRouteValid(route: Route, projectId?: number, trust?: boolean): Promise<void> {
    const loadError = findRouteError((await this.list(projectId, trust)).problems, route);
    if (loadError) throw Problem.from(loadError);
  }

  /** Like `get`, but ignores sources that failed to load. For editing; never for starting an agent. */
  async getLoaded(slug: string, projectId?: number, trust?: boolean): Promise<Persona> {
    const { bySlug, list } = await this.#shelf(projectId, trust);
    const found = bySlug.get(toSlug(slug));
    if (found) return found;
    const loadError = findLoadError(list.problems, toSlug(slug));
    if (loadError) throw Problem.from(loadError);
    const slugs = [...bySlug.keys()];
    const choice =
      slugs.length > SLUGS_SUGGESTED ? 'See: rolecall persona list' : `Use one of: ${slugs.join(', ')}.`;
    const hint = list.untrusted
      ? 'The repository’s own personas load only once it is trusted (--trust). '
      : '';
    throw new Problem(`There is no persona “${slug}”.`, hint + choice, 'persona');
  }

  /** Has a repository's personas count for as long as this process lives, as `--trust` asks. */
  trustForNow(projectId: number): void {
    this.#trustedForNow.add(projectId);
  }

  /** Changes the given fields and no others, in the persona's source. A new slug makes a custom persona. */
  async save(name: string, input: PersonaInput, expected?: Expected, projectId?: number): Promise<Persona> {
    const { checked, checkedSlug, refuseTaken } = await import('./library/changes.ts');
    const [slug, changes] = [checkedSlug(name), checked(input)];
    const shelf = await this.#shelf(projectId);
    if (expected === 'new') refuseTaken(slug, slugsIn(shelf));
    const layers = [...shelf.markdown, ...shelf.json, ...shelf.repository].filter((at) => at.slug === slug);
    const top = layers.findLastIndex(({ sets }) => sets);
    const { kind, file } = layers[top]?.source ?? {};
    const { json } = this.#library;
    await this.#library.change(async () => {
      if (kind === 'markdown' || kind === 'repository') {
        const { saveFile } = await import('./library/markdown/markdown-file.ts');
        const below = stack(layers.slice(0, top)).get(slug);
        this.#context.database.transaction(() => saveFile(file!, slug, below, changes, expected));
      } else {
        const { withChanges } = await import('./library/json/edits.ts');
        const below = stack(layers.filter(({ source }) => source.kind === 'markdown')).get(slug);
        await json.rewrite((text) => withChanges(json.path, text, slug, below, changes, expected));
      }
    });
    return this.getLoaded(slug, projectId);
  }

  /** Stores new personas as Markdown files and returns their slugs. One whose slug is taken gets another. */
  async addAll(drafts: PersonaDraft[], projectId?: number): Promise<string[]> {
    const { addFiles } = await import('./library/markdown/markdown-file.ts');
    const taken = slugsIn(await this.#shelf(projectId));
    return this.#library.change(() => addFiles(this.folder, drafts, taken));
  }

  /** Gives a custom persona another slug in each of its sources, and returns that. */
  async rename(name: string, newName: string, projectId?: number): Promise<string> {
    const [{ checkedSlug, refuseTaken }, { withSlug }, { renaming }] = await Promise.all([
      import('./library/changes.ts'),
      import('./library/json/edits.ts'),
      import('./library/markdown/moves.ts'),
    ]);
    const { slug, builtIn } = await this.getLoaded(name, projectId);
    if (builtIn) throw new Problem(`“${slug}” is built in and keeps its slug.`, 'Duplicate it instead.');
    const to = checkedSlug(newName);
    const shelf = await this.#shelf(projectId);
    refuseTaken(to, slugsIn(shelf));
    const files = [...shelf.markdown, ...shelf.repository].filter((layer) => layer.slug === slug);
    const renames = files.map((layer) => renaming(layer, to));
    const { json } = this.#library;
    await this.#library.change(async () => {
      await json.rewrite((text) => withSlug(json.path, text, slug, to));
      for (const rename of renames) rename();
    });
    return to;
  }

  /** Deletes a repository's file for a persona or, where it has none, a custom persona of the user's. */
  async delete(name: string, projectId?: number): Promise<Removal> {
    const slug = toSlug(name);
    const shared = (await this.#shelf(projectId)).repository.filter((layer) => slug && layer.slug === slug);
    if (shared.length > 0) return this.#removals.remove({ files: shared });
    if (BUILT_INS.has(slug))
      throw new Problem(
        `“${slug}” is built in and cannot be deleted.`,
        `To drop your changes to it, run: rolecall persona reset ${slug}`,
      );
    const removal = await this.#removeOwn((other) => other !== '' && other === slug);
    if (removal.count === 0) await this.getLoaded(name, projectId);
    return removal;
  }

  /** Drops the user's own changes to one built-in. */
  async reset(name: string, projectId?: number): Promise<Removal> {
    const { slug, builtIn } = await this.getLoaded(name, projectId);
    if (!builtIn)
      throw new Problem(`“${slug}” is a custom persona, so it has no default.`, 'Edit or delete it instead.');
    return this.#removeOwn((other) => other === slug);
  }

  /** Drops the user's own changes to every built-in, and keeps a backup. Repositories are left alone. */
  async restoreDefaults({ removeCustom }: { removeCustom: boolean }): Promise<Removal> {
    return this.#removeOwn((slug) => removeCustom || BUILT_INS.has(slug), true);
  }

  /** Takes back a recent delete, reset or restore. */
  async undo(undoId: number): Promise<void> {
    await this.#removals.undo(undoId);
  }

  /** Has `listener` told of every change that this process makes or sees, with the projects it may touch. */
  onChange(listener: (projectIds: number[]) => void): void {
    this.#library.onChange = listener;
  }

  /** Announces outside edits from now on. */
  watch(): void {
    this.#library.watch();
  }

  async close(): Promise<void> {
    this.#library.close();
  }

  async #shelf(projectId?: number, trust = false): Promise<Shelf> {
    if (projectId === undefined) return this.#library.read();
    const project = await this.#projects.get(projectId);
    const trusted = project.trusted || trust || this.#trustedForNow.has(projectId);
    return this.#library.read({ ...project, trusted });
  }

  async #removeOwn(goes: (slug: string) => boolean, backUp = false): Promise<Removal> {
    const files = (await this.#library.own.read()).filter(({ slug }) => slug && goes(slug));
    return this.#removals.remove({ files, entries: goes, backUp });
  }
}

/** Every slug in use, also by a file or an entry that does not load. */
function slugsIn({ markdown, json, repository }: Shelf): Set<string> {
  return new Set([...BUILT_INS.keys(), ...[...markdown, ...json, ...repository].map(({ slug }) => slug)]);
}

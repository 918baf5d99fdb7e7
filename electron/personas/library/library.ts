import { existsSync } from 'node:fs';
import path from 'node:path';
import { ANY_SLUG, type Persona, type PersonaList } from '../../../shared/persona.ts';
import type { Project } from '../../../shared/project.ts';
import type { Context } from '../../context.ts';
import { watchFile } from '../../storage/watch-file.ts';
import { JsonFile } from './json/json-file.ts';
import { type Layer, stack } from './layers.ts';
import { type FileLayer, PersonaFolder } from './markdown/folder.ts';

const NO_FILES: FileLayer[] = [];

/** What each source says, lowest first, and the personas that come of it. */
export interface Shelf {
  markdown: FileLayer[];
  json: Layer[];
  repository: FileLayer[];
  bySlug: ReadonlyMap<string, Persona>;
  list: PersonaList;
}

/** The places that personas are read from. */
export class Library {
  readonly json: JsonFile;
  readonly own: PersonaFolder;
  readonly #context: Context;
  readonly #repositories = new Map<number, PersonaFolder>();
  readonly #shelves = new Map<number | undefined, Shelf>();
  #stopWatching?: () => void;
  /** Told of each change, with the projects whose personas have been asked for. */
  onChange?: (projectIds: number[]) => void;

  constructor(context: Context) {
    this.#context = context;
    this.json = new JsonFile(path.join(context.folders.config, 'agent-personas.json'), context.database);
    this.own = new PersonaFolder(path.join(context.folders.config, 'personas'), context.folders.data);
  }

  /** Gives the same objects while no source has changed. A project's files are read only if it is trusted. */
  async read(project?: Project): Promise<Shelf> {
    const folder = project && this.#folderOf(project);
    if (this.#stopWatching) folder?.watch(this.#announce);
    const [markdown, json, repository] = await Promise.all([
      this.own.read(),
      this.json.read(),
      folder && project.trusted ? folder.read() : NO_FILES,
    ]);
    const untrusted = folder && !project.trusted && existsSync(folder.path) ? folder.path : undefined;
    const last = this.#shelves.get(project?.id);
    const isSame = last?.markdown === markdown && last.json === json && last.repository === repository;
    if (isSame && last.list.untrusted === untrusted) return last;

    const layers = [...markdown, ...json, ...repository];
    const bySlug = stack(layers);
    const problems = layers.flatMap(({ problem, source, sets, slug, impliedSlug }) =>
      problem
        ? { ...problem, file: source.file!, ...(!sets && { blockedSlug: slug || impliedSlug || ANY_SLUG }) }
        : [],
    );
    const list = { personas: [...bySlug.values()], problems, ...(untrusted && { untrusted }) };
    const shelf = { markdown, json, repository, bySlug, list };
    this.#shelves.set(project?.id, shelf);
    return shelf;
  }

  /** Does some writing to the sources, and has everyone read them again, even if it failed halfway. */
  async change<Result>(write: () => Promise<Result>): Promise<Result> {
    try {
      return await write();
    } finally {
      for (const folder of this.#folders()) folder.touched();
      this.#announce();
    }
  }

  /** Announces outside edits from now on. */
  watch(): void {
    this.#stopWatching ??= watchFile(this.json.path, this.#announce);
    this.own.watch(this.#announce);
  }

  close(): void {
    this.#stopWatching?.();
    this.#stopWatching = undefined;
    for (const folder of this.#folders()) folder.close();
  }

  readonly #announce = (): void => {
    this.#context.changes.announce('personas');
    this.onChange?.([...this.#repositories.keys()]);
  };

  #folders(): PersonaFolder[] {
    return [this.own, ...this.#repositories.values()];
  }

  // The path is the user's checkout, never a worktree that an agent writes to.
  #folderOf({ id, path: checkout }: Project): PersonaFolder {
    if (!this.#repositories.has(id)) {
      const folder = path.join(checkout, '.rolecall', 'personas');
      this.#repositories.set(id, new PersonaFolder(folder, this.#context.folders.data, checkout));
    }
    return this.#repositories.get(id)!;
  }
}

import { lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import { toSlug } from '../../../../shared/persona.ts';
import { Problem, report } from '../../../../shared/problem.ts';
import { paced } from '../../../processes/paced.ts';
import { leadsOut } from '../../../storage/leads-out.ts';
import type { Layer } from '../layers.ts';
import { FolderWatch } from './folder-watch.ts';
import { ParseCache, type Parsed } from './parse-cache.ts';

const MOST_ENTRIES = 50_000;
const LOOSE_FILE = /^(.+?)(\.agent|\.chatmode)?\.md$/i;
const DOCUMENT = /^(readme|licen[cs]e|changelog|contributing|soul)\.md$/i;

/** A Markdown persona's file. `entry` is what the folder holds: that file, or a folder with it inside. */
export interface FileLayer extends Layer {
  source: { kind: 'markdown' | 'repository'; file: string };
  entry: string;
}

/** Tells apart any two states of a file. */
export function stampOf(stats: Stats): string {
  return `${stats.ino},${stats.size},${stats.mtimeMs},${stats.ctimeMs}`;
}

/** A folder of `<name>.md` and `<name>/persona.md` files, of which only the changed are read again. */
export class PersonaFolder {
  readonly path: string;
  readonly #checkout?: string;
  readonly #cache: ParseCache;
  #known?: Parsed;
  #layers: FileLayer[] = [];
  #reading: Promise<FileLayer[]> = Promise.resolve([]);
  #stale = true;
  #watch?: FolderWatch;

  /** With a `checkout`, the folder is a repository's, and no link may lead out of that. */
  constructor(folder: string, dataFolder: string, checkout?: string) {
    this.path = folder;
    this.#cache = new ParseCache(dataFolder, folder);
    this.#checkout = checkout;
  }

  /** Gives the same array while nothing has changed. A watched folder is not even looked at until then. */
  read(): Promise<FileLayer[]> {
    return (this.#reading = this.#reading.then(async () => {
      if (!this.#stale && this.#watch?.complete) return this.#layers;
      this.#stale = false;
      const layers = await this.#scan().catch((error: unknown) => [this.#failed('', this.path, error)]);
      this.#watch?.dropUnseen();
      if (layers.length !== this.#layers.length || layers.some((layer, at) => layer !== this.#layers[at]))
        this.#layers = layers;
      return this.#layers;
    }));
  }

  /** Call it after writing to the folder: the watcher hears of that only later. */
  touched(): void {
    this.#stale = true;
  }

  watch(onChange: () => void): void {
    if (this.#watch) return;
    this.touched();
    this.#watch = new FolderWatch(() => {
      this.touched();
      onChange();
    });
  }

  close(): void {
    this.#watch?.close();
    this.#watch = undefined;
  }

  async #scan(): Promise<FileLayer[]> {
    this.#watch?.name(this.path);
    const folder = statSync(this.path, { throwIfNoEntry: false });
    if (!folder) return [];
    this.#refuseLinkOut(this.path);
    this.#watch?.contents(this.path, folder);
    const names = readdirSync(this.path).filter((name) => !name.startsWith('.') && !DOCUMENT.test(name));
    if (names.length > MOST_ENTRIES)
      throw new Problem(`${this.path} may hold at most ${MOST_ENTRIES} personas.`, 'Remove some.');

    const before = this.#known ?? (await this.#cache.load());
    const known: Parsed = new Map();
    const first = new Map<string, string>();
    const layers: FileLayer[] = [];
    await paced(names.sort(), async (name) => {
      const entry = path.join(this.path, name);
      const slug = toSlug(LOOSE_FILE.exec(name)?.[1] ?? name);
      try {
        const found = this.#fileIn(entry);
        if (!found) return;
        const { file, stamp } = found;
        if (!slug) throw new Problem(`${file} is skipped: its name has no letter or digit.`, 'Rename it.');
        if (first.has(slug))
          throw new Problem(`${file} is skipped: ${first.get(slug)} has the same name.`, 'Rename one.');
        first.set(slug, file);
        const earlier = before.get(file);
        const layer = earlier?.stamp === stamp ? earlier.layer : await this.#load(slug, entry, file);
        known.set(file, { stamp, layer });
        layers.push(layer);
      } catch (error) {
        layers.push({ ...this.#failed('', entry, error), impliedSlug: slug || name });
      }
    });
    this.#known = known;
    const parsedAny = [...known].some(([file, { layer }]) => layer.sets && layer !== before.get(file)?.layer);
    if (parsedAny || [...before.keys()].some((file) => !known.has(file))) await this.#cache.store(known);
    return layers;
  }

  #fileIn(entry: string): { file: string; stamp: string } | undefined {
    const stats = this.#follow(entry);
    if (!stats.isDirectory())
      return LOOSE_FILE.test(path.basename(entry)) ? { file: entry, stamp: stampOf(stats) } : undefined;
    this.#watch?.contents(entry, stats);
    const name = readdirSync(entry).find((inside) => inside.toLowerCase() === 'persona.md');
    const file = name && path.join(entry, name);
    return file ? { file, stamp: stampOf(this.#follow(file)) } : undefined;
  }

  #follow(file: string): Stats {
    const stats = lstatSync(file);
    if (!stats.isSymbolicLink()) return stats;
    this.#refuseLinkOut(file);
    this.#watch?.name(file);
    return statSync(file);
  }

  #refuseLinkOut(file: string): void {
    if (this.#checkout && leadsOut(this.#checkout, file))
      throw new Problem(
        `${file} is skipped: a link leads out of the repository’s files.`,
        'Put the file itself there, or into your own personas folder.',
      );
  }

  async #load(slug: string, entry: string, file: string): Promise<FileLayer> {
    const { readLayer } = await import('./markdown-file.ts');
    try {
      return { slug, entry, source: this.#source(file), ...readLayer(file, slug) };
    } catch (error) {
      return { ...this.#failed(slug, file, error), entry };
    }
  }

  #failed(slug: string, file: string, error: unknown): FileLayer {
    const { message, fix } = report(error);
    const problem = {
      message: error instanceof Problem && message.includes(file) ? message : `${file}: ${message}`,
      fix,
    };
    return { slug, entry: file, source: this.#source(file), problem };
  }

  #source(file: string): FileLayer['source'] {
    return { kind: this.#checkout ? 'repository' : 'markdown', file };
  }
}

import path from 'node:path';
import type { CatalogListing, CatalogOffer } from '../../../shared/catalog.ts';
import { Problem, problemText, report } from '../../../shared/problem.ts';
import type { Context } from '../../context.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Personas } from '../personas.ts';
import type { Built } from './build.ts';
import type { HostedCatalog } from './hosted.ts';

/** Long enough that browsing does not wait for a dead server at each step. */
const REUSE_MS = 60_000;
const NOT_HOSTED: CatalogListing = { entries: [], host: null, fetchedAt: null, problem: null, dropped: 0 };

interface Opened {
  listing: CatalogListing;
  hosted?: HostedCatalog;
}

/** Personas that can be installed: the bundled ones, and those of a hosted catalog if the user names one. */
export class Catalog {
  readonly #context: Context;
  readonly #personas: Personas;
  readonly #settings: Settings;
  #last?: { address: string; at: number; opened: Promise<Opened> };

  constructor(context: Context, personas: Personas, settings: Settings) {
    this.#context = context;
    this.#personas = personas;
    this.#settings = settings;
  }

  async list(): Promise<CatalogListing> {
    return (await this.#open(false)).listing;
  }

  /** Lists after asking the server again, however fresh the copy is. */
  async refresh(): Promise<CatalogListing> {
    const { listing } = await this.#open(true);
    this.#context.changes.announce('catalog');
    return listing;
  }

  async read(name: string): Promise<CatalogOffer> {
    const [{ listing, hosted }, { offerOf }, { BUNDLED_FILES }] = await Promise.all([
      this.#open(false),
      import('./offer.ts'),
      import('./bundled.ts'),
    ]);
    const entry = listing.entries.find((other) => other.name.toLowerCase() === name.trim().toLowerCase());
    if (!entry)
      throw new Problem(
        `The catalog has no persona called “${name}”.`,
        listing.problem ? problemText(listing.problem) : 'Search the catalog for its name, or refresh it.',
      );
    if (!hosted || entry.url === null) return offerOf(entry, BUNDLED_FILES.get(entry.name)!);
    const { text, isOld } = await hosted.file(entry.url, listing.problem !== null);
    const offer = offerOf(entry, text);
    if (isOld) offer.notes.push(`This is a saved copy. ${listing.host} may have a newer one.`);
    return offer;
  }

  /** Stores an offer's text as a new persona and returns its slug. It overwrites nothing and accepts no flagged text. */
  async install(text: string, as?: string, projectId?: number): Promise<string> {
    const { draftOf } = await import('./offer.ts');
    const [slug] = await this.#personas.addAll([draftOf(text, as)], projectId);
    return slug!;
  }

  /** Writes the personas in a folder as a catalog that any static web server can host. */
  async build(folder: string, out: string): Promise<Built> {
    return (await import('./build.ts')).buildCatalog(path.resolve(folder), path.resolve(out));
  }

  async #open(refresh: boolean): Promise<Opened> {
    const env = await this.#context.environment();
    const address = env.ROLECALL_PERSONA_REGISTRY_URL?.trim() || (await this.#settings.user()).catalogUrl;
    if (refresh || this.#last?.address !== address || Date.now() - this.#last.at > REUSE_MS)
      this.#last = { address, at: Date.now(), opened: this.#load(address, env, refresh) };
    return this.#last.opened;
  }

  async #load(address: string, env: NodeJS.ProcessEnv, refresh: boolean): Promise<Opened> {
    const [{ BUNDLED_ENTRIES }, { HostedCatalog }] = await Promise.all([
      import('./bundled.ts'),
      import('./hosted.ts'),
    ]);
    let hosted: HostedCatalog | undefined;
    let listing = NOT_HOSTED;
    try {
      if (address) hosted = new HostedCatalog(address, env, path.join(this.#context.folders.data, 'catalog'));
      if (hosted) listing = await hosted.list(refresh);
    } catch (error) {
      listing = { ...NOT_HOSTED, problem: report(error) };
    }
    const taken = new Set(listing.entries.map(({ name }) => name.toLowerCase()));
    const { compare } = new Intl.Collator('en');
    const entries = [
      ...listing.entries.toSorted((one, other) => compare(one.name, other.name)),
      ...BUNDLED_ENTRIES.filter(({ name }) => !taken.has(name)),
    ];
    return { hosted, listing: { ...listing, entries } };
  }
}

import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import path from 'node:path';
import type { CatalogListing } from '../../../shared/catalog.ts';
import { Problem, report } from '../../../shared/problem.ts';
import { readText, writeText } from '../../storage/text-file.ts';
import { Unreachable } from '../../trackers/tracker.ts';
import { MAX_PERSONA_BYTES } from '../formats/markdown.ts';
import { download } from './download.ts';
import { INDEX_NAME, MOST_INDEX_MB, readIndex } from './index-file.ts';

const FRESH_MS = 6 * 3_600_000;

/** A catalog on a server, with a copy on disk of whatever was fetched from it. */
export class HostedCatalog {
  readonly #index: URL;
  readonly #env: NodeJS.ProcessEnv;
  readonly #folder: string;

  /** `address` may name the index, or the folder that holds it. */
  constructor(address: string, env: NodeJS.ProcessEnv, folder: string) {
    const url = URL.parse(address);
    // The address is not repeated, since it may hold a password.
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
      throw new Problem(
        'The catalog’s address must start with https:// or http:// and hold no user name or password.',
        'Correct it in Settings, or in ROLECALL_PERSONA_REGISTRY_URL.',
      );
    if (!/\.json$/i.test(url.pathname)) url.pathname = url.pathname.replace(/\/?$/, `/${INDEX_NAME}`);
    this.#index = url;
    this.#env = env;
    this.#folder = folder;
  }

  /** The index: the copy while it is fresh, and also when the server gives nothing usable. */
  async list(refresh: boolean): Promise<CatalogListing> {
    const url = this.#index;
    const where = url.origin + url.pathname;
    const listing = (text: string): CatalogListing => ({
      ...readIndex(text, where),
      host: url.host,
      fetchedAt: this.#fetchedAt(url),
      problem: null,
    });
    let copy: CatalogListing | undefined;
    try {
      copy = listing(readText(this.#copyOf(url)));
    } catch {
      // A copy that is missing or damaged is fetched again.
    }
    if (copy && !refresh && isFresh(copy.fetchedAt)) return copy;
    try {
      const text = await download(this.#env, url, url, MOST_INDEX_MB);
      const fetched = listing(text);
      writeText(this.#copyOf(url), text);
      return { ...fetched, fetchedAt: this.#fetchedAt(url) };
    } catch (error) {
      return { entries: [], dropped: 0, host: url.host, fetchedAt: null, ...copy, problem: report(error) };
    }
  }

  /** An entry's file. With `offline`, an old copy is taken without waiting for the server once more. */
  async file(address: string, offline: boolean): Promise<{ text: string; isOld: boolean }> {
    const url = URL.parse(address, this.#index.href);
    if (!url || !/^https?:$/.test(url.protocol))
      throw new Problem('This entry does not point to a web address.', 'Tell whoever runs the catalog.');
    const copy = this.#copyOf(url);
    const fetchedAt = this.#fetchedAt(url);
    // A newer index outdates every file, which is how a refresh reaches them.
    const isCurrent = isFresh(fetchedAt) && fetchedAt! >= (this.#fetchedAt(this.#index) ?? 0);
    if (fetchedAt && (isCurrent || offline)) return { text: readText(copy), isOld: !isCurrent };
    try {
      const text = await download(this.#env, this.#index, url, MAX_PERSONA_BYTES / 2 ** 20);
      writeText(copy, text);
      return { text, isOld: false };
    } catch (error) {
      if (fetchedAt && error instanceof Unreachable) return { text: readText(copy), isOld: true };
      throw error;
    }
  }

  // Named after the catalog too, so that one catalog cannot reach what was fetched from another.
  #copyOf(url: URL): string {
    return path.join(this.#folder, hash('sha256', `${this.#index.href} ${url.href}`));
  }

  #fetchedAt(url: URL): number | null {
    return statSync(this.#copyOf(url), { throwIfNoEntry: false })?.mtimeMs ?? null;
  }
}

function isFresh(fetchedAt: number | null): boolean {
  return fetchedAt !== null && Math.abs(Date.now() - fetchedAt) < FRESH_MS;
}

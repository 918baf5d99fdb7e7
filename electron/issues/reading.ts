import type { Image, Issue, IssueDetails, IssueFacets, IssueFilter, IssuePage } from '../../shared/issue.ts';
import { Problem, report } from '../../shared/problem.ts';
import { isLocalKey } from '../trackers/local/local.ts';
import { Unreachable } from '../trackers/tracker.ts';
import { cachedDetails, hasCurrentDetails, toLink } from './details.ts';
import { cachedImage } from './images.ts';
import { keyNamed } from './key.ts';
import { type Paging, readPage } from './page.ts';
import { epics, labelsInUse } from './query.ts';
import type { Reroutes } from './routing/reroutes.ts';
import type { Place, Sources } from './sources.ts';
import { syncRecord } from './sync/record.ts';

/** Reading a project's issues. A `key` may be typed loosely, or be the issue's address. */
export interface Reading {
  /** Reads the cache only. */
  list(projectId: number, filter: IssueFilter, paging?: Paging): Promise<IssuePage>;
  facets(projectId: number): Promise<IssueFacets>;
  /** The key that a typed key or a pasted address names in this project. The issue need not exist. */
  resolve(projectId: number, text: string): Promise<string | null>;
  /** From the cache, or from the tracker when it is not cached. */
  get(projectId: number, key: string): Promise<Issue>;
  /** From the cache; null if they have never been read. */
  details(projectId: number, key: string): Promise<IssueDetails | null>;
  /** Reads the issue and its details from the tracker. */
  refresh(projectId: number, key: string): Promise<Issue>;
  /** As `refresh`, but from the cache when the tracker is unreachable or idle. `onWarning` then gets the reason. */
  fresh(projectId: number, key: string, onWarning?: (warning: string) => void): Promise<Issue>;
  /**
   * The details for a prompt: from the cache, unless they are missing or outdated or the last read failed.
   * If the tracker cannot supply them, it returns what is cached and calls `onWarning`.
   */
  loadDetails(
    projectId: number,
    key: string,
    onWarning: (warning: string) => void,
  ): Promise<IssueDetails | null>;
  /** One of the images that the issue's details list. It is kept on disk. An `optional` one has a short idle timeout. */
  image(projectId: number, key: string, url: string, options?: { optional?: boolean }): Promise<Image>;
}

function formatCacheWarning(cause: unknown, details: IssueDetails | null): string {
  const omission = details ? '' : ', without its comments, links and text fields';
  return `${report(cause).message} Using the cached copy of the issue${omission}.`;
}

export function reading(sources: Sources, reroutes: Reroutes, dataFolder: string): Reading {
  async function detailsAt({ source, key }: Place): Promise<IssueDetails | null> {
    if (source.connection.kind === 'local') return sources.ask(source, (tracker) => tracker.details(key));
    const issue = source.store.find(key);
    return issue ? cachedDetails(source.store, issue.number) : null;
  }

  return {
    async list(projectId, filter, paging = {}) {
      const all = await sources.all(projectId);
      const stores = all.map(({ store }) => store);
      const epic = filter.epic && (await sources.locate(projectId, filter.epic)).key;
      const routing = await sources.routing(projectId);
      const settled = Promise.all(stores.map((store) => reroutes.settle(store, routing)));
      // One page does not wait for a whole cache to be routed: it routes its own rows.
      if (paging.size && !filter.persona) settled.catch(() => {});
      else await settled;

      const named = keyNamed(filter.search, all.at(-1)!.connection);
      const { issues, next } = readPage(stores, { ...filter, epic }, paging, named);
      const summaries = issues.map(({ id, key, title, state, labels, blocked, isEpic, ...stored }) => {
        const store = stores.at(isLocalKey(key) ? 0 : -1)!;
        const stale = stored.routing !== routing.fingerprint && store.at(stored.number);
        const { persona } = stale ? routing.route(store, stale) : stored;
        return { id, key, title, state, labels, persona, blocked, isEpic };
      });
      return { issues: summaries, next };
    },

    async facets(projectId) {
      const stores = (await sources.all(projectId)).map(({ store }) => store);
      const labels = new Map(stores.flatMap(labelsInUse).map((label) => [label.toLowerCase(), label]));
      return {
        labels: [...labels.values()].sort((a, b) => a.localeCompare(b)),
        epics: stores.flatMap(epics).map(toLink),
        canFilterMine: stores.some((store) => syncRecord(store).account !== null),
      };
    },

    resolve: async (projectId, text) => keyNamed(text, (await sources.all(projectId)).at(-1)!.connection),

    async get(projectId, text) {
      const place = await sources.locate(projectId, text);
      return sources.whole(place.source, await sources.read(place));
    },

    details: async (projectId, text) => detailsAt(await sources.locate(projectId, text)),

    async refresh(projectId, text) {
      const place = await sources.locate(projectId, text);
      return sources.whole(place.source, await sources.reread(place));
    },

    async fresh(projectId, text, onWarning) {
      const place = await sources.locate(projectId, text);
      const issue = await sources.rereadWithTimeout(place).catch(async (error: unknown) => {
        const cached = error instanceof Unreachable && place.source.store.find(place.key);
        if (!cached) throw error;
        onWarning?.(formatCacheWarning(error, await detailsAt(place)));
        return cached;
      });
      return sources.whole(place.source, issue);
    },

    async loadDetails(projectId, text, onWarning) {
      const location = await sources.locate(projectId, text);
      const { connection, store } = location.source;
      if (connection.kind === 'local') return detailsAt(location);
      const cached = store.find(location.key);
      if (!cached || !hasCurrentDetails(store, cached) || sources.getMonitor(connection).getOutage())
        await sources.rereadWithTimeout(location).catch(async (error: unknown) => {
          if (!store.find(location.key)) throw error;
          onWarning(formatCacheWarning(error, await detailsAt(location)));
        });
      return detailsAt(location);
    },

    async image(projectId, text, url, { optional } = {}) {
      const place = await sources.locate(projectId, text);
      if (!(await detailsAt(place))?.images.some((image) => image.url === url))
        throw new Problem(
          'That image is not one of this issue’s.',
          'Open the issue in its tracker to see it.',
        );
      const download = (): Promise<Image> =>
        sources.ask(place.source, (tracker) => tracker.image(url, place.key));
      return cachedImage(dataFolder, place.source.store.trackerId, url, () =>
        optional ? sources.readWithTimeout(place.source, 'partlyCachedReadMs', download) : download(),
      );
    },
  };
}

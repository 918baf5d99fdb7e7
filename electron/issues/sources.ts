import type { Issue } from '../../shared/issue.ts';
import { Problem } from '../../shared/problem.ts';
import { type RemoteConnection, serverUrl, trackerName } from '../../shared/tracker.ts';
import type { Context } from '../context.ts';
import type { Personas } from '../personas/personas.ts';
import { knowledgeOf } from '../routing/hints.ts';
import type { Settings } from '../settings/settings.ts';
import { isLocalKey, openLocal } from '../trackers/local/local.ts';
import { openRemote } from '../trackers/open-remote.ts';
import { getTrackerTimeouts, type TrackerTimeouts } from '../trackers/timeouts.ts';
import { Dropped, Gone, type Tracker, type TrackerIssue } from '../trackers/tracker.ts';
import type { Connections, Source } from './connections.ts';
import { hasCurrentDetails, saveDetails } from './details.ts';
import { keyNamed } from './key.ts';
import { OutageMonitor } from './outages.ts';
import { Routing, routingData } from './routing/routing.ts';
import type { Lessons } from './routing/lessons.ts';

/** Finding a token may run a command, so an opened tracker serves the calls that follow for this long. */
const KEEP_OPEN_MS = 60_000;

/** An issue's tracker, and its key there. */
export interface Place {
  source: Source;
  key: string;
}

/** Finds the tracker that holds an issue, asks it, and keeps the cache in step with its answers. */
export class Sources {
  readonly #context: Context;
  readonly #connections: Connections;
  readonly #personas: Personas;
  readonly #settings: Settings;
  readonly #lessons: Lessons;
  readonly #opened = new Map<string, { tracker: Promise<Tracker>; until: number }>();
  readonly #monitors = new Map<string, OutageMonitor>();
  readonly #closeController = new AbortController();
  #routing?: Routing;

  constructor(
    context: Context,
    connections: Connections,
    personas: Personas,
    settings: Settings,
    lessons: Lessons,
  ) {
    this.#settings = settings;
    this.#lessons = lessons;
    this.#context = context;
    this.#connections = connections;
    this.#personas = personas;
  }

  /** Where a new issue goes. */
  async home(projectId: number, local?: boolean): Promise<Source> {
    return local ? this.#connections.local(projectId) : this.#connections.active(projectId);
  }

  /** The local tracker, then the one that is shown if that is another. */
  async all(projectId: number): Promise<Source[]> {
    const active = await this.#connections.shown(projectId);
    return active.connection.kind === 'local' ? [active] : [this.#connections.local(projectId), active];
  }

  /** `text` is a key as people type it, or the issue's address. */
  async locate(projectId: number, text: string): Promise<Place> {
    const active = await this.#connections.active(projectId);
    const key = keyNamed(text, active.connection);
    if (key === null)
      throw new Problem(
        `${text.trim()} is not an issue of ${trackerName(active.connection)}.`,
        'Give its key, as “rolecall issue list” shows it, or its address.',
      );
    return { source: isLocalKey(key) ? this.#connections.local(projectId) : active, key };
  }

  async ask<Answer>(
    { connection, store }: Source,
    question: (tracker: Tracker) => Promise<Answer>,
  ): Promise<Answer> {
    if (connection.kind === 'local') return question(openLocal(store));
    try {
      const answer = await question(await this.#openTracker(connection));
      this.getMonitor(connection).clearOutage();
      return answer;
    } catch (error) {
      // The user may mend the token before trying again.
      this.forget();
      if (error instanceof Dropped && error.issue) this.#keep({ connection, store }, error.issue);
      throw error;
    }
  }

  /** Runs a read that the caller can do without. It rejects with `Unreachable` after the idle timeout `timeoutName`. */
  async readWithTimeout<Result>(
    source: Source,
    timeoutName: keyof TrackerTimeouts,
    read: () => Promise<Result>,
  ): Promise<Result> {
    const { connection } = source;
    if (connection.kind === 'local') return read();
    // The timeout starts after the token lookup, which may prompt for a passphrase.
    await this.#openTracker(connection).catch((error: unknown) => {
      this.forget();
      throw error;
    });
    const timeouts = getTrackerTimeouts(await this.#context.environment());
    return this.getMonitor(connection).readWithTimeout(timeouts[timeoutName], read);
  }

  /** As `reread`, with a short idle timeout if the issue is cached. */
  rereadWithTimeout(location: Place): Promise<TrackerIssue> {
    const { source, key } = location;
    const cached = source.store.find(key);
    if (!cached) return this.reread(location);
    const timeoutName = hasCurrentDetails(source.store, cached) ? 'cachedReadMs' : 'partlyCachedReadMs';
    return this.readWithTimeout(source, timeoutName, () => this.reread(location));
  }

  getMonitor(connection: RemoteConnection): OutageMonitor {
    const url = serverUrl(connection);
    if (!this.#monitors.has(url)) this.#monitors.set(url, new OutageMonitor(new URL(url).host));
    return this.#monitors.get(url)!;
  }

  /** Aborts pending requests, which would keep the process alive. */
  close(): void {
    this.#closeController.abort();
  }

  /** Has tokens looked for again. */
  forget(): void {
    this.#opened.clear();
  }

  /** Asks for an issue, or writes one, and caches the answer. */
  async through(
    source: Source,
    question: (tracker: Tracker) => Promise<TrackerIssue>,
  ): Promise<TrackerIssue> {
    return this.#keep(source, await this.ask(source, question));
  }

  /** From the cache, or from the tracker when it is not cached. */
  async read({ source, key }: Place): Promise<TrackerIssue> {
    return source.store.find(key) ?? this.through(source, (tracker) => tracker.get(key));
  }

  /** Reads an issue and its details again. One that is gone leaves the cache. */
  async reread({ source, key }: Place): Promise<TrackerIssue> {
    const { store, connection } = source;
    const details = connection.kind !== 'local' && this.ask(source, (tracker) => tracker.details(key));
    // The issue's own failure is the one to report.
    void Promise.allSettled([details]);
    const issue = await this.through(source, (tracker) => tracker.get(key)).catch((error: unknown) => {
      const cached = error instanceof Gone && store.find(key);
      if (cached) {
        store.remove([cached.number]);
        this.#context.changes.announce('issues');
      }
      throw error;
    });
    if (!details) return issue;
    saveDetails(store, issue, await details);
    this.#context.changes.announce('issues');
    return issue;
  }

  /** Routing by the personas, the settings and the project's lessons as they are now. */
  async routing(projectId?: number): Promise<Routing> {
    const [{ personas }, settings] = await Promise.all([
      this.#personas.list(projectId),
      this.#settings.routing(),
    ]);
    const known =
      projectId && settings.routing === 'scored' ? knowledgeOf(await this.#lessons.get(projectId)) : {};
    const routing = new Routing(routingData(personas, { ...settings, ...known }));
    if (routing.fingerprint !== this.#routing?.fingerprint) this.#routing = routing;
    return this.#routing;
  }

  /** The issue as the window, the command and runs get it. */
  async whole({ store, connection }: Source, issue: TrackerIssue): Promise<Issue> {
    const { id, key, title, state, labels, body, url, status, type, parentKey, isEpic, blocked } = issue;
    const route = (await this.routing(store.projectId())).route(store, issue);
    return {
      ...{ id, key, title, state, labels, body, url, status, type, parentKey, isEpic, blocked, route },
      assignees: issue.assignees.map(({ name }) => name),
      persona: route.persona,
      local: connection.kind === 'local',
    };
  }

  #openTracker(connection: RemoteConnection): Promise<Tracker> {
    const name = JSON.stringify(connection);
    if (Date.now() > (this.#opened.get(name)?.until ?? 0)) {
      const monitor = this.getMonitor(connection);
      const access = { signal: this.#closeController.signal, onData: () => monitor.recordData() };
      const tracker = this.#context.environment().then((env) => openRemote(connection, env, access));
      this.#opened.set(name, { tracker, until: Date.now() + KEEP_OPEN_MS });
    }
    return this.#opened.get(name)!.tracker;
  }

  #keep({ connection, store }: Pick<Source, 'connection' | 'store'>, issue: TrackerIssue): TrackerIssue {
    if (connection.kind !== 'local' && store.save([issue]).length > 0)
      this.#context.changes.announce('issues');
    return issue;
  }
}

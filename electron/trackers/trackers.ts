import { randomUUID } from 'node:crypto';
import { Problem } from '../../shared/problem.ts';
import type { ConnectionDraft, Fork, ListedTracker } from '../../shared/tracker-draft.ts';
import { type Connection, type RemoteConnection, serverUrl } from '../../shared/tracker.ts';
import type { Context } from '../context.ts';
import { Connections } from '../issues/connections.ts';
import { removeImages } from '../issues/images.ts';
import type { Projects } from '../projects/projects.ts';
import { checkDraft } from './check-draft.ts';
import { typedCredential } from './credentials.ts';
import type { Access } from './http.ts';
import { deleteToken, entryName, storeToken } from './keyring.ts';
import { openRemote } from './open-remote.ts';
import type { TrackerInfo } from './tracker.ts';

/** A connection that passed its test and is saved. */
export interface Connected {
  connection: RemoteConnection;
  description: string;
}

/** Sets up which trackers a project has, and how each gets its token. */
export class Trackers {
  readonly #context: Context;
  readonly #connections: Connections;

  constructor(context: Context, projects: Projects) {
    this.#context = context;
    this.#connections = new Connections(context.database, projects);
  }

  list(projectId: number): Promise<ListedTracker[]> {
    return this.#connections.list(projectId);
  }

  /** The one with this id or name. */
  async find(projectId: number, idOrName: number | string): Promise<ListedTracker> {
    const wanted = String(idOrName).trim().toLowerCase();
    const found = (await this.list(projectId)).filter(
      ({ id, name }) => String(id) === wanted || name.toLowerCase() === wanted,
    );
    if (found.length === 1) return found[0]!;
    throw new Problem(
      `This project has ${found.length > 0 ? 'more than one' : 'no'} tracker called ${idOrName}.`,
      'Use an id from “rolecall tracker list”.',
    );
  }

  /** Tests a connection, then makes it the active tracker. */
  add(projectId: number, draft: ConnectionDraft): Promise<Connected> {
    return this.#save(projectId, draft);
  }

  /** Tests a connection, then puts it in the place of another. */
  async edit(projectId: number, id: number, draft: ConnectionDraft): Promise<Connected> {
    return this.#save(projectId, draft, await this.find(projectId, id));
  }

  /** Makes it the active one. */
  async use(projectId: number, id: number): Promise<void> {
    this.#connections.activate((await this.find(projectId, id)).id);
    this.#announce();
  }

  /** Forgets a connection, with its cached issues and images and its token in the keyring. */
  async remove(projectId: number, id: number): Promise<void> {
    const { name, connection, removable } = await this.find(projectId, id);
    if (!removable)
      throw new Problem(
        connection.kind === 'local'
          ? 'The local tracker is built in.'
          : `${name} comes from the repository’s git remote.`,
        'It cannot be removed, but you can make another tracker the active one.',
      );
    await this.#forget(id);
    this.#announce();
    await this.#dropTokens(projectId, [connection]);
  }

  /** Tests a saved connection, and says what it reaches and as whom. */
  async check(projectId: number, id: number): Promise<string> {
    const { connection } = await this.find(projectId, id);
    return connection.kind === 'local' ? 'The local tracker' : (await this.#test(connection)).description;
  }

  /** The question to put to the user, if there is one. GitHub is asked only until it has answered. */
  async fork(projectId: number): Promise<Fork | null> {
    const { database } = this.#context;
    if (this.#connections.added(projectId)) return null;
    const { id, connection } = (await this.list(projectId)).find(({ active }) => active)!;
    if (connection.kind !== 'github') return null;
    let known = database.get<{ parent: string | null }>(
      'SELECT parent FROM fork_parents WHERE tracker_id = ?',
      id,
    );
    if (!known) {
      // The sync reports a tracker that cannot be read.
      const info = await this.#test(connection, { readTimeout: 'cachedReadMs' }).catch(() => null);
      if (!info) return null;
      known = { parent: info.forkOf ?? null };
      database.run('INSERT OR REPLACE INTO fork_parents VALUES (?, ?)', id, known.parent);
    }
    const { repository, apiUrl } = connection;
    return known.parent ? { repository, apiUrl, parent: known.parent } : null;
  }

  /** Either answer adds a tracker, which is what ends the question. */
  async answerFork(projectId: number, useParent: boolean): Promise<void> {
    const fork = await this.fork(projectId);
    if (!fork) return;
    const connection = { kind: 'github', repository: fork.repository, apiUrl: fork.apiUrl } as const;
    if (useParent) await this.add(projectId, { ...connection, repository: fork.parent });
    else this.#connections.add(projectId, connection);
    this.#announce();
  }

  async #save(projectId: number, draft: ConnectionDraft, edited?: ListedTracker): Promise<Connected> {
    const connection = checkDraft(draft);
    const credential = draft.token?.trim() ? typedCredential(draft.token) : undefined;
    if (credential) connection.keyring = randomUUID();
    else if (draft.token !== undefined) connection.keyring = keptEntry(connection, edited?.connection);
    const { description } = await this.#test(connection, { credential });
    if (credential) await storeToken(connection, credential.token!);

    const before = await this.list(projectId);
    const id = this.#connections.add(projectId, connection);
    if (edited && !edited.active) this.#connections.activate(before.find(({ active }) => active)!.id);
    if (edited?.removable && edited.id !== id) await this.#forget(edited.id);
    this.#announce();
    await this.#dropTokens(
      projectId,
      before.map((tracker) => tracker.connection),
    );
    return { connection, description };
  }

  async #forget(id: number): Promise<void> {
    await this.#connections.remove(id);
    await removeImages(this.#context.folders.data, id);
  }

  async #test(connection: RemoteConnection, access?: Partial<Access>): Promise<TrackerInfo> {
    return (await openRemote(connection, await this.#context.environment(), access)).test();
  }

  /** Deletes the keyring entries of those connections that no tracker uses any more. */
  async #dropTokens(projectId: number, former: Connection[]): Promise<void> {
    const current = (await this.list(projectId)).map(({ connection }) => connection);
    const used = new Set(current.filter(inKeyring).map(entryName));
    for (const connection of former.filter(inKeyring))
      if (!used.has(entryName(connection)))
        await deleteToken(connection).catch(() => {
          throw new Problem(
            'The change is saved, but the old token could not be deleted from the keyring.',
            `Delete Rolecall’s entry “${entryName(connection)}” there.`,
          );
        });
  }

  #announce(): void {
    for (const topic of ['trackers', 'sync', 'issues'] as const) this.#context.changes.announce(topic);
  }
}

function inKeyring(connection: Connection): connection is RemoteConnection {
  return connection.kind !== 'local' && connection.keyring !== undefined;
}

/** The keyring entry that an edit goes on using, provided that it still leads to the same server. */
function keptEntry(connection: RemoteConnection, former?: Connection): string {
  if (!former || !inKeyring(former)) throw new Problem('The token is empty.', 'Paste one.', 'token');
  if (entryName({ ...connection, keyring: former.keyring }) !== entryName(former))
    throw new Problem(
      `The stored token is for ${new URL(serverUrl(former)).host} as it was set up, and is sent nowhere else.`,
      'Paste a token for the new address.',
      'token',
    );
  return former.keyring!;
}

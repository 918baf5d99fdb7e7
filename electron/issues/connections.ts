import { setImmediate } from 'node:timers/promises';
import type { ListedTracker } from '../../shared/tracker-draft.ts';
import { type Connection, type RemoteConnection, homeOf, trackerName } from '../../shared/tracker.ts';
import type { Projects } from '../projects/projects.ts';
import type { Database } from '../storage/database.ts';
import { findDefaultRepository } from '../trackers/github/remote-repository.ts';
import { IssueStore } from './store.ts';

/** Few enough that the window is answered in between. */
const REMOVED_AT_ONCE = 500;

/** One of a project's trackers, with the issues that are stored for it. */
export interface Source {
  connection: Connection;
  syncedAt: number | null;
  store: IssueStore;
}

interface Row {
  id: number;
  connection: string;
  synced_at: number | null;
}

/** The same for two connections that reach the same issues. */
function addressOf(connection: Connection): string {
  const address = homeOf(connection);
  return connection.kind === 'jira' && connection.jql ? `${address} ${connection.jql}` : address;
}

/** Which trackers each project has, and which of them is active. */
export class Connections {
  readonly #database: Database;
  readonly #projects: Projects;
  readonly #origins = new Map<number, RemoteConnection | null>();
  #showsLastSynced = false;

  constructor(database: Database, projects: Projects) {
    this.#database = database;
    this.#projects = projects;
  }

  local(projectId: number): Source {
    return this.#source(projectId, { kind: 'local' });
  }

  /** The tracker added last, if any. */
  added(projectId: number): Source | undefined {
    const row = this.#database.get<Row>(
      'SELECT * FROM trackers WHERE project_id = ? AND added > 0 ORDER BY added DESC LIMIT 1',
      projectId,
    );
    return row && this.#toSource(row);
  }

  /** The tracker added last; failing that the one that the default remote names; failing that the local one. */
  async active(projectId: number): Promise<Source> {
    const added = this.added(projectId);
    if (added) return added;
    if (!this.#origins.has(projectId)) await this.readOrigin(projectId);
    return this.#source(projectId, this.#origins.get(projectId) ?? { kind: 'local' });
  }

  /** Lets `shown` answer before the default remote is read, since git waits for the login shell. A sync must follow. */
  showLastSynced(): void {
    this.#showsLastSynced = true;
  }

  /** The tracker whose issues are listed. Whatever acts on an issue asks for the active one. */
  async shown(projectId: number): Promise<Source> {
    const early = this.#showsLastSynced && !this.#origins.has(projectId) && !this.added(projectId);
    const last =
      early &&
      this.#database.get<Row>(
        `SELECT * FROM trackers WHERE project_id = ? AND synced_at AND connection ->> 'kind' = 'github'
         ORDER BY synced_at DESC LIMIT 1`,
        projectId,
      );
    return last ? this.#toSource(last) : this.active(projectId);
  }

  /** Looks at the default remote again. In between it is remembered, so that a search starts no git. */
  async readOrigin(projectId: number): Promise<void> {
    const checkout = await this.#projects.checkout(projectId);
    this.#origins.set(projectId, await findDefaultRepository(checkout));
  }

  /** Those that the user added, then the default remote's and the local one. */
  async list(projectId: number): Promise<ListedTracker[]> {
    await this.readOrigin(projectId);
    const origin = this.#origins.get(projectId);
    const added = this.#database
      .all<Row>(
        "SELECT * FROM trackers WHERE project_id = ? AND added > 0 AND address <> 'local' ORDER BY id",
        projectId,
      )
      .map((row) => this.#toSource(row));
    const addedIds = new Set(added.map(({ store }) => store.trackerId));
    const others = [...(origin ? [this.#source(projectId, origin)] : []), this.local(projectId)];
    const activeId = (await this.active(projectId)).store.trackerId;
    return [...added, ...others.filter(({ store }) => !addedIds.has(store.trackerId))].map(
      ({ connection, store: { trackerId: id } }) => ({
        id,
        name: connection.kind === 'local' ? 'local' : trackerName(connection),
        connection,
        active: id === activeId,
        removable: addedIds.has(id),
      }),
    );
  }

  /** Makes it the active one, and returns its id. A tracker that was known before keeps its issues. */
  add(projectId: number, connection: RemoteConnection): number {
    return this.#database.transaction(() => {
      const id = this.#source(projectId, connection).store.trackerId;
      this.#database.run('UPDATE trackers SET connection = ? WHERE id = ?', JSON.stringify(connection), id);
      if (connection.tokenEnv)
        this.#database.run('INSERT OR IGNORE INTO token_variables VALUES (?)', connection.tokenEnv);
      this.activate(id);
      return id;
    });
  }

  activate(id: number): void {
    this.#database.run('UPDATE trackers SET added = 1 + (SELECT max(added) FROM trackers) WHERE id = ?', id);
  }

  /** Forgets a connection and its issues. An empty row keeps its id, which a running sync may still write to. */
  async remove(id: number): Promise<void> {
    this.#database.run(
      "UPDATE trackers SET address = 'removed ' || id, connection = '{}', added = 0 WHERE id = ?",
      id,
    );
    const store = new IssueStore(this.#database, id);
    const numbers = store.numbers();
    while (numbers.length > 0) {
      store.remove(numbers.splice(0, REMOVED_AT_ONCE));
      await setImmediate();
    }
  }

  /** Every variable that a connection has ever named. */
  tokenVariables(): string[] {
    return this.#database.all<{ name: string }>('SELECT name FROM token_variables').map(({ name }) => name);
  }

  #source(projectId: number, connection: Connection): Source {
    const address = addressOf(connection);
    const find = (): Row | undefined =>
      this.#database.get<Row>(
        'SELECT * FROM trackers WHERE project_id = ? AND address = ?',
        projectId,
        address,
      );
    if (!find())
      this.#database.run(
        'INSERT OR IGNORE INTO trackers (project_id, address, connection) VALUES (?, ?, ?)',
        projectId,
        address,
        JSON.stringify(connection),
      );
    return this.#toSource(find()!);
  }

  #toSource(row: Row): Source {
    return {
      connection: JSON.parse(row.connection) as Connection,
      syncedAt: row.synced_at,
      store: new IssueStore(this.#database, row.id),
    };
  }
}

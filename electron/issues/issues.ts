import type { Context } from '../context.ts';
import type { Personas } from '../personas/personas.ts';
import type { Projects } from '../projects/projects.ts';
import type { Router } from '../routing/route.ts';
import type { Settings } from '../settings/settings.ts';
import { Connections } from './connections.ts';
import { type Reading, reading } from './reading.ts';
import { Reroutes } from './routing/reroutes.ts';
import { Lessons } from './routing/lessons.ts';
import { Trials } from './routing/trials.ts';
import { Sources } from './sources.ts';
import { IssueStore } from './store.ts';
import { type Syncing, syncing } from './sync/syncing.ts';
import { Syncs } from './sync/syncs.ts';
import { type Writing, writing } from './writing.ts';

/** A project's issues: those of its active tracker, from the cache, and the local ones beside them. */
export interface Issues extends Reading, Writing, Syncing {
  /** Tests the active tracker and describes it. */
  check(projectId: number): Promise<string>;
  /** The variables that any project's trackers take a token from. Agents must not inherit them. */
  secretVariables(): Promise<string[]>;
  /** Routes text that is no stored issue, as the project would. */
  router(projectId?: number): Promise<Router>;
  /** For the window, which syncs when it opens a project: until then, lists show the tracker that was synced last. */
  showLastSynced(): void;
  lessons: Lessons;
  trials: Trials;
  close(): Promise<void>;
}

export function createIssues(
  context: Context,
  projects: Projects,
  personas: Personas,
  settings: Settings,
): Issues {
  const { database, changes, environment, folders } = context;
  const connections = new Connections(database, projects);
  const storesOf = async (projectId: number): Promise<IssueStore[]> =>
    (await sources.all(projectId)).map(({ store }) => store);
  const lessons = new Lessons({ ...context, projects, personas, storesOf });
  const sources = new Sources(context, connections, personas, settings, lessons);
  const trials = new Trials(sources, folders.data);
  const reroutes = new Reroutes(folders.data);
  const syncs = new Syncs(changes, async ({ trackerId }) => {
    const projectId = new IssueStore(database, trackerId).projectId();
    const [env, routing] = await Promise.all([environment(), sources.routing(projectId)]);
    return { env: { ...env }, personas: routing.data };
  });
  const writes = writing(sources, personas, context);
  const syncer = syncing(connections, syncs, context);
  /** Has a write that may add an example be learned from, unwaited. What fails is tried again after the next. */
  const teaching =
    <Rest extends unknown[], Result>(write: (projectId: number, ...rest: Rest) => Promise<Result>) =>
    async (projectId: number, ...rest: Rest): Promise<Result> => {
      const result = await write(projectId, ...rest);
      lessons.update(projectId).catch(() => {});
      return result;
    };
  return {
    ...reading(sources, reroutes, folders.data),
    ...writes,
    add: teaching(writes.add.bind(writes)),
    update: teaching(writes.update.bind(writes)),
    label: teaching(writes.label.bind(writes)),
    choosePersona: teaching(writes.choosePersona.bind(writes)),
    savePersonaLabel: teaching(writes.savePersonaLabel.bind(writes)),
    ...syncer,
    async sync(projectId, options) {
      const [count] = await Promise.all([syncer.sync(projectId, options), lessons.readRepository(projectId)]);
      const { connection } = await connections.active(projectId);
      if (connection.kind !== 'local') sources.getMonitor(connection).clearOutage();
      await lessons.update(projectId);
      // What was learned would otherwise be applied while the next list is awaited.
      const [stores, routing] = await Promise.all([storesOf(projectId), sources.routing(projectId)]);
      await Promise.all(stores.map((store) => reroutes.settle(store, routing)));
      return count;
    },
    showLastSynced: () => connections.showLastSynced(),
    lessons,
    trials,
    async check(projectId) {
      sources.forget();
      return (await sources.ask(await connections.active(projectId), (tracker) => tracker.test()))
        .description;
    },
    router: async (projectId) => (await sources.routing(projectId)).router,
    secretVariables: async () => connections.tokenVariables(),
    async close() {
      sources.close();
      trials.close();
      await Promise.all([syncs.close(), reroutes.close()]);
      await lessons.close();
    },
  };
}

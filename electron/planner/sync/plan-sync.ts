import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type {
  SyncedIssue,
  SyncPreview,
  SyncProgress,
  SyncRequest,
  SyncResult,
  SyncStatus,
} from '../../../shared/plan-sync.ts';
import type { Plan } from '../../../shared/plan.ts';
import { Problem } from '../../../shared/problem.ts';
import { homeOf } from '../../../shared/tracker.ts';
import type { Context } from '../../context.ts';
import { Connections, type Source } from '../../issues/connections.ts';
import { becomeOwner, ownerIsGone } from '../../processes/owner.ts';
import type { Projects } from '../../projects/projects.ts';
import type { Access } from '../../trackers/http.ts';
import { isLocalKey, openLocal } from '../../trackers/local/local.ts';
import { openRemote } from '../../trackers/open-remote.ts';
import type { Tracker } from '../../trackers/tracker.ts';
import { fieldValues } from './fields.ts';
import { EPIC, Journal } from './journal.ts';
import { describe } from './preview.ts';
import { Sender } from './sender.ts';
import { SETTLES_MS, type Survey, survey } from './survey.ts';
import { keyOf, linkChanges, type Target } from './target.ts';
import { wantedIssues } from './wanted.ts';
import { Watch } from './watch.ts';

/** How long after a create with no reply a sync keeps looking for its issue, before it asks. */
const PATIENCE_MS = 30_000;
const LOOK_EVERY_MS = 2_000;

type Parts = Context & { projects: Projects; plans: { get(id: string): Promise<Plan> } };

/** Puts plans on their project's active tracker, and keeps them up to date there. */
export class PlanSync {
  readonly #parts: Parts;
  readonly #connections: Connections;
  readonly #running = new Map<string, { stop: AbortController; ended: Promise<unknown> }>();

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#connections = new Connections(parts.database, parts.projects);
  }

  /** The keys of the plan's issues: the epic's, and each synced task's by its id. */
  async keys(planId: string): Promise<{ epic: string | null; tasks: Map<string, string> }> {
    const { epic, tasks } = await this.status(planId);
    const { epicKey } = await this.#parts.plans.get(planId);
    return {
      // Local issues can be read whichever tracker is active.
      epic: epic?.key ?? (epicKey && isLocalKey(epicKey) ? epicKey : null),
      tasks: new Map(tasks.map(([id, { key }]) => [id, key])),
    };
  }

  async status(planId: string): Promise<SyncStatus> {
    const target = await this.#target(planId);
    const tasks = new Map<string, SyncedIssue>();
    for (const wanted of wantedIssues(target.plan, target.connection)) {
      const entry = target.journal.entries.get(wanted.item);
      if (!entry?.key) continue;
      const behind =
        !isDeepStrictEqual(entry.sent, wanted.draft) || linkChanges(target, wanted).some(({ key }) => key);
      tasks.set(wanted.item, { key: entry.key, url: entry.url, behind });
    }
    const key = keyOf(target, EPIC);
    const epic =
      tasks.get(EPIC) ?? (key ? { key, url: target.store.find(key)?.url ?? null, behind: false } : null);
    tasks.delete(EPIC);
    return { epic, tasks: [...tasks], progress: this.#progress(planId) };
  }

  /** What a sync would do. Nothing is written. */
  async preview(planId: string, taskId?: string): Promise<SyncPreview> {
    const target = await this.#target(planId, { reread: true });
    const tracker = await this.#open(target);
    return describe(target, tracker, await survey(target, tracker, taskId));
  }

  /** Sends what has changed. After a failure, or a kill, the next call goes on from there. */
  async sync(
    planId: string,
    request: SyncRequest = {},
    onProgress?: (progress: SyncProgress) => void,
  ): Promise<SyncResult> {
    const { database, changes, folders } = this.#parts;
    const { id } = await this.#parts.plans.get(planId);
    const owner = becomeOwner(folders.data);
    const stop = new AbortController();
    const watch = new Watch(stop.signal, (progress) => {
      database.run(
        'INSERT OR REPLACE INTO plan_syncs VALUES (?, ?, ?)',
        id,
        owner.id,
        JSON.stringify(progress),
      );
      changes.announce('plan-sync');
      onProgress?.(progress);
    });
    try {
      database.transaction(() => {
        if (this.#progress(id))
          throw new Problem('This plan is being synced already.', 'Wait for that sync to end, or cancel it.');
        watch.say('Reading the tracker');
      });
      const ended = this.#send(id, request, watch);
      this.#running.set(id, { stop, ended });
      return await ended.finally(() => this.#running.delete(id));
    } finally {
      owner.release();
      database.run('DELETE FROM plan_syncs WHERE owner = ?', owner.id);
      changes.announce('plan-sync');
    }
  }

  /** Stops a sync after the write that is under way. */
  async cancel(planId: string): Promise<void> {
    const running = this.#running.get(planId);
    if (!running && this.#progress(planId))
      throw new Problem('Another Rolecall process is running this sync.', 'Stop it there, with Ctrl-C.');
    running?.stop.abort();
    await running?.ended.catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all([...this.#running.keys()].map((planId) => this.cancel(planId)));
  }

  async #send(
    planId: string,
    { taskId, fields, agreed = [] }: SyncRequest,
    watch: Watch,
  ): Promise<SyncResult> {
    let sender: Sender | undefined;
    try {
      const target = await this.#target(planId, { reread: true });
      const tracker = await this.#open(target, watch.access());
      const inDoubt = ({ findings }: Survey): boolean =>
        findings.some(({ item, question }) => {
          if (
            question?.kind !== 'unconfirmed' ||
            agreed.includes(question.id) ||
            agreed.includes(question.kind)
          )
            return false;
          return looked - target.journal.entries.get(item)!.doubtSince! < PATIENCE_MS;
        });
      let looked = Date.now();
      let found = await survey(target, tracker, taskId);
      while (inDoubt(found)) {
        watch.say('Looking for an issue whose reply was lost');
        await sleep(LOOK_EVERY_MS, undefined, { signal: watch.cancelled });
        if (!(await this.#settled(target, tracker))) continue;
        looked = Date.now();
        found = await survey(target, tracker, taskId);
      }
      sender = new Sender({
        ...{ target, tracker, watch, agreed },
        fields: fieldValues(found.required, fields),
        keep: (issue) => {
          if (target.connection.kind !== 'local') target.store.save([issue]);
          this.#parts.changes.announce('issues');
        },
      });
      await sender.send(found);
      return { ...sender.result(), cancelled: false };
    } catch (error) {
      if (watch.cancelled.aborted)
        return { created: 0, updated: 0, left: [], problems: [], ...sender?.result(), cancelled: true };
      const step = watch.current();
      if (!step || !(error instanceof Problem)) throw error;
      throw new Problem(
        `${step} failed. ${error.message}`,
        `${error.fix ?? ''} The next sync goes on from there.`.trim(),
      );
    }
  }

  /** Whether an issue in doubt has turned up, or been waited for long enough. It costs less than a survey. */
  async #settled({ journal, connection }: Target, tracker: Tracker): Promise<boolean> {
    const patience = Math.min(PATIENCE_MS, SETTLES_MS[connection.kind]);
    for (const { doubtSince, marker } of journal.entries.values())
      if (doubtSince && Date.now() - doubtSince < patience && !(await tracker.findByMarker(marker)))
        return false;
    return true;
  }

  #progress(planId: string): SyncProgress | null {
    const { database, folders } = this.#parts;
    const row = database.get<{ owner: string; progress: string }>(
      'SELECT * FROM plan_syncs WHERE plan_id = ?',
      planId,
    );
    return row && !ownerIsGone(folders.data, row.owner) ? (JSON.parse(row.progress) as SyncProgress) : null;
  }

  async #target(planId: string, { reread = false } = {}): Promise<Target & Source> {
    const plan = await this.#parts.plans.get(planId);
    if (reread && !this.#connections.added(plan.projectId))
      await this.#connections.readOrigin(plan.projectId);
    const source = await this.#connections.active(plan.projectId);
    return {
      ...source,
      plan,
      journal: new Journal(this.#parts.database, plan.id, homeOf(source.connection)),
    };
  }

  async #open({ connection, store }: Source, access?: Pick<Access, 'signal' | 'onWait'>): Promise<Tracker> {
    return connection.kind === 'local'
      ? openLocal(store)
      : openRemote(connection, await this.#parts.environment(), access);
  }
}

import type { EpicTarget, TaskOrder } from '../../../shared/epic.ts';
import { cycleText, findCycle } from '../../../shared/graph.ts';
import { Problem } from '../../../shared/problem.ts';
import { isLive, type Run, type RunRequest } from '../../../shared/run.ts';
import { checkPersona } from '../../runs/start/draft.ts';
import type { Audience, RunParts } from '../../runs/parts.ts';
import type { Runs } from '../../runs/runs.ts';
import type { Plans } from '../plans.ts';
import type { PlanSync } from '../sync/plan-sync.ts';
import { Board } from './board.ts';
import { WHOLE_EPIC } from './briefing.ts';
import { isSettled } from './schedule.ts';
import { type EpicSource, fromPlan, fromTracker } from './source.ts';

type Parts = RunParts & { plans: Plans; planSync: PlanSync };

export interface EpicOptions extends Pick<
  RunRequest,
  'projectId' | 'permissions' | 'allow' | 'trust' | 'base' | 'agent' | 'model'
> {
  /** By default, the user's limit on runs. */
  jobs?: number;
  approveMerges?: boolean;
  /** Directives from the tasks' issues that the user has seen and accepted, by task. */
  directives?: Record<string, string>;
}

function checkApprover(approveMerges: boolean, { attended }: Audience): void {
  if (approveMerges && !attended)
    throw new Problem(
      'Each merge is to be approved, but nobody is there to ask.',
      'Use a terminal or the app, or pass --no-approve-merges.',
    );
}

/**
 * Run Epic. An epic is itself a run: its branch is the one that tasks merge into and its transcript
 * tells of the merges. So it is stopped, resumed, reviewed and delivered as any run is.
 */
export class Epics {
  readonly #parts: Parts;
  readonly #runs: Runs;

  constructor(parts: Parts, runs: Runs) {
    this.#parts = parts;
    this.#runs = runs;
  }

  /** An epic and its tasks as they stand now. */
  async read(projectId: number, target: EpicTarget): Promise<EpicSource> {
    const { plans, planSync, issues } = this.#parts;
    if ('key' in target) return fromTracker(issues, projectId, target.key);
    return fromPlan(await plans.get(target.planId), await planSync.keys(target.planId));
  }

  /** The newest run of a plan or of a tracker's epic. */
  async latest(projectId: number, target: EpicTarget): Promise<Run | null> {
    const issue =
      'key' in target ? await this.#parts.issues.get(projectId, target.key).catch(() => null) : null;
    const runs = await this.#runs.list(projectId, issue?.id);
    return (
      runs.find((run) => run.epic && ('key' in target ? issue : run.epic.planId === target.planId)) ?? null
    );
  }

  /** The newest run, if it ended with work left to do. One that failed before any task began has none to keep. */
  async unfinished(projectId: number, target: EpicTarget): Promise<Run | null> {
    const run = await this.latest(projectId, target);
    if (!run || isLive(run.status) || run.status === 'succeeded') return null;
    return run.status === 'failed' && run.epic!.tasks.every(({ runId }) => !runId) ? null : run;
  }

  async start(
    found: EpicSource,
    { jobs, approveMerges = false, directives = {}, ...options }: EpicOptions,
    audience: Audience,
  ): Promise<Run> {
    const accepted = new Map(Object.entries(directives));
    const source = {
      ...found,
      tasks: found.tasks.map((task) => ({ ...task, directives: accepted.get(task.id) ?? task.directives })),
    };
    checkApprover(approveMerges, audience);
    // By its plan, since a sync gives the epic another issue than the one that its run began under.
    const last = await this.latest(options.projectId, source.planId ? { planId: source.planId } : source);
    if (last && isLive(last.status))
      throw new Problem(
        `This epic is already being run, as ${last.id}.`,
        `Wait for it, or stop it with: rolecall runs stop ${last.id}`,
      );
    const untitled = source.tasks.findIndex(({ title }) => !title.trim());
    if (untitled >= 0) throw new Problem(`Task ${untitled + 1} has no title.`, 'Give it one, or delete it.');
    const open = source.tasks.filter(({ done }) => !done);
    const cycle = findCycle(open);
    if (cycle)
      throw new Problem(`The tasks form a cycle: ${cycleText(cycle)}`, 'Remove one of those dependencies.');
    if (open.length === 0) throw new Problem('This epic has no open tasks.', 'Add a task first.');
    // The tasks of a tracker epic are routed, and a persona that failed to load might have matched.
    if (!source.planId) await this.#parts.personas.assertAllLoaded(options.projectId, options.trust);
    for (const slug of new Set(open.map(({ persona }) => persona))) await this.#checkPersona(slug, options);

    const tasks = source.tasks.map(({ id, title, dependsOn, persona, key, planned, done }) => ({
      ...{ id, title, dependsOn, persona, runId: null, failure: null },
      key: planned?.issueId ? null : key,
      state: done ? ('skipped' as const) : ('waiting' as const),
    }));
    const slots = jobs ?? (await this.#parts.settings.user()).maxRuns;
    const state = {
      planId: source.planId,
      tasks,
      jobs: slots,
      paused: false,
      approveMerges,
      tip: null,
      costs: {},
    };
    const request = {
      ...options,
      key: source.key,
      planned: source.planned,
      persona: open[0]!.persona,
      briefing: WHOLE_EPIC,
    };
    return this.#runs.start(request, audience, { epic: { source, state } });
  }

  /** Goes on with an ended epic. The options that are given replace those that it had, for its unmerged tasks too. */
  async resume(
    runId: string,
    { jobs, approveMerges, permissions, base, allow, trust }: EpicOptions,
    audience: Audience,
  ): Promise<Run> {
    const { store, database } = this.#parts;
    const board = new Board(this.#parts, runId);
    const run = await this.#runs.get(runId);
    if (base && base !== run.base.name)
      throw new Problem(
        `Run ${runId} began on ${run.base.name}, not on ${base}.`,
        `Change its base with “rolecall runs update ${runId} --base ${base}”, or start over with --fresh.`,
      );
    checkApprover(approveMerges ?? board.epic.approveMerges, audience);
    const open = board.epic.tasks.filter((task) => !isSettled(task));
    for (const slug of new Set(open.map(({ persona }) => persona)))
      await this.#checkPersona(slug, {
        projectId: run.projectId,
        permissions: permissions ?? run.permissions,
        trust: trust ?? store.launch(runId).request.trust,
      });
    database.transaction(() => {
      board.change((epic) => ({
        jobs: jobs ?? epic.jobs,
        approveMerges: approveMerges ?? epic.approveMerges,
        paused: false,
      }));
      if (!permissions) return;
      for (const id of [runId, ...open.flatMap((task) => task.runId ?? [])]) {
        store.update(id, { permissions });
        store.updateLaunch(id, { request: { ...store.launch(id).request, permissions } });
      }
    });
    return this.#runs.resume(runId, { allow, trust }, audience);
  }

  /** While an epic is paused no task starts; those under way finish and merge. */
  async pause(runId: string, paused: boolean): Promise<void> {
    if (!isLive((await this.#runs.get(runId)).status))
      throw new Problem(`Run ${runId} has ended, so there is nothing to pause.`);
    new Board(this.#parts, runId).change(() => ({ paused }));
  }

  /** Retries a task from scratch or skips it, and goes on with the epic if it had ended. */
  async steer(runId: string, taskId: string, order: TaskOrder, audience: Audience): Promise<Run> {
    const { database, store, transcripts } = this.#parts;
    const board = new Board(this.#parts, runId);
    const run = await this.#runs.get(runId);
    const persona =
      order.type === 'retry' && order.persona
        ? await this.#checkPersona(order.persona, {
            ...store.launch(runId).request,
            permissions: run.permissions,
          })
        : undefined;
    database.transaction(() => {
      const task = board.task(taskId);
      const busy = isLive(store.get(runId).status) && !['waiting', 'failed', 'skipped'].includes(task.state);
      if (busy || task.state === 'merged' || (task.runId && isLive(store.get(task.runId).status)))
        throw new Problem(
          `“${task.title}” is ${task.state === 'merged' ? 'merged' : 'under way'}.`,
          busy ? 'Stop its run first.' : undefined,
        );
      // After a crash, that state is what tells the next start to undo a merge that was never checked.
      if (task.state === 'merging')
        throw new Problem(`“${task.title}” was being merged.`, 'Resume the epic first.');
      board.countCosts();
      const verb =
        order.type === 'retry' && task.state === 'waiting' && !task.runId
          ? 'change the persona of'
          : order.type;
      if (order.type === 'skip') board.changeTask(taskId, { state: 'skipped', failure: null });
      else
        board.changeTask(taskId, {
          state: 'waiting',
          failure: null,
          runId: null,
          persona: persona ?? task.persona,
        });
      transcripts.write(runId, { type: 'note', text: `You chose to ${verb} “${task.title}”.` });
    });
    return this.#runs.carryOn(runId, audience);
  }

  async #checkPersona(
    slug: string,
    { projectId, permissions = 'ask', trust }: Pick<RunRequest, 'projectId' | 'permissions' | 'trust'>,
  ): Promise<string> {
    const persona = await this.#parts.personas.get(slug, projectId, trust);
    await checkPersona(persona, permissions, await this.#parts.environment());
    return persona.slug;
  }
}

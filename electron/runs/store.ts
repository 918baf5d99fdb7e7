import { isDeepStrictEqual } from 'node:util';
import type { LaunchConfig } from '../../shared/agent.ts';
import { keyLabel } from '../../shared/issue.ts';
import type { Access } from '../../shared/persona.ts';
import { Problem } from '../../shared/problem.ts';
import {
  type AgentStart,
  isLive,
  NEXT_STATUS,
  type Prompt,
  type Run,
  type RunRequest,
  type RunStatus,
  WORKING,
  type Standing,
  standingOf,
} from '../../shared/run.ts';
import type { Context } from '../context.ts';
import type { EpicSource } from '../planner/epic/source.ts';
import { Holds } from './holds.ts';

/** What it takes to start or resume a run's agent, besides what the Run itself says. */
export interface Launch {
  request: RunRequest;
  /** The config that codes, as it was when it last started. */
  config: LaunchConfig;
  prompt: Prompt;
  /** How far the persona that the prompt was built for narrows the agent. */
  access: Access;
  /** Whether the prompt is to be built again before the next turn. */
  outdated: boolean;
  /** What each stage before the code has reported, by its name. */
  reports: Record<string, string>;
  /** What the agent that codes has reported, each time that it finished. */
  coderReports?: string[];
  /** Whether a conversation had begun that the present one does not have. */
  handedOver: boolean;
  starts: AgentStart[];
  /** Marks the run's processes. */
  marker: string;
  /** How far its worktree has been made. It is `ready` once any set-up command has run there. */
  worktree: 'none' | 'checked-out' | 'ready';
  /** The agent's id for the conversation, once it has acted. */
  conversation: string | null;
  /** What was spent outside its present conversation: in ones that the agent has lost, on other stages, or on an epic's tasks. */
  earlierCostUsd: number;
  /** Whether other agents' work has come into its branch. */
  inherited: boolean;
  /** The tips of the base on its remote when the run started and at each update. They outlast git's reflog. */
  remoteBaseTips?: string[];
  /** Whether git was merging into its worktree, under a hold. */
  merging?: boolean;
  /** Whether its worktree has taken in a merge since the set-up command ran, and so may lack dependencies. */
  mergedSinceSetUp?: boolean;
  /** How far the agent's latest work has got since it was finished: to the checks, or through them and the later stages. */
  reached?: 'checks' | 'end';
  /** For a run that leads an epic, its tasks in full. */
  epic?: EpicSource;
}

/** Whether the run's branch may hold code that an agent wrote, which must then not run unasked. */
export const holdsAgentsCode = ({ conversation, inherited }: Launch): boolean =>
  conversation !== null || inherited;

/** The runs in the database, which every Rolecall process shares. */
export class RunStore {
  readonly holds: Holds;
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
    this.holds = new Holds(context);
  }

  /** Records a new run, unless its issue already has a live one. */
  add(run: Run, launch: Launch, owner: string): void {
    const { database, changes } = this.#context;
    database.transaction(() => {
      this.#refuseRival(run);
      const sql =
        'INSERT INTO runs (id, project_id, issue_id, status, owner, run, launch) VALUES (?, ?, ?, ?, ?, ?, ?)';
      database.run(
        sql,
        run.id,
        run.projectId,
        run.issue.id,
        run.status,
        owner,
        JSON.stringify(run),
        JSON.stringify(launch),
      );
    });
    changes.announce('runs');
  }

  /** Puts an ended run back in the queue, unless its issue has a live one. */
  requeue(id: string, owner: string): Run {
    return this.#context.database.transaction(() => {
      this.#refuseRival(this.get(id));
      this.holds.refuseIfHeld(id);
      this.#context.database.run('UPDATE runs SET owner = ? WHERE id = ?', owner, id);
      return this.update(id, { status: 'queued', outcome: null });
    });
  }

  get(id: string): Run {
    return this.#column<Run>(id, 'run');
  }

  launch(id: string): Launch {
    return this.#column<Launch>(id, 'launch');
  }

  /** Newest first. */
  list(projectId: number, issueId?: string): Run[] {
    const { database } = this.#context;
    const rows = issueId
      ? database.all<{ run: string }>(
          'SELECT run FROM runs WHERE project_id = ? AND issue_id = ? ORDER BY number DESC',
          projectId,
          issueId,
        )
      : database.all<{ run: string }>(
          'SELECT run FROM runs WHERE project_id = ? ORDER BY number DESC',
          projectId,
        );
    return rows.map(({ run }) => database.parse<Run>(run));
  }

  /** The status of each issue's latest run. */
  statuses(projectId: number): Record<string, Standing> {
    const sql = `SELECT issue_id, status, run ->> '$.delivery.complete' AS complete,
      run ->> '$.question' AS question, run ->> '$.worktree' AS worktree FROM runs
      WHERE number IN (SELECT max(number) FROM runs WHERE project_id = ? GROUP BY issue_id)`;
    const rows = this.#context.database.all<{
      issue_id: string;
      status: RunStatus;
      complete: number | null;
      question: string | null;
      worktree: string | null;
    }>(sql, projectId);
    return Object.fromEntries(
      rows.map(({ issue_id, status, complete, question, worktree }) => [
        issue_id,
        standingOf({ status, delivery: { complete: complete === 1 }, question, worktree }),
      ]),
    );
  }

  has(id: string): boolean {
    return this.#context.database.get('SELECT 1 FROM runs WHERE id = ?', id) !== undefined;
  }

  /** The live runs of every project and process, oldest first. */
  live(): { run: Run; owner: string }[] {
    const sql =
      'SELECT run, owner FROM runs INDEXED BY one_live_run_per_issue WHERE owner IS NOT NULL ORDER BY number';
    return this.#context.database
      .all<{ run: string; owner: string }>(sql)
      .map((row) => ({ run: this.#context.database.parse<Run>(row.run), owner: row.owner }));
  }

  /** Changes a run. A new status must be one that the old can turn into, and it starts or stops the run's clock. */
  update(id: string, change: Partial<Run>): Run {
    const { database, changes } = this.#context;
    changes.announce('runs');
    return database.transaction(() => {
      const before = this.get(id);
      const run = { ...before, ...change };
      if (run.status !== before.status) {
        if (!NEXT_STATUS[before.status].includes(run.status))
          throw new Error(`A run cannot go from ${before.status} to ${run.status}.`);
        run.statusAt = Date.now();
        run.workedMs += run.workingSince ? run.statusAt - run.workingSince : 0;
        run.workingSince = WORKING.includes(run.status) ? run.statusAt : null;
      }
      database.run(
        'UPDATE runs SET run = ?, status = ?, owner = iif(?, owner, NULL) WHERE id = ?',
        JSON.stringify(run),
        run.status,
        Number(isLive(run.status)),
        id,
      );
      return run;
    });
  }

  updateLaunch(id: string, change: Partial<Launch>): void {
    const { database } = this.#context;
    database.transaction(() =>
      database.run(
        'UPDATE runs SET launch = ? WHERE id = ?',
        JSON.stringify({ ...this.launch(id), ...change }),
        id,
      ),
    );
  }

  /** Notes that an agent is started, unless it is the same one with the same prompt again. */
  recordLaunch(id: string, start: AgentStart): void {
    const { starts } = this.launch(id);
    if (!starts.some((other) => isDeepStrictEqual(other, start)))
      this.updateLaunch(id, { starts: [...starts, start] });
  }

  /** Counts what was spent on the run outside its coder's conversation. */
  addCost(id: string, costUsd: number): void {
    this.#context.database.transaction(() => {
      this.update(id, { costUsd: (this.get(id).costUsd ?? 0) + costUsd });
      this.updateLaunch(id, { earlierCostUsd: this.launch(id).earlierCostUsd + costUsd });
    });
  }

  /** Passes a run from one owner to another. Of several processes that try at once, one succeeds. */
  takeOver(id: string, from: string, to: string): boolean {
    return (
      this.#context.database.run('UPDATE runs SET owner = ? WHERE id = ? AND owner = ?', to, id, from) === 1
    );
  }

  #refuseRival({ projectId, issue }: Run): void {
    const rival = this.live().find(({ run }) => run.projectId === projectId && run.issue.id === issue.id);
    if (rival)
      throw new Problem(
        `An agent is already working on ${keyLabel(issue.key)} (run ${rival.run.id}).`,
        'Wait for that run, or stop it first.',
      );
  }

  #column<Value>(id: string, name: 'run' | 'launch'): Value {
    const row = this.#context.database.get<{ json: string }>(
      `SELECT ${name} AS json FROM runs WHERE id = ?`,
      id,
    );
    if (!row) throw new Problem(`There is no run ${id}.`, '“rolecall runs list” shows the runs.');
    return this.#context.database.parse<Value>(row.json);
  }
}

import type { SlashCommand } from '../../shared/agent.ts';
import { type Epic, resumed } from '../../shared/epic.ts';
import { Problem } from '../../shared/problem.ts';
import {
  type AgentStart,
  isLive,
  type Prompt,
  type Run,
  type RunRequest,
  type Standing,
} from '../../shared/run.ts';
import type { Answer } from '../../shared/transcript.ts';
import { listBranches } from '../git/branches.ts';
import type { EpicSource } from '../planner/epic/source.ts';
import { processesOf } from '../processes/sweep.ts';
import { listBaseNames, usualBase } from './workplace/base.ts';
import { isSlashCommand, listSlashCommands } from './conversation/slash-commands.ts';
import { Crew } from './crew.ts';
import { listPackageDirectories } from './start/directory.ts';
import { checkPersona, draftRun, type Preview, preview } from './start/draft.ts';
import { expectedServers } from './start/expected-servers.ts';
import type { Order } from './orders.ts';
import type { Audience, RunParts } from './parts.ts';
import { roleChanged } from './start/prompt.ts';

const OWNER_CHECK_MS = 1_000;
const PERSONA_COMMAND = /^\/persona(?:\s+(\S+)\s*(.*))?$/is;

/** What the user says to a run. */
export interface Steering extends Pick<RunRequest, 'images' | 'allow' | 'trust'> {
  /** It may start with `/persona SLUG`, or with one of the agent's slash commands. */
  text?: string;
}

/** How a new run belongs to an epic. */
interface Belonging {
  /** The epic that it leads. */
  epic?: { source: EpicSource; state: Epic };
  /** Writes what must be recorded with the run or not at all. */
  alongside?: (run: Run) => void;
}

/** Starts, steers and reports on runs, whichever Rolecall process carries them out. */
export class Runs {
  readonly #parts: RunParts;
  readonly #crew: Crew;

  constructor(parts: RunParts) {
    this.#parts = parts;
    this.#crew = new Crew(parts);
    // A failure here is met again by the first call that needs runs.
    this.#crew.recover().catch(() => {});
  }

  /** How many live runs would be interrupted if this process closed. */
  get ownCount(): number {
    return this.#crew.size;
  }

  preview(request: RunRequest): Promise<Preview> {
    return preview(this.#parts, request);
  }

  /** Warnings about the MCP servers that the request's persona expects. */
  async expectedServers(request: RunRequest): Promise<string[]> {
    return expectedServers(this.#parts, request);
  }

  /** The branches that a run can start from, and the one that it will unless told otherwise. */
  async bases(projectId: number): Promise<{ names: string[]; usual: string | null }> {
    const branches = await listBranches(await this.#parts.projects.checkout(projectId));
    const usual = (await this.#parts.settings.project(projectId)).baseBranch || usualBase(branches);
    return {
      usual,
      names: [...new Set([...(usual ? [usual] : []), ...listBaseNames(branches)])],
    };
  }

  /** The packages of a monorepo, in which a run can start. */
  async listDirectories(projectId: number): Promise<string[]> {
    return listPackageDirectories(await this.#parts.projects.checkout(projectId));
  }

  async listSlashCommands(id: string): Promise<SlashCommand[]> {
    return listSlashCommands(this.#parts, (await this.get(id)).id);
  }

  /** Removes the agent's closing question, so that the run is no longer listed as needing an answer. */
  async dismissQuestion(id: string): Promise<void> {
    this.#parts.store.update(id, { question: undefined });
  }

  /** Resolves once the run is in the queue; its work goes on in the background. */
  async start(request: RunRequest, audience: Audience, { epic, alongside }: Belonging = {}): Promise<Run> {
    const { run, launch, warnings, branches } = await draftRun(this.#parts, request);
    [run.epic, launch.epic] = [epic?.state ?? null, epic?.source];
    await this.#crew.recover();
    this.#parts.database.transaction(() => {
      this.#parts.store.add(run, launch, this.#crew.ownerId);
      alongside?.(run);
    });
    for (const text of warnings) this.#note(run.id, text, audience);
    this.#crew.carry(run, audience, branches);
    return run;
  }

  /** Starts the issue again in a new worktree. The earlier run stays as it is. */
  async retry(id: string, audience: Audience): Promise<Run> {
    const { persona, epic, partOf } = await this.get(id);
    if (epic)
      throw new Problem(
        'An epic is not retried as a whole.',
        'Retry one of its tasks, or use Run Epic again.',
      );
    if (partOf)
      throw new Problem('This run is a task of an epic.', `Retry the task from the epic’s run, ${partOf}.`);
    const { request } = this.#parts.store.launch(id);
    const run = await this.start({ ...request, persona }, audience);
    const granted = [
      ...(request.trust ? ['trusts the repository'] : []),
      ...(request.allow?.length ? [`allows ${request.allow.join(', ')} without asking`] : []),
    ];
    if (granted.length > 0)
      this.#note(run.id, `Like run ${id}, this run ${granted.join(' and ')}.`, audience);
    return run;
  }

  /** Passes a message to a live run, or goes on with an ended one in the same conversation. */
  async resume(
    id: string,
    { text = '', images = [], allow = [], trust }: Steering,
    audience: Audience,
  ): Promise<Run> {
    const { store, orders, transcripts } = this.#parts;
    const command = PERSONA_COMMAND.exec(text.trim());
    if (command && !command[1])
      throw new Problem('/persona needs a persona’s slug.', 'For example: /persona backend-dev');
    if (command) await this.switchPersona(id, command[1]!);
    const said = (command?.[2] ?? text).trim() || (images.length > 0 ? 'See the attached image.' : '');
    if (command && !said) return this.get(id);

    const { epic } = await this.get(id);
    return this.carryOn(id, audience, () => {
      const { request } = store.launch(id);
      const allowed = [...new Set([...(request.allow ?? []), ...allow])];
      store.updateLaunch(id, { request: { ...request, allow: allowed, trust: trust ?? request.trust } });
      if (said) transcripts.write(id, { type: 'user', text: said, images });
      if (said)
        orders.give(id, { type: 'message', text: said, images, isSlashCommand: isSlashCommand(said) });
      else if (epic) store.update(id, { epic: resumed(store.get(id).epic!) });
    });
  }

  /** Wakes a live run, or puts an ended one back in the queue. If that is refused, what `first` wrote is undone. */
  async carryOn(id: string, audience: Audience, first?: () => void): Promise<Run> {
    const { store, orders, database } = this.#parts;
    const requeued = database.transaction(() => {
      first?.();
      return isLive(store.get(id).status)
        ? orders.give(id, { type: 'wake' })
        : store.requeue(id, this.#crew.ownerId);
    });
    if (requeued) this.#crew.carry(requeued, audience);
    return store.get(id);
  }

  /** Gives the conversation another persona. A working agent is restarted under it, with its history. */
  async switchPersona(id: string, slug: string): Promise<void> {
    const { store, orders, transcripts, database, personas, environment } = this.#parts;
    const run = await this.get(id);
    const persona = await personas.get(slug, run.projectId, store.launch(id).request.trust);
    if (run.persona === persona.slug) return;
    await checkPersona(persona, run.permissions, await environment());
    const applied = await this.#parts.applying.applied(persona);
    database.transaction(() => {
      const { request, conversation, access, outdated } = store.launch(id);
      store.updateLaunch(id, {
        outdated: true,
        request: { ...request, persona: persona.slug, directives: undefined },
      });
      store.update(id, { persona: persona.slug, executionMode: persona.executionMode });
      transcripts.write(id, { type: 'note', text: `The persona is now ${persona.role}.` });
      if (conversation)
        orders.give(id, {
          type: 'message',
          text: roleChanged(applied, outdated || access !== applied.access),
          images: [],
        });
    });
  }

  /** Resolves with the run once it has ended. */
  async ended(id: string): Promise<Run> {
    await this.#crew.finished(id);
    while (isLive((await this.get(id)).status)) await this.#parts.changes.next(['runs'], OWNER_CHECK_MS);
    return this.get(id);
  }

  async stop(id: string): Promise<Run> {
    await this.#orderIfLive(id, { type: 'stop' });
    return this.ended(id);
  }

  /** Answers the request at `seq` in the run's transcript. */
  async answer(id: string, seq: number, answer: Answer): Promise<void> {
    await this.#orderIfLive(id, { type: 'answer', seq, answer });
  }

  async get(id: string): Promise<Run> {
    await this.#crew.recover();
    return this.#parts.store.get(id);
  }

  async list(projectId: number, issueId?: string): Promise<Run[]> {
    await this.#crew.recover();
    return this.#parts.store.list(projectId, issueId);
  }

  /** The id of the run that `name` stands for: itself, or the latest run of the issue with that key. */
  async named(name: string, projectId: () => Promise<number | undefined>): Promise<string> {
    const { store } = this.#parts;
    const project = store.has(name) ? undefined : await projectId();
    const key = name.replace(/^#/, '').toUpperCase();
    return (project && store.list(project).find(({ issue }) => issue.key.toUpperCase() === key)?.id) || name;
  }

  /** The live runs of every project. */
  async live(): Promise<Run[]> {
    return this.#parts.store.live().map(({ run }) => run);
  }

  async statuses(projectId: number): Promise<Record<string, Standing>> {
    return this.#parts.store.statuses(projectId);
  }

  /** Whether a process belongs to a live run. */
  async holds(pid: number): Promise<boolean> {
    const { store } = this.#parts;
    for (const { run } of store.live())
      if ((await processesOf(store.launch(run.id).marker)).has(pid)) return true;
    return false;
  }

  /** What the run's agent was told. */
  async prompt(id: string): Promise<Prompt> {
    return this.#parts.store.launch(id).prompt;
  }

  /** Every agent that was started for the run, with its config's version and its prompt. */
  async starts(id: string): Promise<AgentStart[]> {
    return this.#parts.store.launch(id).starts;
  }

  close(): Promise<void> {
    return this.#crew.close();
  }

  #note(id: string, text: string, { onEntry }: Audience): void {
    const seq = this.#parts.transcripts.write(id, { type: 'note', text });
    onEntry?.({ type: 'note', text, seq }, id);
  }

  async #orderIfLive(id: string, order: Order): Promise<void> {
    const { store, orders, database } = this.#parts;
    await this.#crew.recover();
    // In one step, or a stop that just missed the run's end would cut short its next resume.
    database.transaction(() => isLive(store.get(id).status) && orders.give(id, order));
  }
}

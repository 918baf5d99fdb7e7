import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { agentLabel } from '../../shared/agent.ts';
import type { Persona } from '../../shared/persona.ts';
import { Problem, type ProblemReport, report } from '../../shared/problem.ts';
import { guardShellStartup } from '../processes/shell-startup.ts';
import { ownEnvironment } from '../runs/workplace/environment.ts';
import type { RunParts } from '../runs/parts.ts';
import { secretVariables } from '../runs/workplace/workplace.ts';
import { isInside } from '../storage/is-inside.ts';
import type { Agent, AgentLaunch, Needs } from './agent.ts';
import type { Candidate } from './agents.ts';
import { resolveCredentials } from './credentials.ts';

/** A config that is ready to start, with the persona that it would work under. */
export interface Ready<Role = Persona | null> extends Candidate {
  agent: Agent;
  persona: Role;
  /** The config's own variables, with its credentials. */
  variables: NodeJS.ProcessEnv;
  /** What this agent cannot do of what is needed, though it can start. */
  caveats: string[];
}

export interface Casting<Role> {
  personaFor: (candidate: Candidate) => Promise<Role>;
  needsOf: (persona: Role) => Needs;
  /** Told when one config takes over from others. */
  onTakeover: (text: string, next: Candidate) => void;
}

/** The configs that may do one piece of work. Each in turn takes over when the one before cannot go on. */
export class Lineup<Role extends Persona | null> {
  readonly #parts: RunParts;
  readonly #casting: Casting<Role>;
  readonly #waiting: Candidate[];

  constructor(parts: RunParts, candidates: Candidate[], casting: Casting<Role>) {
    this.#parts = parts;
    this.#waiting = [...candidates];
    this.#casting = casting;
  }

  get hasMore(): boolean {
    return this.#waiting.length > 0;
  }

  /** The first config that can start, or a Problem that says why none can. */
  async first(): Promise<Ready<Role>> {
    const passed: [Candidate, ProblemReport][] = [];
    const ready = await this.#next(passed);
    if (ready) return ready;
    // With no configuration, all that is wrong is that no agent is installed; the first one's fix will do.
    const told = passed.length === 1 || passed[0]![0].automatic ? passed.slice(0, 1) : passed;
    if (told.length === 1) throw Problem.from(told[0]![1]);
    throw new Problem(`No config can start. ${reasons(told)}`, told[0]![1].fix, 'agent');
  }

  /** The config that takes over from one that turned out to be unavailable, if there is one. */
  after(failed: Candidate, why: ProblemReport): Promise<Ready<Role> | null> {
    return this.#next([[{ ...failed, automatic: false }, why]]);
  }

  async #next(passed: [Candidate, ProblemReport][]): Promise<Ready<Role> | null> {
    for (let candidate = this.#waiting.shift(); candidate; candidate = this.#waiting.shift()) {
      const ready = await this.#prepare(candidate).catch(
        (error: unknown) => void passed.push([candidate, report(error)]),
      );
      if (!ready) continue;
      const told = passed.filter(([{ automatic }]) => !automatic);
      if (told.length > 0)
        this.#casting.onTakeover(`${reasons(told)} ${agentLabel(ready.used)} takes over.`, ready);
      return ready;
    }
    return null;
  }

  async #prepare(candidate: Candidate): Promise<Ready<Role>> {
    const { config } = candidate;
    const persona = await this.#casting.personaFor(candidate);
    const lacking = (persona?.requires ?? []).filter(
      (needed) => !config.capabilities.includes(needed.toLowerCase()),
    );
    if (lacking.length > 0)
      throw new Problem(
        `${persona?.role} requires ${lacking.join(', ')}, which this config lacks.`,
        'Choose an agent whose config has that capability.',
        'agent',
      );
    const secrets = await secretVariables(this.#parts);
    const users = ownEnvironment(await this.#parts.environment(), secrets);
    const variables = ownEnvironment(
      { ...config.env, ...(await resolveCredentials(config.credentialRefs, users)) },
      secrets,
    );
    const agent = await this.#parts.agents.open(config);
    await agent.checkInstalled({ ...users, ...variables });
    return {
      ...candidate,
      agent,
      persona,
      variables,
      caveats: agent.checkNeeds({
        ...this.#casting.needsOf(persona),
        inFolder: path.relative('.', config.folder) !== '',
      }),
    };
  }
}

function reasons(passed: [Candidate, ProblemReport][]): string {
  return passed.map(([{ used }, { message }]) => `${agentLabel(used)}: ${message}`).join(' ');
}

/** The parts of a launch that come from the config. */
export async function configured(
  parts: RunParts,
  { config, used, variables }: Ready,
  place: { path: string; env: NodeJS.ProcessEnv },
): Promise<Pick<AgentLaunch, 'worktree' | 'cwd' | 'env' | 'model' | 'secretVariables' | 'protectedPaths'>> {
  const cwd = path.join(place.path, config.folder);
  const [top, real] = await Promise.all([realpath(place.path), realpath(cwd).catch(() => null)]);
  if (!real || !isInside(top, real))
    throw new Problem(
      `${config.folder} is not a folder inside the worktree.`,
      `Correct the working folder of ${used.name} in Settings.`,
      'folder',
    );
  const database = ['', '-wal', '-shm'].map((suffix) =>
    path.join(parts.folders.data, `rolecall.db${suffix}`),
  );
  const secretNames = await secretVariables(parts);
  // What marks and confines the run is not the config's to change.
  const reservedNames = Object.keys(place.env).filter((name) =>
    /^(ROLECALL_|GIT_CONFIG_|AGENT_MODE$)/.test(name),
  );
  const env = { ...place.env, ...ownEnvironment(variables, reservedNames) };
  return {
    worktree: place.path,
    cwd,
    env: guardShellStartup(env, parts.folders.data, secretNames),
    model: used.model,
    secretVariables: secretNames,
    protectedPaths: [parts.folders.config, ...database],
  };
}

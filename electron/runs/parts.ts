import path from 'node:path';
import type { LiveStatus } from '../../shared/run.ts';
import type { ProjectSettings, UserSettings } from '../../shared/settings.ts';
import type { Stage } from '../../shared/stage.ts';
import type { PlacedEntry } from '../../shared/transcript.ts';
import type { Agents } from '../agents/agents.ts';
import type { Context } from '../context.ts';
import type { Branches } from '../git/branches.ts';
import type { Issues } from '../issues/issues.ts';
import type { Applying } from '../personas/applying/applying.ts';
import type { Souls } from '../personas/applying/souls.ts';
import type { Facts } from '../personas/facts/facts.ts';
import type { Personas } from '../personas/personas.ts';
import type { Projects } from '../projects/projects.ts';
import type { Settings } from '../settings/settings.ts';
import type { Pipelines } from '../stages/pipelines.ts';
import type { Findings } from '../stages/stages.ts';
import type { Attachments } from './start/attachments.ts';
import type { Orders } from './orders.ts';
import type { Ending } from './outcome.ts';
import type { Recorder } from './conversation/recorder.ts';
import type { Requests } from './conversation/requests.ts';
import type { PermissionRules } from './conversation/rules.ts';
import type { RunStore } from './store.ts';
import type { Transcripts } from './conversation/transcripts.ts';
import type { Workplace } from './workplace/workplace.ts';

/** The services that runs draw on. */
export interface RunParts extends Context {
  projects: Projects;
  personas: Personas;
  applying: Applying;
  souls: Souls;
  facts: Facts;
  issues: Issues;
  settings: Settings;
  rules: PermissionRules;
  transcripts: Transcripts;
  attachments: Attachments;
  store: RunStore;
  orders: Orders;
  agents: Agents;
  pipelines: Pipelines;
  /** Does a stage that comes after the code. */
  findingsStage: (job: Job, stage: Stage) => Promise<Findings>;
  /** Does the work of a run that leads an epic. */
  leadEpic: (lead: Lead) => Promise<Ending>;
}

/** Who is following a run from the process that carries it out. */
export interface Audience {
  /** Whether someone is there to answer the agent's requests. */
  attended: boolean;
  /** Under an epic it hears of its tasks' runs too. */
  onEntry?: (entry: PlacedEntry, runId: string) => void;
}

/** The project's settings, as far as they take effect in a run. */
export type Steps = Pick<ProjectSettings, 'copy' | 'setup' | 'checks'>;

/** What leading an epic takes, once its worktree is ready. */
export interface Lead {
  job: Job;
  audience: Audience;
  workplace: Workplace;
  steps: Steps;
  enter: (status: LiveStatus) => void;
}

/** What each step of one live run works with. */
export interface Job extends RunParts {
  runId: string;
  recorder: Recorder;
  requests: Requests;
  /** Whether someone is there to answer. */
  attended: boolean;
  /** Aborted when the run is cut short. */
  signal: AbortSignal;
  /** As listed a moment ago, by a start that has not had to wait since. */
  branches?: Branches;
}

export type Limits = Pick<
  UserSettings,
  'maxCostUsd' | 'maxSilentMinutes' | 'maxBackgroundMinutes' | 'checkRetries'
>;

/** The folder for files that are kept with a run. */
export function runFolder({ folders }: Context, runId: string): string {
  return path.join(folders.data, 'runs', runId);
}

/** The folder for files that a run needs only while it is live. */
export function scratchFolder({ folders }: Context, runId: string): string {
  return path.join(folders.data, 'scratch', runId);
}

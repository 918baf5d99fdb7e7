import type { AgentUsed } from './agent.ts';
import { counted } from './counted.ts';
import type { Delivery } from './delivery.ts';
import type { Epic } from './epic.ts';
import type { IssueDraft } from './issue.ts';
import type { ExecutionMode } from './persona.ts';
import type { ProblemReport } from './problem.ts';

export const PERMISSION_MODES = ['ask', 'sandboxed', 'full'] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

export type LiveStatus = 'queued' | 'preparing' | 'running' | 'waiting' | 'paused' | 'checking';
export type EndStatus = 'succeeded' | 'incomplete' | 'failed' | 'stopped' | 'interrupted';
export type RunStatus = LiveStatus | EndStatus;

const CUT_SHORT = ['failed', 'stopped', 'interrupted'] as const;

/** A run's life: what each status can turn into. An ended run goes back in the queue when it is resumed. */
export const NEXT_STATUS: Record<RunStatus, readonly RunStatus[]> = {
  queued: ['preparing', ...CUT_SHORT],
  preparing: ['running', 'waiting', 'paused', 'checking', 'succeeded', 'incomplete', ...CUT_SHORT],
  running: ['waiting', 'paused', 'checking', 'succeeded', 'incomplete', ...CUT_SHORT],
  waiting: ['preparing', 'running', 'paused', 'checking', ...CUT_SHORT],
  paused: ['running', 'waiting', 'succeeded', 'incomplete', ...CUT_SHORT],
  checking: ['running', 'waiting', 'succeeded', 'incomplete', ...CUT_SHORT],
  succeeded: ['queued'],
  incomplete: ['queued'],
  failed: ['queued'],
  stopped: ['queued'],
  interrupted: ['queued'],
};

/** The statuses in which a run's clock goes. */
export const WORKING: readonly RunStatus[] = ['preparing', 'running', 'checking'];

export const STATUS_LABELS: Record<Standing, string> = {
  queued: 'Queued',
  preparing: 'Preparing',
  running: 'Running',
  waiting: 'Needs you',
  paused: 'Paused',
  checking: 'Checking',
  succeeded: 'Ready for review',
  incomplete: 'Incomplete',
  failed: 'Failed',
  stopped: 'Stopped',
  interrupted: 'Interrupted',
  question: 'Needs an answer',
  delivered: 'Delivered',
};

/** Whether a process is working on the run. */
export function isLive(status: RunStatus): status is LiveStatus {
  return NEXT_STATUS[status].includes('interrupted');
}

/** One agent's work on one issue. */
export interface Run {
  id: string;
  projectId: number;
  /** `untracked` marks a task or an epic that exists only in a plan. */
  issue: { id: string; key: string; title: string; untracked?: boolean };
  /** For the run that leads an epic, how its tasks stand. */
  epic: Epic | null;
  /** For a task of an epic, the id of the run that leads it. */
  partOf: string | null;
  /** A persona's slug. */
  persona: string;
  /** The config that codes. */
  agent: AgentUsed;
  /** The read-only stage that is under way, if one is. */
  stage: string | null;
  executionMode: ExecutionMode;
  permissions: PermissionMode;
  status: RunStatus;
  /** Why it ended as it did, and the next step. */
  outcome: ProblemReport | null;
  /** The question with which the agent ended its last turn. */
  question?: string;
  /** The account that pays for the model, if the agent reports it. */
  login?: string;
  /** Its finished work was updated, and the checks have yet to run on the result. A resume with no message runs only them. */
  unchecked?: boolean;
  /** Where the work starts from. `name` is a branch, or the commit again where HEAD was detached. */
  base: { name: string; commit: string };
  /** The directory in which the agent starts, if one was chosen for this run. */
  directory?: string;
  /** Null until it is made, and again if the run left nothing on it. */
  branch: string | null;
  /** Null until it is made, and again once it is cleaned up. */
  worktree: string | null;
  /** Files that were copied into the worktree, which must never be committed. */
  copiedFiles: string[];
  /** The X display that was started for this run, while it is up. */
  privateDisplay: string | null;
  /** Null until its branch is pushed. */
  delivery: Delivery | null;
  /** The X display, already running, that a live run uses in place of a private one. */
  borrowedDisplay: string | null;
  /** When its latest screenshot was kept. */
  screenshotAt: number | null;
  createdAt: number;
  /** When its status last changed. */
  statusAt: number;
  /** Time worked so far, apart from the stretch that began at `workingSince`. */
  workedMs: number;
  workingSince: number | null;
  /** The agent's own running total, where it has given one. */
  costUsd: number | null;
  /** What agents that give no cost have used. */
  tokens: number;
}

/** What the user decides before Start Agent. Whatever is left out has its usual value. */
export interface RunRequest {
  projectId: number;
  key: string;
  persona?: string;
  /** A named agent or a harness. */
  agent?: string;
  model?: string;
  directives?: string;
  notes?: string;
  /** Attachments that go with the notes. */
  images?: string[];
  /** The branch to start from. */
  base?: string;
  /** The directory in which the agent starts, as a POSIX path relative to the repository root. */
  directory?: string;
  permissions?: PermissionMode;
  /** Permission rules for this run, which its resumes and retries keep. */
  allow?: string[];
  /** Trusts the repository for this run, its resumes and its retries. */
  trust?: boolean;
  /** A plan's own text, which stands in for the issue's. With an `issueId`, no tracker has the issue. */
  planned?: IssueDraft & { issueId?: string };
  /** What the agent is told of the epic. */
  briefing?: string;
  /** An exact starting point, in place of `base`. */
  from?: Run['base'];
  /** The epic's run, how many slots it may fill, and whether `from` holds other agents' code. */
  partOf?: { runId: string; slots: number; inherits: boolean };
}

/** All that Rolecall tells the agent. */
export interface Prompt {
  system: string;
  message: string;
  /** The names of attachments. */
  images: string[];
}

/** A run's status in words. Work that has moved on no longer reads as ready for review. */
export function statusLabel(run: Run): string {
  const { status, stage, partOf } = run;
  if (status === 'running' && stage) return `Stage: ${stage}`;
  const displayStatus = standingOf(run);
  return displayStatus === 'succeeded' && partOf ? 'Done' : STATUS_LABELS[displayStatus];
}

/** An agent that was started for a run, and exactly what it was told. */
export interface AgentStart {
  stage: string;
  agent: AgentUsed;
  persona: string;
  prompt: Prompt;
}

export const RUN_GROUPS = [
  'Needs you',
  'Running',
  'Queued',
  'Ready for review',
  'Unfinished',
  'Finished',
] as const;

/** Where a run stands in the list. Work that has been delivered or cleaned up no longer awaits anyone. */
export function groupOf(run: Run): (typeof RUN_GROUPS)[number] {
  const { status, partOf, worktree, delivery } = run;
  if (status === 'queued') return 'Queued';
  if (status === 'waiting' || status === 'interrupted' || standingOf(run) === 'question') return 'Needs you';
  if (isLive(status)) return 'Running';
  if (partOf || !worktree || delivery?.complete || status === 'stopped') return 'Finished';
  return status === 'succeeded' ? 'Ready for review' : 'Unfinished';
}

/** Like `4m 05s`. */
function durationLabel(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const two = (count: number): string => String(Math.floor(count) % 60).padStart(2, '0');
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)}h ${two(seconds / 60)}m`;
  return seconds >= 60 ? `${Math.floor(seconds / 60)}m ${two(seconds)}s` : `${seconds}s`;
}

/** A run's time and cost, like `4m 05s · $0.42`. */
export function spentLabel(
  run: Pick<Run, 'workedMs' | 'costUsd'> & Partial<Pick<Run, 'workingSince' | 'tokens'>>,
  now = 0,
): string {
  const time = durationLabel(run.workedMs + (run.workingSince ? now - run.workingSince : 0));
  const cost = run.costUsd !== null && `$${run.costUsd.toFixed(2)}`;
  return [time, cost, run.tokens && counted(run.tokens, 'token')].filter(Boolean).join(' · ');
}

/** What a base is called: its branch or, if it was a detached commit, the start of its hash. */
export const baseLabel = ({ name, commit }: Run['base']): string =>
  name === commit ? commit.slice(0, 7) : name;

/** A status as lists show it. It also distinguishes delivered runs, and runs that ended with a question. */
export type Standing = RunStatus | 'delivered' | 'question';

export function standingOf({
  status,
  delivery,
  question,
  worktree,
}: {
  status: RunStatus;
  delivery: { complete: boolean } | null;
  question?: string | null;
  worktree?: string | null;
}): Standing {
  if (question && worktree && (status === 'succeeded' || status === 'incomplete')) return 'question';
  return status === 'succeeded' && delivery?.complete ? 'delivered' : status;
}

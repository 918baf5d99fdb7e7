import type { PlanContent } from './plan.ts';
import type { ProblemReport } from './problem.ts';
import type { Difference } from './revision.ts';
import type { Question } from './transcript.ts';

/** What a new plan is made from. */
export type Idea = { describe: string } | { epicKey: string };

/** A revised plan that has yet to be accepted. */
export interface Proposal {
  content: PlanContent;
  differences: Difference[];
  /** The version of the plan that it was made from. */
  version: number;
}

/** How the agent's work on a plan stands. */
export interface DraftState {
  /** Its latest steps, oldest first. */
  progress: string[];
  questions: Question[] | null;
  /** Null while it works. */
  end: { planId: string; warnings: string[] } | { proposal: Proposal } | { problem: ProblemReport } | null;
}

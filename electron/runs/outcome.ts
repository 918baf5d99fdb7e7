import { counted } from '../../shared/counted.ts';
import { type ProblemReport, report } from '../../shared/problem.ts';
import type { EndStatus } from '../../shared/run.ts';
import type { Progress } from '../git/progress.ts';
import type { CheckResult } from './checks.ts';

export interface Ending {
  status: EndStatus;
  outcome: ProblemReport;
}

const RESUME = 'Resume it to go on where it left off.';
export const STOPPED: Ending = {
  status: 'stopped',
  outcome: { message: 'You stopped this run.', fix: RESUME },
};
export const INTERRUPTED: Ending = {
  status: 'interrupted',
  outcome: { message: 'Rolecall closed while this run was under way.', fix: RESUME },
};
export const UNRECORDED: Ending = {
  status: 'interrupted',
  outcome: {
    message: 'Rolecall could not write to its database when this run ended.',
    fix: `Check that the disk is not full. ${RESUME}`,
  },
};

export const UNCHECKED: ProblemReport = {
  message: 'The branch was updated, and the checks have not run on the result.',
  fix: 'Update it again to run them.',
};

/** How a run ends over an error. One that names the model chosen at the start is not cured by going on. */
export function failure(error: unknown, chosenModel?: string): Ending {
  const outcome = report(error);
  if (!chosenModel || !outcome.message.includes(chosenModel)) return { status: 'failed', outcome };
  const fix = `A resume or a retry keeps the model ${chosenModel}. To use another, start the issue again.`;
  return { status: 'failed', outcome: { ...outcome, fix } };
}

export interface Evidence extends Progress {
  /** What the worktree is on, if not the run's branch. */
  strayedTo: string | null;
  midMerge: boolean;
  /** Its persona could change nothing, so its report is the result. */
  narrowed?: boolean;
  /** The agent has not worked since the branch was updated. */
  updated?: boolean;
  denials: number;
  checked?: CheckResult;
  /** A sentence that names the background tasks which were stopped at their timeout. */
  backgroundTimeout?: string;
}

/** How a run ends when its agent says that it is done. What is in the worktree decides, not what the agent says. */
export function judge({
  commits,
  uncommittedFiles,
  strayedTo,
  midMerge,
  narrowed,
  updated,
  denials,
  checked,
  backgroundTimeout,
}: Evidence): Ending {
  const incomplete = (message: string, fix: string): Ending => ({
    status: 'incomplete',
    outcome: { message, fix },
  });
  const left = [
    commits > 0 && counted(commits, 'commit'),
    uncommittedFiles > 0 && counted(uncommittedFiles, 'uncommitted file'),
  ]
    .filter(Boolean)
    .join(' and ');
  const done = updated ? 'The branch was updated' : `The agent left ${left}`;
  const denied = `${counted(denials, 'request')} ${denials === 1 ? 'was' : 'were'} denied`;
  const allowIt = 'Resume the run and allow it (on the command line, with --allow).';

  // An unfinished rebase also detaches HEAD.
  if (strayedTo && !midMerge)
    return incomplete(
      `The agent left its branch; the worktree is on ${strayedTo}.`,
      'Tell it to bring its work back to the run’s branch.',
    );
  if (midMerge)
    return incomplete(
      'The agent left a merge unfinished.',
      'Tell it to resolve the conflicts and finish the merge or rebase.',
    );
  if (narrowed) {
    const earlier = left ? ` Earlier work left ${left}; no checks ran after this report.` : '';
    return { status: 'succeeded', outcome: { message: `The agent’s report is the result.${earlier}` } };
  }
  if (checked?.state === 'denied')
    return incomplete(`${done}, but a check was not allowed to run: ${checked.command}`, allowIt);
  if (checked?.state === 'failed')
    return incomplete(
      `${done}, but a check fails: ${checked.command}`,
      'Read its output, then send the agent a hint.',
    );
  if (denials > 0 && (commits === 0 || uncommittedFiles > 0))
    return incomplete(`${denied}, and the agent left ${left || 'no changes'}.`, allowIt);
  if (!left)
    return incomplete('The agent changed nothing.', 'Read its report, then tell it what you expect.');
  const facts = [`${done}.`, checked && 'The checks pass.', denials > 0 && `${denied}.`, backgroundTimeout];
  return { status: 'succeeded', outcome: { message: facts.filter(Boolean).join(' ') } };
}

import { baseLabel, type LiveStatus } from '../../shared/run.ts';
import { checkConflictMarkers } from '../delivery/conflict-markers.ts';
import { head } from '../git/head.ts';
import { isMidMerge } from '../git/merge.ts';
import { progressSince } from '../git/progress.ts';
import { together } from '../processes/together.ts';
import { RunStages } from '../stages/run-stages.ts';
import { followRenames } from '../worktrees/follow-renames.ts';
import { type CheckResult, runChecks } from './checks.ts';
import { findClosingQuestion } from './conversation/closing-question.ts';
import type { Coder } from './conversation/coder.ts';
import { keepReport } from './conversation/reports.ts';
import { type Ending, type Evidence, judge } from './outcome.ts';
import type { Audience, Job, Limits, Steps } from './parts.ts';
import { keptOut } from './workplace/leftovers.ts';
import type { Workplace } from './workplace/workplace.ts';

/** What a live run works with, once its worktree is ready. */
export interface Course {
  job: Job;
  coder: Coder;
  limits: Limits;
  steps: Steps;
  workplace: () => Promise<Workplace>;
  enter: (status: LiveStatus) => void;
}

const hasMessages = ({ orders, runId }: Job): boolean => orders.messages(runId).length > 0;

/** Whether finished work, the agent's or an update's, has yet to get through the checks and the later stages. */
const awaitsVerdict = ({ store, runId }: Job): boolean =>
  store.get(runId).unchecked === true || store.launch(runId).reached === 'checks';

async function code({ job, coder, limits }: Course): Promise<void> {
  const { store, runId } = job;
  if (store.get(runId).unchecked) store.update(runId, { unchecked: false });
  if (store.launch(runId).reached) store.updateLaunch(runId, { reached: undefined });
  if (store.get(runId).question) store.update(runId, { question: undefined });
  await coder.work(limits);
  keepReport(job, runId);
  // When pairing, the user has read the last message before finishing the run.
  const isPairing = store.get(runId).executionMode === 'desktop-session' && job.attended;
  const question = isPairing ? undefined : findClosingQuestion(job.transcripts.finalReport(runId));
  if (question) store.update(runId, { question });
}

async function evidenceIn(job: Job, workplace: Workplace): Promise<Evidence> {
  const { store, runId, requests } = job;
  const run = await followRenames(job, runId);
  const [progress, at, midMerge] = await together([
    progressSince(workplace, run.base.commit, await keptOut(job, runId, workplace)),
    head(workplace),
    isMidMerge(workplace),
  ]);
  return {
    ...progress,
    strayedTo: at.name === run.branch ? null : baseLabel(at),
    midMerge,
    narrowed: store.launch(runId).access !== 'full',
    updated: run.unchecked,
    denials: requests.denials,
  };
}

async function check({ job, steps, enter }: Course, workplace: Workplace): Promise<CheckResult | undefined> {
  const { store, runId } = job;
  let checked: CheckResult | undefined;
  if (steps.checks.length > 0) {
    enter('checking');
    checked = await runChecks(job, workplace, steps);
  }
  if (store.get(runId).unchecked && checked?.state !== 'denied') store.update(runId, { unchecked: false });
  return checked;
}

/** Takes a run through its stages, code and checks, from however far it had got. Any message sends it back to the code. */
export async function followCourse(course: Course): Promise<Ending> {
  const { job, limits, enter } = course;
  const { store, orders, runId, recorder, requests } = job;
  const stages = new RunStages(job, await job.pipelines.get(store.get(runId).projectId), () =>
    enter('running'),
  );
  await stages.beforeCode();
  for (let retries = 0, markerRetries = 0; ;) {
    if (hasMessages(job) || !awaitsVerdict(job)) await code(course);
    if (hasMessages(job)) continue;

    const workplace = await course.workplace();
    const evidence = {
      ...(await evidenceIn(job, workplace)),
      backgroundTimeout: course.coder.backgroundTimeout,
    };
    let ending = judge(evidence);
    if (evidence.narrowed || ending.status !== 'succeeded') return ending;
    const markers = await checkConflictMarkers(job, workplace, markerRetries);
    if (markers === 'retry') {
      markerRetries++;
      continue;
    }
    if (markers) return markers;
    // An update brings nothing new of the agent's for the later stages to examine.
    if (!evidence.updated) store.updateLaunch(runId, { reached: 'checks' });

    const checked = await check(course, workplace);
    if (checked?.state === 'failed' && retries++ < limits.checkRetries) {
      recorder.note(`The failure goes back to the agent (${retries} of ${limits.checkRetries}).`);
      const merged = evidence.updated ? 'Newer commits have been merged into your branch. ' : '';
      orders.give(runId, { type: 'message', text: merged + checked.feedback, images: [] });
    }
    if (hasMessages(job)) continue;

    ending = judge({ ...evidence, denials: requests.denials, checked });
    if (ending.status === 'succeeded' && store.launch(runId).reached === 'checks') {
      ending = await stages.afterCode(ending);
      store.updateLaunch(runId, { reached: 'end' });
    }
    if (!hasMessages(job)) return ending;
  }
}

/** Has an epic's tasks built. Its own agent works on the whole branch, where an update or a message calls for that. */
export async function followEpic(course: Course, audience: Audience): Promise<Ending> {
  const { job, steps, enter } = course;
  const workplace = await course.workplace();
  const mergingTask = job.store.get(job.runId).epic!.tasks.some(({ state }) => state === 'merging');
  // An update has stopped at conflicts. Taking up the tasks would throw that merge away, or commit its markers.
  if (!mergingTask && (await isMidMerge(workplace))) {
    const resolved = await followCourse(course);
    if (resolved.status !== 'succeeded') return resolved;
  }
  const led = await job.leadEpic({ job, audience, workplace, steps, enter });
  if (led.status === 'succeeded') return hasMessages(job) || awaitsVerdict(job) ? followCourse(course) : led;
  if (!hasMessages(job)) return led;
  // However well a follow-up goes, the tasks that failed are still to be done.
  const followed = await followCourse(course);
  return followed.status === 'succeeded' ? led : followed;
}

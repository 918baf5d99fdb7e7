import { type Command, InvalidArgumentError } from 'commander';
import { type EpicTarget, MOST_JOBS, progressLabel, type TaskOrder } from '../../../shared/epic.ts';
import { keyLabel } from '../../../shared/issue.ts';
import type { Plan } from '../../../shared/plan.ts';
import { Problem } from '../../../shared/problem.ts';
import { isLive, type Run, spentLabel } from '../../../shared/run.ts';
import type { EpicOptions } from '../../planner/epic/epics.ts';
import type { EpicSource } from '../../planner/epic/source.ts';
import type { Services } from '../../services.ts';
import { action, type Call, subcommand } from '../command.ts';
import { AGENT, MODEL, ALLOW, BASE, PERMISSIONS, TRUST } from '../run.ts';
import { follow, followUnlessLive, runJson, whereText } from '../terminal/follow.ts';
import { note, print, table } from '../terminal/output.ts';

interface RunOptions extends Omit<EpicOptions, 'projectId' | 'directives'> {
  epic?: string;
  issueDirectives?: boolean;
  fresh?: boolean;
}

function slots(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_JOBS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_JOBS}.`);
}

/** Prints the Directives that travel in the tasks' issues, and returns those that are to apply. */
function showDirectives({ tasks }: EpicSource, accepted?: boolean): Record<string, string> {
  const found = tasks.flatMap(({ id, offered, done }) => (offered && !done ? [[id, offered] as const] : []));
  for (const [id, text] of found) note(`${keyLabel(id)} carries Directives:\n${text.replace(/^/gm, '  | ')}`);
  if (found.length > 0 && !accepted) note('They are left out. --issue-directives applies them.');
  return accepted ? Object.fromEntries(found) : {};
}

async function runEpic(call: Call<RunOptions>): Promise<number> {
  const { epics, plans, issues } = call.services;
  const {
    epic: key,
    issueDirectives,
    fresh,
    jobs,
    approveMerges,
    permissions,
    agent,
    model,
    base,
    allow,
    trust,
  } = call.options;
  const plan = key ? null : await plans.get(call.args[0]!);
  const projectId = plan?.projectId ?? (await call.project()).id;
  if (trust) call.services.personas.trustForNow(projectId);
  const target: EpicTarget = plan
    ? { planId: plan.id }
    : { key: (await issues.fresh(projectId, key!, note)).key };
  const options = { projectId, jobs, approveMerges, permissions, base, allow, trust, agent, model };

  const last = fresh ? null : await epics.unfinished(projectId, target);
  if (last) {
    note(`Resuming run ${last.id}, with ${progressLabel(last.epic!)}. --fresh starts over.`);
    if (plan && plan.updatedAt > last.createdAt) note('It keeps the plan as it was when the run began.');
    if (issueDirectives) note('It keeps the Directives that it began with.');
    return follow(call, (audience) => epics.resume(last.id, options, audience));
  }
  const source = await epics.read(projectId, target);
  const directives = showDirectives(source, issueDirectives);
  return follow(call, (audience) => epics.start(source, { ...options, directives }, audience));
}

/** A plan's newest run, whether it was started by the plan's id or by the key of the epic that it was synced to. */
async function latestOfPlan({ epics, planSync }: Services, { id, projectId }: Plan): Promise<Run | null> {
  const { epic: key } = await planSync.keys(id);
  const [byId, byKey] = await Promise.all([
    epics.latest(projectId, { planId: id }),
    key ? epics.latest(projectId, { key }) : null,
  ]);
  // Another plan may have been made from the same epic.
  return byKey && !byKey.epic!.planId && byKey.createdAt > (byId?.createdAt ?? 0) ? byKey : byId;
}

/** The epic's run that the first argument names: by a plan's id, an epic's key or the run's own id. */
async function namedRun({ services, args: [id], project }: Call<object>): Promise<Run> {
  const { epics, runs, plans } = services;
  const plan = await plans.get(id!).catch(() => null);
  const run = plan
    ? await latestOfPlan(services, plan)
    : await runs.get(id!).catch(async () => epics.latest((await project()).id, { key: id! }));
  if (run?.epic) return run;
  throw plan
    ? new Problem(`Plan ${id} has not been run.`, `Start it with: rolecall plan run ${id}`)
    : new Problem(
        `${id} names no plan, and no epic that has been run.`,
        '“rolecall plan list” shows the plans.',
      );
}

async function steer(call: Call<object>, order: TaskOrder): Promise<number> {
  const run = await namedRun(call);
  const typed = call.args[1]!;
  const task = run.epic!.tasks.find(({ id, key }) => id === typed || (key && keyLabel(key) === typed));
  return followUnlessLive(call, run, (audience) =>
    call.services.epics.steer(run.id, task?.id ?? typed, order, audience),
  );
}

async function printStatus(call: Call<object>): Promise<void> {
  const run = await namedRun(call);
  const epic = run.epic!;
  const runs = new Map((await call.services.runs.list(run.projectId)).map((each) => [each.id, each]));
  const tasks = epic.tasks.map((task) => ({
    ...task,
    runStatus: runs.get(task.runId ?? '')?.status ?? null,
  }));
  const rows = tasks.map(({ id, state, runStatus, persona, runId, title }) => {
    const live = runStatus && isLive(runStatus) && (runStatus === 'waiting' ? 'needs you' : runStatus);
    return [id, live || state, persona, runId ?? '', title];
  });
  const status = `${run.status}${epic.paused && run.status === 'running' ? ', pausing' : ''}`;
  print(call.options, { ...runJson(run), tasks }, () =>
    [
      `${run.issue.title}\nStatus    ${status} · ${progressLabel(epic)} · ${spentLabel(run, Date.now())}\n${whereText(run)}`,
      table(rows),
      ...tasks.flatMap(({ id, failure }) => (failure ? [`${id}: ${failure.message}`] : [])),
    ].join('\n\n'),
  );
}

/** Adds the `plan` subcommands that run an epic and steer it. */
export function addPlanRunCommands(plan: Command): void {
  subcommand(plan, 'run [id]', 'run a plan’s tasks in dependency order, into one branch; or resume its run')
    .option('--epic <key>', 'run a tracker epic’s children instead of a plan')
    .option('--issue-directives', 'with --epic, apply the Directives that travel in the issues')
    .option('--jobs <count>', 'how many tasks may run at once (default: your limit on runs)', slots)
    .option('--approve-merges', 'ask before each merge')
    .option('--no-approve-merges', 'on resuming, stop asking before each merge')
    .option('--fresh', 'start over, though the last run is unfinished')
    .addOption(PERMISSIONS)
    .addOption(BASE)
    .addOption(AGENT)
    .addOption(MODEL)
    .addOption(ALLOW)
    .addOption(TRUST)
    .hook('preAction', (command) => {
      const { epic, issueDirectives } = command.opts<RunOptions>();
      if (Boolean(epic) === Boolean(command.args[0]))
        command.error('error: give either a plan’s id or --epic <key>');
      if (issueDirectives && !epic) command.error('error: --issue-directives needs --epic <key>');
    })
    .action(action(runEpic));

  subcommand(plan, 'status <id>', 'show how a plan’s or an epic’s latest run stands').action(
    action(printStatus),
  );

  subcommand(plan, 'pause <id>', 'start no more tasks; those under way finish and merge').action(
    action(async (call) => {
      const { id } = await namedRun(call);
      await call.services.epics.pause(id, true);
      print(
        call.options,
        runJson(await call.services.runs.get(id)),
        () => `Paused. Go on with: rolecall runs resume ${id}`,
      );
    }),
  );

  subcommand(plan, 'retry <id> <task>', 'start a task again from the epic’s tip')
    .option('--persona <slug>', 'under another persona')
    .action(
      action<{ persona?: string }>((call) => steer(call, { type: 'retry', persona: call.options.persona })),
    );

  subcommand(plan, 'skip <id> <task>', 'leave a task out, and let its dependents start').action(
    action((call) => steer(call, { type: 'skip' })),
  );
}

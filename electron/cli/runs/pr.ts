import type { Command } from 'commander';
import { counted } from '../../../shared/counted.ts';
import {
  checksText,
  deliveredText,
  type DeliveryRequest,
  type FeedbackItem,
  updateText,
} from '../../../shared/delivery.ts';
import { formatExcludedFiles } from '../../../shared/excluded-files.ts';
import { Problem, problemText, report } from '../../../shared/problem.ts';
import { action, type Call, subcommand } from '../command.ts';
import { ALLOW } from '../run.ts';
import { follow } from '../terminal/follow.ts';
import { indented, note, print, table } from '../terminal/output.ts';

interface Options extends DeliveryRequest {
  feedback?: boolean;
  include?: string[];
  base?: string;
  allow?: string[];
}

const withHookFlags = (command: Command): Command =>
  command
    .option(
      '--hooks',
      'run a trusted repository’s git hooks when committing (default under full permissions)',
    )
    .option('--no-hooks', 'run no git hooks')
    .addOption(ALLOW);

/** The text is indented, so that no comment can pass for a line of the command's own. */
const formatItem = (heading: string, { text }: FeedbackItem): string => `${heading}\n${indented(text)}\n`;

async function sendFeedback(call: Call<Options>): Promise<number | void> {
  const { services, args, options } = call;
  const runId = args[0]!;
  const { count, sent = [], withheld, handOver } = await services.deliveries.feedback(runId, options);
  for (const item of sent) note(formatItem('Sending:', item));
  for (const item of withheld ?? [])
    note(formatItem(`Withheld ${item.key}, from ${item.author} (${item.withheld}):`, item));
  if (withheld) note(`To send a withheld comment: rolecall runs pr ${runId} --feedback --include KEY`);
  if (!handOver)
    return print(options, { runId, sent: 0, withheld }, () =>
      withheld
        ? `Nothing was sent. ${counted(withheld.length, 'comment')} withheld.`
        : 'There is no new feedback.',
    );
  if (options.json && withheld) print(options, { runId, sent: count, withheld }, () => '');
  note(
    `${counted(count, 'piece')} of feedback for the agent. Afterwards, “rolecall runs pr ${args[0]}” pushes its fixes.`,
  );
  return follow(call, (audience) => handOver(audience, options.allow));
}

async function deliver({ services: { deliveries, review }, args, options }: Call<Options>): Promise<void> {
  const runId = args[0]!;
  const { title, body, draft, hooks, include } = options;
  if (include) throw new Problem('--include selects feedback for the agent.', 'Add --feedback.');
  const delivered = await deliveries.deliver(runId, { title, body, draft, hooks, linkIssue: true });
  const { pullRequest, branch, remote, commit, link, opened, merged, warnings } = delivered;
  for (const warning of warnings) note(warning);
  const excluded = await review.listExcludedFiles(runId);
  if (excluded.length > 0) note(formatExcludedFiles(runId, excluded));
  const status =
    pullRequest &&
    (await deliveries.status(runId).catch((error: unknown) => note(problemText(report(error)))));
  const url = pullRequest?.url ?? link;
  const number = pullRequest?.number ?? null;
  const alreadyMerged = merged === true || pullRequest?.state === 'merged';
  const data = { runId, ...status, url, number, branch, remote, commit, opened, alreadyMerged, excluded };
  const rows = status
    ? [
        ['Checks', checksText(status)],
        ...status.checks.filter(({ state }) => state === 'failed').map(({ name }) => ['Failed', name]),
        ...status.checks.filter(({ state }) => state === 'cancelled').map(({ name }) => ['Cancelled', name]),
        ...status.reviews.map(({ author, state }) => ['Review', `${author}: ${state}`]),
      ]
    : [];
  print(options, data, () => [deliveredText(delivered), url, table(rows)].filter(Boolean).join('\n'));
  const jiraIssue = opened && (await deliveries.plan(runId)).jiraIssue;
  if (jiraIssue) note(`To move ${jiraIssue.key} on, see “rolecall issue status ${jiraIssue.key}”.`);
}

/** Adds `runs pr` and `runs update`. */
export function addDeliveryCommands(runs: Command): void {
  withHookFlags(
    subcommand(runs, 'pr <run>', 'commit what remains, push, and open or find the run’s pull request')
      .option('--title <text>', 'the title (default: the issue’s)')
      .option('--body <text>', 'the body (default: the agent’s report); the issue is linked either way')
      .option('--draft', 'open it as a draft')
      .option('--feedback', 'push nothing; give the agent new comments and failed checks')
      .option(
        '--include <key>',
        'with --feedback, also send this withheld comment (repeatable)',
        (key: string, keys: string[] = []) => [...keys, key.trim().toLowerCase()],
      ),
  ).action(action<Options>((call) => (call.options.feedback ? sendFeedback(call) : deliver(call))));

  withHookFlags(
    subcommand(
      runs,
      'update <run>',
      'merge a base that has moved and run the checks; conflicts go to the agent',
    ).option('--base <branch>', 'move the run’s own commits to another base branch'),
  ).action(
    action<Options>(async (call) => {
      const { services, args, options } = call;
      const { handOver, ...update } = await services.deliveries.update(args[0]!, options);
      print(options, { runId: args[0], ...update }, () => updateText(update));
      if (handOver) return follow(call, (audience) => handOver(audience, options.allow));
    }),
  );
}

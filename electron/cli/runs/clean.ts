import type { Command } from 'commander';
import { groupOf } from '../../../shared/run.ts';
import { LOSS_LABELS, type Swept } from '../../../shared/worktree.ts';
import { findFolders } from '../../storage/folders.ts';
import { spendReserve } from '../../storage/reserve.ts';
import { action, subcommand } from '../command.ts';
import { note, print } from '../terminal/output.ts';

function sweptText(
  { runId, worktree, branch, removed, losses, problem, backupDirectory }: Swept,
  dryRun = false,
): string {
  if (!worktree) return `Run ${runId} has no worktree.`;
  if (problem) return `Kept ${worktree}. ${problem}`;
  const heading = removed
    ? `${dryRun ? 'Would remove' : 'Removed'} ${worktree}. The branch ${branch} stays.`
    : `Kept ${worktree}. “rolecall runs clean ${runId} --force” removes it, and loses:`;
  return [
    removed && losses.length > 0 ? `${heading} Lost with it:` : heading,
    ...losses.flatMap(({ kind, items, more }) => [
      `  ${LOSS_LABELS[kind]}`,
      ...[...items, ...(more > 0 ? [`and ${more} more`] : [])].map((item) => `    ${item}`),
    ]),
    ...(backupDirectory ? [`  Its excluded files are saved in ${backupDirectory}`] : []),
  ].join('\n');
}

export function addCleanCommand(runs: Command): void {
  subcommand(runs, 'clean [runs...]', 'remove the worktrees of ended runs whose work is on a branch')
    .option('--force', 'remove the named runs’ worktrees even if work is lost')
    .option('--dry-run', 'say what would happen, and remove nothing')
    .hook('preAction', (_parent, command) => {
      if (command.opts().force && command.args.length === 0)
        command.error(
          'error: --force needs the runs named. “rolecall runs clean” shows what each would lose.',
        );
    })
    // Ahead of the services, which open the database.
    .hook('preAction', () => spendReserve(findFolders(process.env).data))
    .action(
      action<{ force?: boolean; dryRun?: boolean }>(async ({ services, options, args, project }) => {
        const named = await Promise.all([...new Set(args)].map((id) => services.runs.get(id)));
        const chosen = named.length > 0 ? named : await services.worktrees.ended((await project()).id);
        if (chosen.length === 0 && !options.json) note('No ended run has a worktree.');
        const swept = await services.worktrees.cleanEach(chosen, options);
        print(options, swept, () => swept.map((one) => sweptText(one, options.dryRun)).join('\n'));
        const undelivered = chosen.filter(
          (run, index) => swept[index]!.removed && groupOf(run) === 'Ready for review',
        );
        if (undelivered.length > 0 && !options.json)
          note(
            `Not yet delivered: ${undelivered.map(({ id }) => id).join(', ')}. Without a worktree a run is listed as finished, but “runs diff”, “update”, “pr” and “resume” still work.`,
          );
        // Keeping unsaved work is a failure only for a run that was asked for by name.
        const failed = swept.some(
          ({ worktree, removed, problem, locked }) =>
            worktree && !removed && ((problem && !locked) || named.length > 0),
        );
        return failed && !options.dryRun ? 1 : 0;
      }),
    );
}

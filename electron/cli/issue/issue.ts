import { type Command, Option } from 'commander';
import { counted } from '../../../shared/counted.ts';
import { type IssueFilter, keyLabel } from '../../../shared/issue.ts';
import { problemText, report } from '../../../shared/problem.ts';
import { action, subcommand } from '../command.ts';
import { addRouteCommand } from '../route.ts';
import { note, print, table } from '../terminal/output.ts';
import { addTrackerCommands, noteFork } from '../tracker.ts';
import { syncNotes } from './sync-notes.ts';
import { issueText } from './text.ts';
import { addIssueWrites } from './writes.ts';

/** Adds `issue`, `tracker` and `route`. */
export function addIssueCommands(program: Command): void {
  const issue = program.command('issue').description('find, read and change issues; a key may be an address');

  subcommand(issue, 'sync', 'read what has changed on the active tracker into the cache')
    .option('--full', 'read every issue, and drop those that are gone')
    .action(
      action<{ full?: boolean }>(async ({ services, options, project }) => {
        const { issues } = services;
        const { id } = await project();
        await noteFork(services, id);
        const count = await issues.sync(id, { full: options.full, onProgress: syncNotes() });
        const { name } = await issues.status(id);
        print(options, { tracker: name, issues: count }, () => `${counted(count, 'issue')} in ${name}.`);
      }),
    );

  subcommand(issue, 'list', 'list issues from the cache, newest first')
    .addOption(
      new Option('--state <state>', 'which issues').choices(['open', 'closed', 'all']).default('open'),
    )
    .option('--search <text>', 'words that the key, title, labels or body must hold', '')
    .option('--label <name>', 'only those with this label')
    .option('--mine', 'only those assigned to you')
    .option('--persona <slug>', 'only those that this persona would get')
    .option('--epic <key>', 'only the children of this issue')
    .action(
      action<IssueFilter>(async ({ services, options, project }) => {
        const { id } = await project();
        const persona =
          options.persona && (await services.personas.get(options.persona, (await project()).id)).slug;
        const { kind, name, syncedAt } = await services.issues.status(id);
        let exitCode = 0;
        if (kind !== 'local' && syncedAt === null) {
          await noteFork(services, id);
          note(`Syncing ${name} for the first time…`);
          // The local issues are still worth listing, but a script must learn that the list is short.
          await services.issues.sync(id, { onProgress: syncNotes() }).catch((error: unknown) => {
            note(problemText(report(error)));
            exitCode = 1;
          });
        }
        if (options.mine && !(await services.issues.facets(id)).canFilterMine)
          note(`No account is known for ${name}, so no issue counts as yours.`);
        for (const problem of (await services.personas.list(id)).problems) note(problemText(problem));
        const { issues } = await services.issues.list(id, { ...options, persona });
        if (issues.length === 0 && !options.json && exitCode === 0) note('No issues match.');
        print(options, issues, () =>
          table(
            issues.map(({ key, state, blocked, persona, title, labels }) => [
              keyLabel(key),
              blocked && state === 'open' ? 'blocked' : state,
              persona,
              labels.length > 0 ? `${title}  [${labels.join(', ')}]` : title,
            ]),
          ),
        );
        return exitCode;
      }),
    );

  subcommand(issue, 'show <key>', 'show an issue with its links and comments').action(
    action(async ({ services: { issues, personas }, args, options, project }) => {
      const { id } = await project();
      for (const problem of (await personas.list(id)).problems) note(problemText(problem));
      const found = await issues.fresh(id, args[0]!, note);
      const details = await issues.details(id, found.key);
      print(options, { ...found, ...details }, () => issueText(found, details));
    }),
  );

  addIssueWrites(issue);
  addTrackerCommands(program);
  addRouteCommand(program);
}

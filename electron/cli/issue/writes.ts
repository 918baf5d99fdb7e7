import { type Command, Option } from 'commander';
import { type Issue, type IssueStatus, keyLabel } from '../../../shared/issue.ts';
import { Problem } from '../../../shared/problem.ts';
import { isSameName } from '../../../shared/same-name.ts';
import { action, repeated, subcommand } from '../command.ts';
import { print, table } from '../terminal/output.ts';

interface AddFlags {
  title: string;
  body: string;
  label?: string[];
  local?: boolean;
  epic?: boolean;
  parent?: string;
}

interface LinkFlags {
  /** False for `--no-parent`. */
  parent?: string | false;
  blockedBy?: string[];
  notBlockedBy?: string[];
}

const said = (text: string) => (issue: Issue) => `${keyLabel(issue.key)} ${text}`;

/** Makes it wrong usage to give none of the command's own flags. */
function needsAFlag(command: Command): Command {
  return command.hook('preAction', () => {
    const own = command.options.filter(({ long }) => long !== '--repo' && long !== '--json');
    if (own.every((option) => command.getOptionValue(option.attributeName()) === undefined))
      command.error(`error: give at least one of ${own.map(({ long }) => long).join(', ')}`);
  });
}

/** The status with this name or id, or the only one that leads to this state. */
function statusNamed(name: string, statuses: IssueStatus[]): IssueStatus {
  const wanted = name.trim().toLowerCase();
  const exact = statuses.filter((status) => [status.name, status.id].some((text) => isSameName(text, name)));
  const [only, another] = statuses.filter(({ state }) => state === wanted);
  const found = exact[0] ?? (another ? undefined : only);
  if (found) return found;
  throw new Problem(
    another ? `More than one status is ${wanted}.` : `The issue cannot move to “${name}” now.`,
    statuses.length > 0
      ? `Choose from: ${statuses.map((status) => status.name).join(', ')}.`
      : 'You may not move it.',
  );
}

/** Adds the `issue` commands that write to a tracker. */
export function addIssueWrites(issue: Command): void {
  subcommand(issue, 'add', 'add an issue to the active tracker')
    .requiredOption('--title <text>', 'what is to be done')
    .option('--body <text>', 'the description, in Markdown', '')
    .option('--label <name>', 'a label (may be repeated)', repeated)
    .option('--epic', 'make it an epic')
    .option('--parent <key>', 'make it a child of this issue')
    .option('--local', 'add it to the built-in tracker instead')
    .action(
      action<AddFlags>(async ({ services, options, project }) => {
        const { title, body, label: labels = [], epic, parent, local } = options;
        const draft = { title, body, labels, epic, parent };
        const { key, url } = await services.issues.add((await project()).id, draft, { local });
        print(options, { key, url }, () => keyLabel(key));
      }),
    );

  needsAFlag(subcommand(issue, 'edit <key>', 'change an issue’s title or description'))
    .option('--title <text>', 'the new title')
    .option('--body <text>', 'the new description, in Markdown')
    .action(
      action<{ title?: string; body?: string }>(async ({ services, args, options, project }) => {
        const edit = { title: options.title, body: options.body };
        print(options, await services.issues.update((await project()).id, args[0]!, edit), said('is saved.'));
      }),
    );

  needsAFlag(subcommand(issue, 'label <key>', 'put labels on an issue, or take them off'))
    .option('--add <name>', 'a label to put on (may be repeated)', repeated)
    .option('--remove <name>', 'a label to take off (may be repeated)', repeated)
    .addOption(
      new Option('--save-persona', 'write its persona as its role: label').conflicts(['add', 'remove']),
    )
    .action(
      action<{ add?: string[]; remove?: string[]; savePersona?: boolean }>(
        async ({ services: { issues }, args, options, project }) => {
          const { id } = await project();
          const saved = await (options.savePersona
            ? issues.savePersonaLabel(id, args[0]!)
            : issues.label(id, args[0]!, options));
          print(options, saved, said(`has ${saved.labels.join(', ') || 'no labels'}.`));
        },
      ),
    );

  subcommand(issue, 'comment <key> <text>', 'comment on an issue, in Markdown').action(
    action(async ({ services: { issues }, args, options, project }) => {
      const { id } = await project();
      await issues.comment(id, args[0]!, args[1]!);
      const key = (await issues.resolve(id, args[0]!))!;
      print(options, { key }, () => `Commented on ${keyLabel(key)}.`);
    }),
  );

  subcommand(
    issue,
    'status <key> [status]',
    'move an issue to a status, or list those it can move to',
  ).action(
    action(async ({ services: { issues }, args: [key, name], options, project }) => {
      const { id } = await project();
      const statuses = await issues.statuses(id, key!);
      if (name === undefined)
        return print(options, statuses, () => table(statuses.map((status) => [status.name, status.state])));
      const moved = await issues.setStatus(id, key!, statusNamed(name, statuses).id);
      print(options, moved, said(`is ${moved.status ?? moved.state}.`));
    }),
  );

  needsAFlag(subcommand(issue, 'link <key>', 'set an issue’s parent or blockers'))
    .option('--parent <key>', 'make it a child of this issue')
    .option('--no-parent', 'take it from its parent')
    .option('--blocked-by <key>', 'add a blocker (may be repeated)', repeated)
    .option('--not-blocked-by <key>', 'remove a blocker (may be repeated)', repeated)
    .action(
      action<LinkFlags>(async ({ services: { issues }, args, options, project }) => {
        const [{ id }, key] = [await project(), args[0]!];
        if (options.parent !== undefined)
          await issues.setParent(id, key, options.parent === false ? null : options.parent);
        for (const blocker of options.notBlockedBy ?? []) await issues.setBlocker(id, key, blocker, false);
        for (const blocker of options.blockedBy ?? []) await issues.setBlocker(id, key, blocker, true);
        print(options, await issues.get(id, key), said('has its links saved.'));
      }),
    );
}

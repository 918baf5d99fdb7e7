import { text } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import { Problem } from '../../shared/problem.ts';
import { type ConnectionDraft, type ListedTracker, tokenPlace } from '../../shared/tracker-draft.ts';
import { fromBrowserUrl } from '../../shared/tracker-url.ts';
import { GITHUB_API, serverUrl } from '../../shared/tracker.ts';
import type { Services } from '../services.ts';
import { action, type Call, subcommand } from './command.ts';
import { note, print, table } from './terminal/output.ts';

type AddOptions = Omit<ConnectionDraft, 'kind'> & { tokenStdin?: boolean };

/** Adds `tracker add`, `list`, `use` and `remove`. */
export function addTrackerCommands(program: Command): void {
  const tracker = program.command('tracker').description('connect issue trackers, and choose among them');
  const add = tracker.command('add').description('test a connection and make it the active tracker');

  const github = subcommand(
    add,
    'github <owner/name>',
    'use a GitHub repository’s issues; its URL works too',
  ).option('--api-url <url>', 'the API, such as https://HOST/api/v3 (default: github.com’s)');
  withTokenFlags(github).action(
    action<AddOptions>((call) => connect(github, call, { kind: 'github', repository: call.args[0] })),
  );

  const jira = subcommand(
    add,
    'jira <project>',
    'use a Jira project’s issues; a board’s or issue’s URL works too',
  )
    .option('--url <url>', 'the site as in the browser, with any context path')
    .addOption(
      new Option(
        '--auth <kind>',
        'a classic or a scoped Cloud token, or Data Center’s personal access token',
      ).choices(['cloud', 'scoped', 'pat']),
    )
    .option('--email <address>', 'the account that a Cloud token belongs to')
    .option('--jql <jql>', 'use only the issues that match')
    .option('--task-type <name>', 'the issue type of new tasks, by name or id (default: detected)')
    .option('--epic-type <name>', 'the issue type of new epics (default: detected)')
    .option('--subtask-type <name>', 'the issue type of new sub-tasks (default: detected)')
    .option(
      '--blocked-by-link <text>',
      'the link that names a blocker, such as "depends on" (default: detected)',
    )
    .option('--gateway-url <url>', 'where scoped tokens are used (default: https://api.atlassian.com)');
  withTokenFlags(jira)
    .hook('preAction', () => {
      const missing = ['url', 'auth'].find((name) => jira.getOptionValue(name) === undefined);
      if (missing && fromBrowserUrl(jira.args[0]!)?.kind !== 'jira')
        jira.error(`error: required option '--${missing}' not specified`);
    })
    .action(action<AddOptions>((call) => connect(jira, call, { kind: 'jira', project: call.args[0] })));

  subcommand(tracker, 'list', 'list this project’s trackers; * marks the active one').action(
    action(async ({ services, options, project }) => {
      const { id } = await project();
      print(options, await services.trackers.list(id), (all) => table(all.map(row)));
      await noteFork(services, id);
    }),
  );

  for (const [verb, description, done] of [
    ['use', 'make a tracker the active one', 'Now using'],
    ['remove', 'forget a tracker, its cached issues and its token in the keyring', 'Removed'],
  ] as const)
    subcommand(tracker, `${verb} <name-or-id>`, description).action(
      action(async ({ services: { trackers }, args, options, project }) => {
        const projectId = (await project()).id;
        const { id, name } = await trackers.find(projectId, args[0]!);
        await trackers[verb](projectId, id);
        print(options, { id, name }, () => `${done} ${name}.`);
      }),
    );
}

/** Says how to choose whose issues to use, while the git remote is a fork and the user has not chosen. */
export async function noteFork({ trackers }: Services, projectId: number): Promise<void> {
  const fork = await trackers.fork(projectId);
  if (!fork) return;
  const api = fork.apiUrl === GITHUB_API ? '' : ` --api-url ${fork.apiUrl}`;
  note(
    `${fork.repository} is a fork of ${fork.parent}.\n` +
      `For the parent’s issues: rolecall tracker add github ${fork.parent}${api}\n` +
      `To keep the fork’s:      rolecall tracker use ${fork.repository}`,
  );
}

function withTokenFlags(command: Command): Command {
  return command
    .option('--token-env <variable>', 'the environment variable that holds the token')
    .addOption(
      new Option('--token-command <command>', 'a shell command that prints the token').conflicts('tokenEnv'),
    )
    .addOption(
      new Option('--token-stdin', 'read the token from standard input and keep it in the keyring').conflicts([
        'tokenEnv',
        'tokenCommand',
      ]),
    );
}

async function connect(
  command: Command,
  { services, options, project }: Call<AddOptions>,
  named: ConnectionDraft,
): Promise<void> {
  const { id } = await project();
  if (options.tokenStdin && process.stdin.isTTY) note('Paste the token, then press Enter and Ctrl-D.');
  const token = options.tokenStdin ? await text(process.stdin) : undefined;
  try {
    const { connection, description } = await services.trackers.add(id, { ...options, ...named, token });
    print(options, connection, () => `Connected to ${description}.`);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const flag = command.options.find((option) => option.attributeName() === error.field)?.long;
    throw flag ? new Problem(`${flag}: ${error.message}`, error.fix) : error;
  }
}

function row({ id, name, connection, active }: ListedTracker): string[] {
  const start = [`${active ? '*' : ' '} ${id}`, name];
  if (connection.kind === 'local') return [...start, 'built in', ''];
  const filter = connection.kind === 'jira' && connection.jql ? `, where ${connection.jql}` : '';
  return [...start, serverUrl(connection), `token from ${tokenPlace(connection)}${filter}`];
}

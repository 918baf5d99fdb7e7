import { existsSync } from 'node:fs';
import path from 'node:path';
import { Command, CommanderError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { report } from '../../shared/problem.ts';
import { addAgentCommands } from './agent/agent.ts';
import { addDoctorCommand } from './doctor.ts';
import { refuseInsideRun } from './inside-run.ts';
import { addIssueCommands } from './issue/issue.ts';
import { addMcpCommand } from './mcp.ts';
import { printError } from './terminal/output.ts';
import { addPersonaCommands } from './persona/persona.ts';
import { addPlanCommands } from './plan/plan.ts';
import { addRepairCommand } from './repair.ts';
import { addRunCommand } from './run.ts';
import { addRunsCommands } from './runs/runs.ts';

const WRONG_USAGE = 2;
const CHROMIUM_SWITCHES = [
  '--no-sandbox',
  '--disable-gpu',
  '--ozone-platform <name>',
  '--remote-debugging-port <port>',
];

/** Runs the `rolecall` command and returns its exit code. `openApp` starts the window. */
export async function main(args: string[], openApp: (args: string[]) => Promise<number>): Promise<number> {
  // A reader such as `head` may go away early.
  process.stdout.on('error', () => {});
  const switches: string[] = [];
  const program = new Command('rolecall')
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError('Run it with --help to see what it takes.')
    .argument('[dir]', 'open the app on this repository')
    .option('--persona <slug>', 'the default persona for this launch')
    .action(async (folder: string | undefined, { persona }: { persona?: string }) => {
      if (folder && !existsSync(folder))
        program.error(`error: '${folder}' is neither a command nor a folder`);
      await refuseInsideRun(program);
      process.exitCode = await openApp([
        ...switches,
        ...(persona === undefined ? [] : [`--persona=${persona}`]),
        ...(folder ? [path.resolve(folder)] : []),
      ]);
    });
  for (const option of CHROMIUM_SWITCHES.map((flags) => new Option(flags).hideHelp()))
    program.addOption(option).on(`option:${option.name()}`, (value?: string) => {
      switches.push(`--${option.name()}${value ? `=${value}` : ''}`);
    });
  addIssueCommands(program);
  addRunCommand(program);
  addRunsCommands(program);
  addPlanCommands(program);
  addPersonaCommands(program);
  addAgentCommands(program);
  addMcpCommand(program);
  addDoctorCommand(program);
  addRepairCommand(program);

  // The shared flags belong to subcommands, and work ahead of the subcommand's name too.
  const leading = countLeadingFlags(args);
  try {
    await program.parseAsync([...args.slice(leading), ...args.slice(0, leading)], { from: 'user' });
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
    printError(report(error));
    return 1;
  }
}

function countLeadingFlags(args: string[]): number {
  const [first = ''] = args;
  const length = /^--(repo|persona)$/.test(first) ? 2 : Number(/^--(json$|repo=|persona=)/.test(first));
  return length && length + countLeadingFlags(args.slice(length));
}

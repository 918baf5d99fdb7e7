import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { writeFile } from 'atomically';
import type { SlashCommand } from '../../../shared/agent.ts';
import type { Context } from '../../context.ts';
import { runFolder } from '../parts.ts';

const PERSONA_COMMAND: SlashCommand = {
  name: 'persona',
  description: 'Switch to another persona',
  argumentHint: 'SLUG [message]',
};

const getCommandsFile = (context: Context, runId: string): string =>
  path.join(runFolder(context, runId), 'commands.json');

/** Whether `text` starts with `/name`. An absolute path such as `/usr/bin` does not count. */
export const isSlashCommand = (text: string): boolean => /^\/[\p{L}\p{N}_$][^\s/]*(?:\s|$)/u.test(text);

/** Stores the commands that the run's agent has reported. */
export async function saveSlashCommands(
  context: Context,
  runId: string,
  commands: SlashCommand[],
): Promise<void> {
  await mkdir(runFolder(context, runId), { recursive: true });
  await writeFile(getCommandsFile(context, runId), JSON.stringify(commands), { fsync: false });
  context.changes.announce('runs');
}

/** Rolecall's own command and those that the run's agent last reported, sorted by name. */
export async function listSlashCommands(context: Context, runId: string): Promise<SlashCommand[]> {
  const commands = await readFile(getCommandsFile(context, runId), 'utf8')
    .then((json) => JSON.parse(json) as SlashCommand[])
    // The file does not exist until the agent has started.
    .catch(() => []);
  return [PERSONA_COMMAND, ...commands.filter(({ name }) => name !== PERSONA_COMMAND.name)].sort(
    (left, right) => left.name.localeCompare(right.name),
  );
}

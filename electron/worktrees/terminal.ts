import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { quote } from 'shell-quote';
import { Problem } from '../../shared/problem.ts';
import type { Checkout } from '../git/git.ts';
import { MARKER_VARIABLE } from '../processes/sweep.ts';
import { ownEnvironment } from '../runs/workplace/environment.ts';
import { runFolder, type RunParts } from '../runs/parts.ts';
import { isTrusted, secretVariables, worktreeOf } from '../runs/workplace/workplace.ts';
import { holding, refuseIfBusy } from './hold.ts';
import { chooseCommand, type Command, findCommand, launch, programName } from './programs.ts';

/** What each terminal wants before the command that it is to run, in the order in which they are looked for. */
const TERMINALS: Record<string, string[]> = {
  'xdg-terminal-exec': [],
  'x-terminal-emulator': ['-e'],
  'gnome-terminal': ['--'],
  ptyxis: ['--'],
  konsole: ['-e'],
  'xfce4-terminal': ['-x'],
  ghostty: ['-e'],
  kitty: [],
  alacritty: ['-e'],
  wezterm: ['start', '--'],
  foot: [],
  xterm: ['-e'],
  wt: ['-d', '.'],
};

/** Where and how a person goes on with a run's conversation. */
async function conversationOf(parts: RunParts, runId: string): Promise<Checkout & { command: Command }> {
  const { conversation, config } = parts.store.launch(runId);
  if (!conversation) throw new Problem(`Run ${runId} has no conversation yet.`, 'Resume it to start one.');
  const { path: worktree, env } = await worktreeOf(parts, runId);
  // With the marker, the end of a later turn would sweep the user's terminal away.
  delete env[MARKER_VARIABLE];
  const agent = await parts.agents.open(config);
  const [name, ...args] = agent.resumeCommand(conversation) ?? [];
  if (!name)
    throw new Problem('This run’s agent cannot go on in a terminal.', 'Send it a message from Rolecall.');
  const found = await findCommand(name, env);
  if (!found) throw new Problem(`${name} was not found on PATH.`, 'Install it, then try again.');
  const [cwd, configDirectory] = [
    path.join(worktree, config.folder),
    path.join(runFolder(parts, runId), 'terminal'),
  ];
  await mkdir(configDirectory, { recursive: true, mode: 0o700 });
  const configArgs = await agent.prepareResume?.({
    ...{ worktree, cwd, env, folder: configDirectory },
    repository: {
      path: (await parts.projects.get(parts.store.get(runId).projectId)).path,
      trusted: await isTrusted(parts, runId),
    },
  });
  return { path: cwd, env, command: [...found, ...args, ...(configArgs ?? [])] };
}

/** Runs the agent in this process's terminal until the user leaves it, and returns its exit code. */
export function continueHere(parts: RunParts, runId: string): Promise<number> {
  return holding(parts, runId, 'open in a terminal', async () => {
    const { path: cwd, env, command } = await conversationOf(parts, runId);
    const [program, ...args] = command;
    const { exitCode } = await execa(program, args, {
      cwd,
      env,
      extendEnv: false,
      stdio: 'inherit',
      reject: false,
    });
    return exitCode ?? 1;
  });
}

async function terminal({ settings }: RunParts, env: NodeJS.ProcessEnv): Promise<Command> {
  const usual = process.platform === 'darwin' ? ['open -a Terminal'] : Object.keys(TERMINALS);
  const command = await chooseCommand('terminal', (await settings.user()).terminal, usual, env);
  const flags = TERMINALS[programName(command)] ?? (command.length === 1 ? ['-e'] : []);
  return [...command, ...flags.filter((flag) => !command.includes(flag))];
}

/** Opens a terminal window in which the agent goes on with the conversation. */
export async function continueInNewTerminal(parts: RunParts, runId: string): Promise<void> {
  refuseIfBusy(parts, runId);
  const { path: folder, env, command } = await conversationOf(parts, runId);
  const users = ownEnvironment(await parts.environment());
  const opener = await terminal(parts, users);
  if (process.platform === 'win32') return launch([...opener, ...command], folder, env);

  // Many terminals hand the window to a process that is already running, with a folder and variables of
  // its own. So a script sets them. It holds only what Rolecall adds, and so none of the user's secrets.
  const hidden = [...(await secretVariables(parts)), MARKER_VARIABLE].filter((name) => /^\w+$/.test(name));
  const added = Object.entries(env).filter(([name, value]) => name === 'PATH' || value !== users[name]);
  const lines = [
    '#!/bin/sh',
    `cd ${quote([folder])} || exit`,
    `unset ${hidden.join(' ')}`,
    ...added.map(([name, value = '']) => `export ${name}=${quote([value])}`),
    `${quote(command)} || { echo 'Press Enter to close.'; read -r _; }`,
  ];
  const script = path.join(runFolder(parts, runId), 'continue.command');
  await mkdir(path.dirname(script), { recursive: true });
  await writeFile(script, `${lines.join('\n')}\n`, { mode: 0o700 });
  await launch([...opener, script], folder, users);
}

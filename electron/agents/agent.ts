import type { SlashCommand } from '../../shared/agent.ts';
import type { Image } from '../../shared/issue.ts';
import { Problem, type ProblemReport } from '../../shared/problem.ts';
import type { AgentRequest, Answer, ToolEntry } from '../../shared/transcript.ts';
import type { Folders } from '../storage/folders.ts';

/** What an agent is told of a denial that came with no reason. */
export const DENIED = 'The user denied this. Do not try to get around that.';

export const OVER_BUDGET: ProblemReport = {
  message: 'The run reached your limit on cost.',
  fix: 'Resume it to allow as much again, or raise the limit in Settings.',
};

export const RATE_LIMITED: ProblemReport = {
  message: 'The model’s rate limit was reached.',
  fix: 'Try again once it has reset.',
};

/** The agent is logged out, rate-limited or unsafe in this worktree, so that another may take over. */
export class Unavailable extends Problem {}

/** A launch config's command and arguments. An empty command means the harness's own. */
export interface Program {
  command: string;
  args: string[];
}

export type OpenAgent = (program: Program, folders: Folders) => Agent;

/** What a piece of work asks of an agent, beyond the usual. */
export interface Needs {
  /** It starts in a folder below the top of the worktree. */
  inFolder?: boolean;
  access?: AgentLaunch['access'];
  sandboxed?: boolean;
  /** Its commands must reach `DISPLAY`. */
  display?: boolean;
  costLimit?: boolean;
}

/** A coding agent's command-line program. */
export interface Agent {
  /**
   * Instruction files that the CLI does not load itself. Rolecall reads them from the repository,
   * resolves their `@path` imports and adds them to `AgentLaunch.systemPrompt`.
   */
  instructionFiles: string[];
  /** How it falls short of keeping a limit on cost, if it does. */
  costCaveat?: string;
  /** Returns its name and version, or throws a Problem if it is missing or too old. */
  checkInstalled(env: NodeJS.ProcessEnv): Promise<string>;
  /** Returns how it is logged in, or throws a Problem if it is not. */
  checkLogin(env: NodeJS.ProcessEnv): Promise<string>;
  /** Throws a Problem for a need that it cannot meet safely, and returns a sentence for each that it meets only in part. */
  checkNeeds(needs: Needs): string[];
  /** The names of the user's MCP servers that a launch would have, read without starting any. Absent if it cannot tell. */
  configuredServers?(launch: Pick<AgentLaunch, 'env' | 'repository' | 'access'>): Promise<string[]>;
  start(launch: AgentLaunch): Promise<Conversation>;
  /** The command with which a person goes on with a conversation in a terminal, if there is one. */
  resumeCommand(conversation: string): string[] | null;
  /** Writes the repository's configuration into `launch.folder`, and returns the arguments to append to `resumeCommand`. */
  prepareResume?(launch: ConfigLaunch): Promise<string[]>;
}

/** The parts of a launch that determine which repository configuration an agent gets. */
export type ConfigLaunch = Pick<AgentLaunch, 'worktree' | 'cwd' | 'env' | 'folder' | 'repository' | 'access'>;

/** An MCP server that the agent starts and talks to over stdio. */
export interface McpServer {
  name: string;
  command: string;
  args: string[];
  /** Variables to set for it, on top of those that the agent passes on. */
  env: Record<string, string>;
  /** Serves it from this process instead, for an agent that can carry the messages: then nothing has to start. */
  connect?: () => Promise<McpRelay>;
}

/** Takes one JSON-RPC message to a server and gives its reply, or null for a message that gets none. */
export type McpRelay = (message: object) => Promise<object | null>;

export interface AgentLaunch {
  worktree: string;
  /** Where it works: the worktree, or a folder in it. */
  cwd: string;
  /** Null means the agent's own choice. */
  model: string | null;
  /** Rolecall's own set-up, which it must not change. */
  protectedPaths: string[];
  env: NodeJS.ProcessEnv;
  /** Names of variables that the agent's commands must not see, even if a shell profile sets them. */
  secretVariables: string[];
  /** A private folder for the files that the agent is started with. */
  folder: string;
  systemPrompt: string;
  /** What it may do without asking, in Claude Code's rule form. */
  allow: string[];
  sandboxed: boolean;
  /** Narrows what it can do at all, whatever is allowed. */
  access?: 'read-only' | 'none';
  /** Rolecall's own servers, beside the user's. Their tools only read, so they need no permission. */
  mcpServers?: McpServer[];
  /** A JSON Schema. Its reply then comes as an `answer` event. */
  answerSchema?: object;
  /** The id of an earlier conversation to go on with, under this launch's system prompt. */
  resume: string | null;
  /** What it may spend from now on. */
  budgetUsd: number | null;
  /** What the conversation that it resumes had cost. */
  spentUsd?: number;
  /** The user's checkout, the only place from which the repository's agent settings are read. */
  repository: { path: string; trusted: boolean };
}

export interface AgentMessage {
  text: string;
  images: Image[];
  /** The user typed `text` and it starts with `/`: the agent may run it as a slash command. Otherwise `text` is never interpreted. */
  isSlashCommand?: boolean;
}

/** A command or subagent that continues to run after the agent's turn has ended. */
export interface BackgroundTask {
  id: string;
  description: string;
}

/** A started agent. Its processes are ended from outside, by the run's marker. */
export interface Conversation {
  /** Ends when the process has. An end that nobody asked for throws a Problem. */
  events: AsyncIterable<AgentEvent>;
  /** A `heard` event with the same id follows once the agent has taken the message in. */
  send(id: number, message: AgentMessage): void;
  answer(requestId: string, answer: Answer): void;
  /** Lets an idle agent exit, or makes a busy one stop. */
  close(): Promise<void>;
}

/** Whether the project's stored rules, as they are now, would have spared a request. */
export type AllowedBy = (rules: string[]) => boolean;

export type AgentEvent =
  | { type: 'started'; conversation: string }
  | { type: 'heard'; id: number }
  /** More of the text that is being written. */
  | { type: 'delta'; text: string }
  /** A finished piece of text, which replaces the deltas before it. */
  | { type: 'text'; text: string }
  | { type: 'note'; text: string }
  | { type: 'tool'; id: string; tool: string; subject: string }
  | { type: 'toolResult'; id: string; result: Pick<ToolEntry, 'state' | 'output' | 'diff'> }
  | { type: 'request'; id: string; request: AgentRequest; allowedBy?: AllowedBy }
  | { type: 'withdrawn'; id: string }
  | { type: 'answer'; value: unknown }
  /** The tokens used since the last such event, from an agent that gives no cost. */
  | { type: 'usage'; tokens: number }
  /** The total for the conversation so far. */
  | { type: 'cost'; costUsd: number }
  | { type: 'failed'; problem: ProblemReport; loggedOut?: boolean }
  /** It has met a rate limit. Unless it has given up, it tries again by itself. */
  | { type: 'limited'; until: number | null; gaveUp: boolean }
  /** The conversation that it was to resume no longer exists. */
  | { type: 'lost' }
  /** The complete list of slash commands that the agent accepts. */
  | { type: 'commands'; commands: SlashCommand[] }
  /** The account that pays for the model, such as `Claude subscription` or `API key from ANTHROPIC_API_KEY`. */
  | { type: 'login'; description: string }
  /** The complete list of running background tasks. When one ends, the agent starts another turn, which ends with `idle`. */
  | { type: 'background'; tasks: BackgroundTask[] }
  /** The turn has ended and no message is queued. Background tasks may still be running. */
  | { type: 'idle' };

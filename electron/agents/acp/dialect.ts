import type { AgentLaunch, Needs } from '../agent.ts';
import type { LocalCommand } from './slash-commands.ts';

/** The account that codex-acp reports in `_auth/status_update`. */
export interface AuthStatus {
  kind: string;
  label: string;
  detail?: string;
}

/** What one agent is started with, beyond the launch config's own command and arguments. */
export interface Start {
  args?: string[];
  env?: NodeJS.ProcessEnv;
  /** The system prompt is among these, so the protocol need not carry it. */
  hasSystemPrompt?: boolean;
  /** So is the model. */
  hasModel?: boolean;
  /** Something that the user should know about this start. */
  note?: string;
  /** Repository instructions to append to a system prompt that the protocol carries. */
  instructions?: string;
  commands?: LocalCommand[];
  /** For an agent that announces a retry in a `thought`: the provider's error text. */
  readRetriedError?(thought: string): Promise<string | undefined>;
  /** Names the account that pays for the session's `model`, if it is known. */
  describeLogin?(session: { model?: string; authStatus?: AuthStatus }): string | undefined;
}

/** All that sets one agent apart from others that speak the Agent Client Protocol. */
export interface Dialect {
  name: string;
  command: string;
  instructionFiles: string[];
  /** What to do when it is logged out. */
  loginFix: string;
  /** What to do about a billing error, as a sentence without a final period. */
  billingFix?: string;
  /** How it falls short of keeping a limit on cost, unless it reports no cost at all. */
  costCaveat?: string;
  /** It tells of a failed turn only in a last message, which unlike the model's has no id. */
  failsInText?: boolean;
  /** It loads a skill wherever a message contains `$name`. */
  loadsMentionedSkills?: boolean;
  /** For one that retries in silence: captures the provider's words from a line on standard error. */
  retryInLog?: RegExp;
  /** Returns its name and version, or throws a Problem. */
  checkInstalled(env: NodeJS.ProcessEnv): Promise<string>;
  /** Without it, the agent counts as logged in if it opens a session. */
  checkLogin?(env: NodeJS.ProcessEnv): Promise<string>;
  checkNeeds(needs: Needs): string[];
  prepare(launch: AgentLaunch): Start | Promise<Start>;
  resumeCommand(conversation: string): string[] | null;
}

import type { AvailableCommand } from '@agentclientprotocol/sdk';
import type { SlashCommand } from '../../../shared/agent.ts';

/** A command that the CLI has in a terminal but does not list over the protocol. */
export interface LocalCommand extends SlashCommand {
  /** Returns the message to send in its place. Without it, the agent runs the command itself. */
  expand?: (args: string) => string;
}

/** `text` is sent verbatim if the agent runs it as a command, and as an ordinary message otherwise. */
export interface ResolvedCommand {
  type: 'native' | 'expanded' | 'unknown';
  text: string;
}

/** The slash commands of one session. Local commands take precedence over those that the agent lists. */
export class SlashCommandRegistry {
  readonly #localCommands: LocalCommand[];
  #commands = new Map<string, LocalCommand>();
  #skillNames = new Set<string>();

  constructor(localCommands: LocalCommand[] = []) {
    this.#localCommands = localCommands;
    this.setAgentCommands([]);
  }

  setAgentCommands(available: AvailableCommand[]): void {
    // Codex lists a skill as `$name` and loads it when a message mentions that name.
    const skills = available
      .filter(({ name }) => name.startsWith('$'))
      .map(({ name, description }) => ({
        name: name.slice(1),
        description,
        expand: (args: string) => `Use ${name} ${args}`.trim(),
      }));
    const commands = available
      .filter(({ name }) => !name.startsWith('$'))
      .map(({ name, description, input }) => ({
        name,
        description,
        ...(input?.hint && { argumentHint: input.hint }),
      }));
    this.#skillNames = new Set(skills.map(({ name }) => name));
    this.#commands = new Map(
      [...skills, ...commands, ...this.#localCommands].map((command) => [command.name, command]),
    );
  }

  listCommands(): SlashCommand[] {
    return [...this.#commands.values()].map(({ expand, ...command }) => command);
  }

  /** Inserts an invisible word joiner into each `$name` that would load a skill. */
  escapeSkillMentions(text: string): string {
    return text.replace(/\$([\w:-]+)/g, (mention, name: string) =>
      this.#skillNames.has(name) ? `$\u2060${name}` : mention,
    );
  }

  resolveCommand(text: string): ResolvedCommand {
    const [, name = '', args = ''] = /^\s*\/(\S+)\s*(.*)$/s.exec(text) ?? [];
    const command = this.#commands.get(name);
    if (!command) return { type: 'unknown', text };
    return command.expand
      ? { type: 'expanded', text: command.expand(args.trim()) }
      : { type: 'native', text: text.trim() };
  }
}

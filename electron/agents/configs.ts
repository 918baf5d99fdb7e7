import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { BLANK_CONFIG, type LaunchConfig, type LaunchFields, type NamedAgent } from '../../shared/agent.ts';
import { Problem } from '../../shared/problem.ts';
import type { Context } from '../context.ts';
import { refuseSecrets } from './credentials.ts';

const NAME = /^[\p{L}\p{N}][\p{L}\p{N} _.-]{0,63}$/u;
const LONGEST_TEXT = 1_000_000;
const LISTS = ['allowedModels', 'capabilities', 'credentialRefs', 'stages'] as const;

function checked<Config extends LaunchFields>(given: Config): Config {
  const config = {
    ...given,
    command: given.command.trim(),
    folder: given.folder.trim(),
    model: given.model.trim(),
  };
  for (const list of LISTS) {
    const items = config[list].map((item) =>
      list === 'stages' || list === 'capabilities' ? item.trim().toLowerCase() : item.trim(),
    );
    Object.assign(config, { [list]: [...new Set(items.filter(Boolean))] });
  }
  const { harness, command, folder, model, allowedModels } = config;
  if (harness === 'acp' && !command)
    throw new Problem(
      'An ACP agent needs a command.',
      'Name the program that speaks ACP on its standard input and output.',
      'command',
    );
  assertInsideWorktree(folder, 'folder');
  if (model && allowedModels.length > 0 && !allowedModels.includes(model))
    throw new Problem(`${model} is not among the allowed models.`, 'Allow it, or choose another.', 'model');
  if (config.systemPrompt.length + config.persona.length > LONGEST_TEXT)
    throw new Problem('The prompt is over a million characters.', 'Shorten it.', 'systemPrompt');
  refuseSecrets(config.credentialRefs, config.env);
  return config;
}

/** The user's named agents and their launch configs. */
export class AgentConfigs {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  async list(): Promise<NamedAgent[]> {
    return this.#context.database
      .all<{ name: string }>('SELECT name FROM agents ORDER BY name')
      .map(({ name }) => this.find(name)!);
  }

  find(name: string): NamedAgent | undefined {
    const row = this.#context.database.get<{ name: string; configs: string }>(
      'SELECT * FROM agents WHERE name = ?',
      name.trim(),
    );
    return row && { name: row.name, configs: JSON.parse(row.configs) as LaunchConfig[] };
  }

  async get(name: string): Promise<NamedAgent> {
    return this.#required(name);
  }

  /** Appends a config, making the agent if it is new. */
  async add(name: string, fields: Partial<LaunchFields>): Promise<LaunchConfig> {
    if (!NAME.test(name.trim()))
      throw new Problem(
        `“${name}” cannot name an agent.`,
        'Use up to 64 letters, digits, spaces, dots and dashes.',
        'name',
      );
    const config = checked({ ...BLANK_CONFIG, ...fields, id: randomUUID().slice(0, 8), version: 1 });
    this.#context.database.transaction(() =>
      this.#save(name.trim(), [...(this.find(name)?.configs ?? []), config]),
    );
    return config;
  }

  /** Changes the given fields of a config, by default the top one, and keeps the others. */
  async set(name: string, fields: Partial<LaunchFields>, configId?: string): Promise<LaunchConfig> {
    return this.#edit(name, configId, (configs, index) => {
      const next = checked({ ...configs[index]!, ...fields });
      if (!isDeepStrictEqual(next, configs[index])) next.version++;
      return (configs[index] = next);
    });
  }

  /** Moves a config to a place in the order, counted from 0. */
  async move(name: string, configId: string, to: number): Promise<void> {
    this.#edit(name, configId, (configs, index) => configs.splice(to, 0, ...configs.splice(index, 1)));
  }

  /** Removes a config, and the agent with its last one. Returns what was removed. */
  async remove(name: string, configId?: string): Promise<LaunchConfig> {
    return this.#edit(name, configId, (configs, index) => configs.splice(index, 1)[0]!);
  }

  #required(name: string): NamedAgent {
    const agent = this.find(name);
    if (!agent)
      throw new Problem(
        `There is no agent “${name}”.`,
        `Make it with: rolecall agent config add ${JSON.stringify(name)}`,
        'agent',
      );
    return agent;
  }

  #edit<Result>(
    name: string,
    configId: string | undefined,
    change: (configs: LaunchConfig[], index: number) => Result,
  ): Result {
    return this.#context.database.transaction(() => {
      const { configs } = this.#required(name);
      const index = configId === undefined ? 0 : configs.findIndex(({ id }) => id === configId);
      if (index < 0) throw new Problem(`${name} has no config ${configId}.`);
      const result = change(configs, index);
      this.#save(name, configs);
      return result;
    });
  }

  #save(name: string, configs: LaunchConfig[]): void {
    const { database, changes } = this.#context;
    if (configs.length === 0) database.run('DELETE FROM agents WHERE name = ?', name.trim());
    else
      database.run(
        'INSERT INTO agents VALUES (?, ?) ON CONFLICT DO UPDATE SET configs = excluded.configs',
        name.trim(),
        JSON.stringify(configs),
      );
    changes.announce('settings');
  }
}

/** Throws unless `directory`, the value of the input `field`, is a relative path that stays inside the worktree. */
export function assertInsideWorktree(directory: string, field: string): void {
  if (path.isAbsolute(directory) || path.normalize(directory).split(path.sep)[0] === '..')
    throw new Problem(
      `${directory} is not inside the worktree.`,
      'Give a directory of the repository, such as packages/web.',
      field,
    );
}

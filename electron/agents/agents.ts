import {
  type AgentUsed,
  BLANK_CONFIG,
  type Detected,
  type Harness,
  KNOWN_HARNESSES,
  type LaunchConfig,
} from '../../shared/agent.ts';
import { Problem, report } from '../../shared/problem.ts';
import type { Context } from '../context.ts';
import type { Settings } from '../settings/settings.ts';
import type { Agent } from './agent.ts';
import { AgentConfigs, assertInsideWorktree } from './configs.ts';
import { openAgent } from './harnesses.ts';

/** A config that may do a piece of work. */
export interface Candidate {
  used: AgentUsed;
  config: LaunchConfig;
  /** Nobody chose it: it is tried because it may be installed. */
  automatic: boolean;
}

export interface Wanted {
  stage: string;
  /** A named agent or a harness. By default the user's usual agent, or else whichever is installed. */
  agent?: string;
  model?: string;
  /** Replaces the working directory of each config. */
  directory?: string;
}

/** A harness as it is with no configuration. */
const bare = (harness: Harness): LaunchConfig => ({ ...BLANK_CONFIG, harness, id: harness, version: 0 });

/** The agents that can be started: the installed harnesses, and the user's launch configs for them. */
export class Agents {
  readonly configs: AgentConfigs;
  readonly #context: Context;
  readonly #settings: Settings;

  constructor(context: Context, settings: Settings) {
    this.#context = context;
    this.#settings = settings;
    this.configs = new AgentConfigs(context);
  }

  open(config: LaunchConfig): Promise<Agent> {
    return openAgent(config, this.#context.folders);
  }

  /** Which harnesses are installed and, if `logins`, logged in, which takes a second or so to learn. */
  async detect({ logins = true } = {}): Promise<Detected[]> {
    const env = await this.#context.environment();
    const look = async (harness: Harness): Promise<Detected> => {
      const found: Detected = { harness, version: null, login: null, problem: null };
      try {
        const agent = await this.open(bare(harness));
        found.version = await agent.checkInstalled(env);
        if (logins) found.login = await agent.checkLogin(env);
      } catch (error) {
        found.problem = report(error);
      }
      return found;
    };
    return Promise.all(KNOWN_HARNESSES.map(look));
  }

  /** How the configs that would do these pieces of work fall short of keeping the user's limit on cost. No credential is fetched. */
  async costCaveats(work: Wanted[]): Promise<string[]> {
    if ((await this.#settings.user()).maxCostUsd === null) return [];
    const env = await this.#context.environment();
    const caveats = new Set<string>();
    for (const wanted of work)
      // Where none fits, the start itself says why.
      for (const { config, automatic } of await this.candidates(wanted).catch(() => [])) {
        const agent = await this.open(config);
        if (automatic && !(await agent.checkInstalled(env).catch(() => null))) continue;
        if (agent.costCaveat) caveats.add(agent.costCaveat);
        if (automatic) break;
      }
    return [...caveats];
  }

  /** Sets the agent that runs use unless told otherwise. Empty means whichever is installed. */
  async setDefault(name: string): Promise<void> {
    await this.#settings.changeUser({ defaultAgent: name && (await this.spelling(name)) });
  }

  /** The agent that runs use unless told otherwise, or an empty string. It throws if that one has been removed. */
  async usual(): Promise<string> {
    const { defaultAgent } = await this.#settings.user();
    if (!defaultAgent) return '';
    return this.spelling(defaultAgent).catch(() => {
      throw new Problem(
        `Your usual agent, “${defaultAgent}”, does not exist.`,
        'Choose another in Settings, under Agents, or with “rolecall agent default NAME”.',
        'agent',
      );
    });
  }

  /** The name of a named agent or a harness as it is stored. It throws if there is no such agent. */
  async spelling(name: string): Promise<string> {
    const found =
      this.configs.find(name)?.name ?? KNOWN_HARNESSES.find((known) => known === name.trim().toLowerCase());
    if (found) return found;
    const names = [...KNOWN_HARNESSES, ...(await this.configs.list()).map((agent) => agent.name)];
    throw new Problem(`There is no agent “${name}”.`, `Use one of: ${names.join(', ')}.`, 'agent');
  }

  /** The enabled configs that serve a stage, in the order in which they are tried. */
  async candidates({ stage, agent, model, directory }: Wanted): Promise<Candidate[]> {
    if (directory) assertInsideWorktree(directory, 'directory');
    const name = await (agent?.trim() ? this.spelling(agent) : this.usual());
    const named = this.configs.find(name);
    const harness = KNOWN_HARNESSES.find((known) => known === name);
    const configs = named?.configs ?? (harness ? [harness] : KNOWN_HARNESSES).map(bare);
    const serving = configs.filter(
      ({ enabled, stages }) => enabled && (stages.length === 0 || stages.includes(stage)),
    );
    if (serving.length === 0)
      throw new Problem(
        `${name} has no enabled config that serves the ${stage} stage.`,
        'Add or enable one in Settings.',
        'agent',
      );

    // A model means something to one harness only, so a config that stands in keeps its own unless it lists that one.
    const takes = ({ allowedModels }: LaunchConfig, index: number): boolean =>
      allowedModels.length > 0 ? allowedModels.includes(model!) : !named || index === 0;
    const first = model ? serving.findIndex(takes) : 0;
    if (first < 0)
      throw new Problem(
        `${name} does not allow the model ${model}.`,
        `Choose one of: ${serving.flatMap(({ allowedModels }) => allowedModels).join(', ')}.`,
        'model',
      );
    return serving
      .map((config, index) => {
        const own = config.model || (config.allowedModels[0] ?? null);
        const used = {
          name: named?.name ?? config.harness,
          harness: config.harness,
          configId: config.id,
          version: config.version,
        };
        return {
          config: directory ? { ...config, folder: directory } : config,
          automatic: !name,
          used: { ...used, model: model && takes(config, index) ? model : own },
        };
      })
      .slice(first);
  }
}

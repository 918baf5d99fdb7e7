import { existsSync } from 'node:fs';
import path from 'node:path';
import type Conf from 'conf';
import type { Options } from 'conf';
import { problemText, report } from '../../shared/problem.ts';
import { ROUTING_DEFAULTS, type RoutingSettings } from '../../shared/routing.ts';
import type { ProjectSettings, Suggestions, UserSettings } from '../../shared/settings.ts';
import type { Context } from '../context.ts';
import type { Projects } from '../projects/projects.ts';
import { readText, writeText } from '../storage/text-file.ts';
import { refuseLinkOut } from './links.ts';

type Stored = Record<string, unknown>;

/** electron-store in the app; in the command its base, conf, which reads the same file. */
export type OpenStore = (
  options: Pick<Options<Stored>, 'cwd' | 'deserialize' | 'serialize'> & { name: string },
) => Promise<Conf<Stored>>;

export const openConf: OpenStore = async ({ name, ...options }) =>
  new (await import('conf')).default({ ...options, configName: name });

const reading = async (): Promise<
  typeof import('./parse.ts') & typeof import('../../shared/settings.ts')
> => ({
  ...(await import('./parse.ts')),
  ...(await import('../../shared/settings.ts')),
});

/** The user's settings and each project's. Both files are read afresh each time, so outside edits count. */
export class Settings {
  /** The default persona of this launch, in place of the stored one. */
  launchPersona?: string;
  readonly #context: Context;
  readonly #projects: Projects;
  readonly #openStore: OpenStore;
  readonly #userFile: string;
  #store?: Conf<Stored>;

  constructor(context: Context, projects: Projects, openStore: OpenStore) {
    this.#context = context;
    this.#projects = projects;
    this.#openStore = openStore;
    this.#userFile = path.join(context.folders.config, 'settings.json');
  }

  async user(): Promise<UserSettings & { unknown: string[] }> {
    const { validate, unknownNames, userSettings } = await reading();
    const stored = existsSync(this.#userFile) ? (await this.#userStore()).store : {};
    return { ...validate(this.#userFile, stored, userSettings), unknown: unknownNames(stored, userSettings) };
  }

  /** The routing settings in force. */
  async routing(): Promise<RoutingSettings & { warning?: string }> {
    const stored = await this.storedRouting();
    return { ...stored, defaultPersona: this.launchPersona ?? stored.defaultPersona };
  }

  /** Every list of issues asks for these, so with no file nothing is loaded, and a bad file is only a warning. */
  async storedRouting(): Promise<RoutingSettings & { warning?: string }> {
    if (!existsSync(this.#userFile)) return ROUTING_DEFAULTS;
    return this.user().then(
      ({ routing, defaultPersona }) => ({ routing, defaultPersona }),
      (error: unknown) => ({
        ...ROUTING_DEFAULTS,
        warning: `Routing uses its default settings. ${problemText(report(error))}`,
      }),
    );
  }

  async changeUser(change: Partial<UserSettings>): Promise<void> {
    const { validate, userSettings } = await reading();
    validate(this.#userFile, change, userSettings);
    const store = await this.#userStore();
    // The database's write lock keeps another process from saving between this one's read and its write.
    this.#context.database.transaction(() => store.set(change));
    this.#context.changes.announce('settings');
  }

  /** From the user's checkout, never from a worktree. `unknown` names the settings that mean nothing here. */
  async project(projectId: number): Promise<ProjectSettings & { unknown: string[] }> {
    const { validate, unknownNames, projectSettings } = await reading();
    const { file, stored } = await this.#projectFile(projectId);
    return { ...validate(file, stored, projectSettings), unknown: unknownNames(stored, projectSettings) };
  }

  async changeProject(projectId: number, change: Partial<ProjectSettings>): Promise<void> {
    const { validate, projectSettings, editSettings } = await reading();
    const { file } = await this.#projectFile(projectId);
    await refuseLinkOut((await this.#projects.get(projectId)).path, file);
    validate(file, change, projectSettings);
    this.#context.database.transaction(() => writeText(file, editSettings(readText(file), change)));
    this.#context.changes.announce('settings');
  }

  async suggest(projectId: number): Promise<Suggestions> {
    return (await import('./suggest.ts')).suggest(await this.#projects.checkout(projectId));
  }

  async #userStore(): Promise<Conf<Stored>> {
    const { editSettings, parseObject, userSettings } = await reading();
    // The store's own reading turns what is not UTF-8 into other characters, and would save those.
    const deserialize = (): Stored => parseObject(this.#userFile, readText(this.#userFile), userSettings);
    const serialize = (stored: Stored): string =>
      editSettings(
        readText(this.#userFile),
        Object.fromEntries(
          Object.entries(stored).filter(([name]) => Object.hasOwn(userSettings.shape, name)),
        ),
      );
    return (this.#store ??= await this.#openStore({
      cwd: this.#context.folders.config,
      name: 'settings',
      deserialize,
      serialize,
    }));
  }

  async #projectFile(projectId: number): Promise<{ file: string; stored: Stored }> {
    const { parseObject, projectSettings } = await reading();
    const file = path.join((await this.#projects.get(projectId)).path, '.rolecall', 'settings.json');
    const text = existsSync(file) ? readText(file) : '';
    return { file, stored: parseObject(file, text, projectSettings) };
  }
}

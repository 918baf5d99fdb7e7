import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { globFiles, listConfigDirectories, listDifferingFiles } from '../acp/repository-files.ts';
import { type AgentLaunch, Unavailable } from '../agent.ts';

const PLUGIN_FOLDERS = ['.opencode/plugin', '.opencode/plugins'];
const CONFIGS = ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc'];
const PACKAGE = /^(@[\w-][\w.-]*\/)?\w[\w.-]*(@[\w.^~-]+)?$/;

/** The plugins that a config file names. */
async function pluginsIn(file: string): Promise<unknown[]> {
  const text = await readFile(file, 'utf8').catch(() => '');
  const config = parse(text) as { plugin?: unknown; plugins?: unknown } | null | undefined;
  return [config?.plugin ?? [], config?.plugins ?? []].flat();
}

/**
 * OpenCode loads the worktree's plugins even with project config disabled. Throws `Unavailable` if there are any,
 * except packages that the trusted checkout names too and files that are identical there.
 */
export async function refusePlugins(launch: AgentLaunch): Promise<void> {
  const { worktree, repository } = launch;
  const refuse = (name: string): never => {
    throw new Unavailable(
      `OpenCode would run the plugins in ${name}, and cannot be told not to.`,
      repository.trusted
        ? 'Use the same plugin files in the worktree and your checkout, under .opencode/plugins, or use another agent.'
        : 'Trust the repository, or use another agent.',
      'agent',
    );
  };
  for (const directory of listConfigDirectories(launch)) {
    for (const plugins of PLUGIN_FOLDERS.map((name) => path.posix.join(directory, name))) {
      const entries = await readdir(path.join(worktree, plugins)).catch(() => []);
      const scripts = entries.filter((name) => /\.[jt]s$/i.test(name)).map((name) => `${plugins}/${name}`);
      if (scripts.length === 0) continue;
      const files = [...scripts, ...(await globFiles(worktree, plugins, ['*/**']))];
      if (!repository.trusted || (await listDifferingFiles(launch, files)).length > 0) refuse(plugins);
    }
    for (const config of CONFIGS.map((name) => path.posix.join(directory, name))) {
      const trusted = repository.trusted ? await pluginsIn(path.join(repository.path, config)) : [];
      const isTrusted = (plugin: unknown): boolean =>
        typeof plugin === 'string' && PACKAGE.test(plugin) && trusted.includes(plugin);
      if (!(await pluginsIn(path.join(worktree, config))).every(isTrusted)) refuse(config);
    }
  }
}

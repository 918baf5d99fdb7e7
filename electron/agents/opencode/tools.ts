import { existsSync } from 'node:fs';
import { cp, mkdir, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { globFiles, listConfigDirectories } from '../acp/repository-files.ts';
import type { AgentLaunch } from '../agent.ts';

const CODE_DIRECTORIES = ['tool', 'tools', 'plugin', 'plugins'];

/**
 * Creates an OPENCODE_CONFIG_DIR with the custom tools and plugins of the checkout's nearest `.opencode`, if it has
 * any. The checkout's own directory cannot be used, because OpenCode would install packages into it.
 */
export async function createToolDirectory(launch: AgentLaunch): Promise<string | undefined> {
  for (const directory of listConfigDirectories(launch).toReversed()) {
    const source = path.join(launch.repository.path, directory, '.opencode');
    if ((await globFiles(source, '', [`{${CODE_DIRECTORIES.join()}}/*.{js,ts}`])).length === 0) continue;
    const destination = path.join(launch.folder, 'opencode-tools');
    await rm(destination, { recursive: true, force: true });
    await mkdir(destination);
    // Symlinks keep relative imports working. Without installed packages, only a copy can import those that OpenCode installs.
    const hasPackages = existsSync(path.join(source, 'node_modules'));
    for (const name of hasPackages ? CODE_DIRECTORIES : [...CODE_DIRECTORIES, 'lib', 'package.json']) {
      const [from, to] = [path.join(source, name), path.join(destination, name)];
      if (existsSync(from))
        await (hasPackages ? symlink(from, to, 'junction') : cp(from, to, { recursive: true }));
    }
    return destination;
  }
  return undefined;
}

import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { git } from '../../git/git.ts';
import { type Config, filterConfig, getSetting, mergeConfigs, toStrings } from '../acp/config-files.ts';
import type { AgentLaunch } from '../agent.ts';

const PROFILE = 'rolecall-read-only';
const PATHSPECS = [':(glob)**/.env*', ':(glob,exclude)**/node_modules/**'];

/**
 * Filesystem permissions that deny the `.env*` files of the worktree and the checkout.
 * Tracked ones, such as `.env.example`, are left: git would show them anyway, and `git diff` fails without them.
 */
async function listEnvFileDenials({ worktree, repository, env }: AgentLaunch): Promise<Config> {
  const filesystem: Record<string, 'deny'> = {};
  for (const top of new Set([worktree, repository.path])) {
    // The login is checked in an empty folder.
    if (!existsSync(path.join(top, '.git'))) continue;
    const { stdout } = await git({ path: top, env }, ['ls-files', '-z', '--others', '--', ...PATHSPECS]);
    for (const name of stdout.split('\0').filter(Boolean)) {
      // The sandbox does not start if told to hide a link.
      const file = await realpath(path.join(top, name)).catch(() => null);
      // Codex takes a path with one of these signs for a pattern.
      if (file) filesystem[file.replace(/[*[\]{}]/g, '?')] = 'deny';
    }
  }
  return filesystem;
}

/** The filesystem denials of the default permission profile in `config` and of the profiles that it extends. */
function listProfileDenials(config: Config): Config[] {
  const isDenial = (value: unknown): boolean => value === 'deny' || value === 'none';
  const profiles = new Set(toStrings(config.default_permissions));
  for (const name of profiles)
    for (const parent of toStrings(getSetting(config, 'permissions', name, 'extends'))) profiles.add(parent);
  return [...profiles].flatMap((name) => {
    const filesystem = getSetting(config, 'permissions', name, 'filesystem');
    return [
      filterConfig(filesystem, { '*': isDenial, glob_scan_max_depth: Number.isInteger }),
      filterConfig(filesystem, { '*': { '*': isDenial } }),
    ];
  });
}

/**
 * Settings for a permission profile that denies every path that the user or the checkout denies. Read-only work also loses the `.env*`
 * files. A coding run keeps them: Codex applies a denial even to a command that the user allows, such as a test.
 */
export async function buildPermissionProfile(
  launch: AgentLaunch,
  userConfig: Config,
  checkoutConfig: Config,
): Promise<Config> {
  const isReadOnly = launch.access === 'read-only';
  if (!isReadOnly && !checkoutConfig.default_permissions && !checkoutConfig.permissions) return {};
  const filesystem = mergeConfigs([
    ...[userConfig, mergeConfigs([userConfig, checkoutConfig])].flatMap(listProfileDenials),
    isReadOnly ? await listEnvFileDenials(launch) : {},
  ]);
  return { default_permissions: PROFILE, permissions: { [PROFILE]: { extends: ':read-only', filesystem } } };
}

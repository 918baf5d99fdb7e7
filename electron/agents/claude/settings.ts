import path from 'node:path';
import { defu } from 'defu';
import type { ConfigLaunch } from '../agent.ts';
import {
  type DirectoryPair,
  type PathScope,
  resolveAllowRules,
  resolveRestrictingRules,
  resolveSettingsPath,
} from './path-rules.ts';
import { resolveHookScripts, resolveShellScripts } from './scripts.ts';
import {
  asObject,
  getHomeDirectory,
  getUserConfigDirectory,
  mapValues,
  readSettingsFile,
  type Settings,
} from './settings-files.ts';

type SettingsLaunch = Pick<ConfigLaunch, 'worktree' | 'cwd' | 'env' | 'repository'>;

const COMMAND_KEYS = [
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
  'otelHeadersHelper',
];

/** The keys of `settings` that only restrict the agent, with their paths resolved. */
function resolveRestrictions(settings: Settings, scope: PathScope): Settings {
  const { permissions, sandbox, claudeMdExcludes, disabledMcpjsonServers } = settings;
  const resolvePaths = (files: string[] = []): string[] => [
    ...new Set(
      files.map((file) => resolveSettingsPath(file, scope)).flatMap((pair) => [pair.worktree, pair.checkout]),
    ),
  ];
  const [denyRead, denyWrite] = [sandbox?.filesystem?.denyRead, sandbox?.filesystem?.denyWrite];
  return {
    permissions: {
      ask: resolveRestrictingRules(permissions?.ask, scope),
      deny: resolveRestrictingRules(permissions?.deny, scope),
    },
    ...((denyRead ?? denyWrite) && {
      sandbox: { filesystem: { denyRead: resolvePaths(denyRead), denyWrite: resolvePaths(denyWrite) } },
    }),
    claudeMdExcludes,
    disabledMcpjsonServers,
  };
}

function resolveSandbox(sandbox: NonNullable<Settings['sandbox']>, scope: PathScope): Settings['sandbox'] {
  const { filesystem, credentials } = sandbox;
  const resolvePaths = (files?: string[]): string[] | undefined =>
    files?.map((file) => resolveSettingsPath(file, scope).worktree);
  return {
    ...sandbox,
    filesystem: filesystem && {
      ...filesystem,
      ...{ denyRead: undefined, denyWrite: undefined },
      allowRead: resolvePaths(filesystem.allowRead),
      allowWrite: resolvePaths(filesystem.allowWrite),
    },
    credentials: credentials && {
      ...credentials,
      files: credentials.files?.flatMap((file) => {
        const { worktree, checkout } = resolveSettingsPath(file.path, scope);
        return [...new Set([worktree, checkout])].map((resolved) => ({ ...file, path: resolved }));
      }),
    },
  };
}

function resolveMarketplace(marketplace: unknown, checkoutDirectory: string): unknown {
  const source = asObject(asObject(marketplace).source);
  return ['directory', 'file'].includes(source.source as string) && typeof source.path === 'string'
    ? { ...asObject(marketplace), source: { ...source, path: path.resolve(checkoutDirectory, source.path) } }
    : marketplace;
}

/** The keys of a trusted repository's `settings` that `resolveRestrictions` omits, with their paths resolved. */
function resolveTrustedKeys(settings: Settings, scope: PathScope): Settings {
  const { permissions, sandbox, hooks, extraKnownMarketplaces } = settings;
  const { checkout } = scope.base;
  // The run's worktree is Rolecall's to create and remove.
  const otherHooks = Object.entries(asObject(hooks)).filter(
    ([event]) => !/^Worktree(Create|Remove)$/.test(event),
  );
  const commands = COMMAND_KEYS.flatMap((key): [string, string][] =>
    typeof settings[key] === 'string' ? [[key, resolveShellScripts(settings[key], checkout)]] : [],
  );
  return {
    ...settings,
    ...Object.fromEntries(commands),
    ...{ claudeMdExcludes: undefined, disabledMcpjsonServers: undefined },
    permissions: {
      ...permissions,
      ...{ ask: undefined, deny: undefined },
      allow: resolveAllowRules(permissions?.allow, scope),
      additionalDirectories: permissions?.additionalDirectories?.map(
        (directory) => resolveSettingsPath(directory, scope).worktree,
      ),
    },
    sandbox: sandbox && resolveSandbox(sandbox, scope),
    hooks: resolveHookScripts(Object.fromEntries(otherHooks), scope.base),
    extraKnownMarketplaces: mapValues(extraKnownMarketplaces, (entry) => resolveMarketplace(entry, checkout)),
  };
}

/**
 * The settings to pass with `--settings`: those in the checkout, for the working directory and the repository
 * root, and the user's restrictions. An untrusted repository contributes only restrictions. Paths are made
 * absolute, because Claude Code would resolve them against the directory of the `--settings` file.
 */
export function resolveSettings({ worktree, cwd, env, repository }: SettingsLaunch): Settings {
  const root = { checkout: repository.path, worktree };
  const start = { checkout: path.join(root.checkout, path.relative(worktree, cwd)), worktree: cwd };
  const createScope = (base: DirectoryPair, relativeBase = base): PathScope => ({
    ...{ root, base, relativeBase, cwd },
    home: getHomeDirectory(env),
  });
  const layers = ['settings.local.json', 'settings.json'].flatMap((name) =>
    (cwd === worktree ? [root] : [start, root]).map((base) => ({
      settings: readSettingsFile(path.join(base.checkout, '.claude', name)),
      scope: createScope(base),
    })),
  );
  const userDirectory = getUserConfigDirectory(env);
  const userRestrictions = resolveRestrictions(
    readSettingsFile(path.join(userDirectory, 'settings.json')),
    createScope({ checkout: userDirectory, worktree: userDirectory }, start),
  );
  // A `!` rule negates the rules before it, so the shared file's come before the local file's.
  const restrictions = layers.toReversed().map(({ settings, scope }) => resolveRestrictions(settings, scope));
  const trustedKeys = repository.trusted
    ? layers.map(({ settings, scope }) => resolveTrustedKeys(settings, scope))
    : [];
  return defu({}, userRestrictions, ...restrictions, ...trustedKeys);
}

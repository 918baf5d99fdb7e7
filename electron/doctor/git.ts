import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import type { Finding } from '../../shared/finding.ts';
import { Problem } from '../../shared/problem.ts';
import { checkIdentity } from '../git/commit.ts';
import { type Checkout, git } from '../git/git.ts';
import { head } from '../git/head.ts';
import { readRemoteConfig } from '../git/remote-config.ts';
import { examine } from './examine.ts';

const INSTALL: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Install it with “xcode-select --install”.',
  win32: 'Install it with “winget install --id Git.Git -e”.',
};
const INSTALL_ON_LINUX =
  'Install it with “sudo apt-get install git” on Debian or Ubuntu, or “sudo dnf install git” on Fedora.';

/** The first version with `git add --sparse`. */
const MIN_GIT_VERSION = '2.34';

/** Returns the output of `git --version`, or throws if that version is below `MIN_GIT_VERSION`. */
async function checkGitVersion(checkout: Checkout): Promise<string> {
  const { stdout } = await git(checkout, ['--version']);
  const version = /\d+\.\d+/.exec(stdout)?.[0] ?? '';
  if (version.localeCompare(MIN_GIT_VERSION, 'en', { numeric: true }) >= 0) return stdout;
  throw new Problem(`Rolecall requires git ${MIN_GIT_VERSION} or later, but found ${stdout}.`);
}

/** Whether git is there, and knows who commits: in the repository, if one is given. */
export async function gitFindings(env: NodeJS.ProcessEnv, repository?: string): Promise<Finding[]> {
  const anywhere = { path: tmpdir(), env };
  const installed = await examine('git', () => checkGitVersion(anywhere), {
    fix: INSTALL[process.platform] ?? INSTALL_ON_LINUX,
  });
  if (installed.level !== 'ok') return [installed];
  const checkout = repository && existsSync(repository) ? { path: repository, env } : anywhere;
  const author = async (): Promise<string> => {
    await checkIdentity(checkout);
    return (await git(checkout, ['var', 'GIT_AUTHOR_IDENT'])).stdout.replace(/>[^>]*$/, '>');
  };
  return [installed, await examine('Commits as', author, { remedy: 'identity' })];
}

/** Whether a checkout has something to branch from, and somewhere to push to. */
export async function repositoryFindings(checkout: Checkout): Promise<Finding[]> {
  const found = await examine(
    'Repository',
    async () => `${checkout.path}, on ${(await head(checkout)).name}`,
  );
  if (found.message.includes('has no commits'))
    found.fix = 'Stage the files that belong in it, then run “git commit -m "First commit"”.';
  if (found.level !== 'ok' || (await readRemoteConfig(checkout)).remotes.length > 0) return [found];
  return [
    found,
    {
      name: 'Remote',
      level: 'warning',
      message: 'There is no remote, so finished work stays on a local branch.',
      fix: 'For pull requests, add one with “git remote add NAME URL”.',
    },
  ];
}

/** Tells git who the user is, for all their repositories. */
export async function setIdentity(
  env: NodeJS.ProcessEnv,
  identity: { name: string; email: string },
): Promise<void> {
  const [name, email] = [identity.name.trim(), identity.email.trim()];
  if (!/^[^<>\n]+$/.test(name)) throw new Problem('Enter a name, without < or >.', undefined, 'name');
  if (!/^[^\s<>@]+@[^\s<>@]+$/.test(email)) throw new Problem('Enter an email address.', undefined, 'email');
  for (const [key, value] of Object.entries({ name, email }))
    await git({ path: tmpdir(), env }, ['config', '--global', '--replace-all', '--', `user.${key}`, value]);
}

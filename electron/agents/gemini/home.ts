// Gemini CLI accepts additional instructions and settings only in its home directory. So each launch has
// its own GEMINI_CLI_HOME, in which everything else, such as logins and sessions, links to the user's.
import { copyFile, lstat, mkdir, readdir, rm, stat, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';

export interface HomeContent {
  /** Text by file name in `.gemini`. */
  files: Record<string, string>;
  /** Link targets by path in the home directory. They take precedence over the user's entries. */
  links: Record<string, string>;
  /** Entries of the user's `.gemini` that are not linked. */
  omittedNames: string[];
}

async function createLink(target: string, link: string): Promise<void> {
  const stats = await stat(target).catch(() => null);
  if (!stats) return;
  await mkdir(path.dirname(link), { recursive: true });
  // Windows allows junctions to every user, but file symlinks only in developer mode.
  if (stats.isDirectory()) await symlink(target, link, 'junction');
  // Gemini CLI skips a subagent whose file is a symlink.
  else if (target.endsWith('.md')) await copyFile(target, link);
  else await symlink(target, link).catch(() => copyFile(target, link));
}

/** Links each entry of `source` that `destination` lacks, and merges the directories that both have. */
async function linkMissingEntries(
  source: string,
  destination: string,
  omitted: string[] = [],
): Promise<void> {
  for (const name of await readdir(source).catch(() => [])) {
    if (omitted.includes(name)) continue;
    const [target, link] = [path.join(source, name), path.join(destination, name)];
    const existing = await lstat(link).catch(() => null);
    if (!existing) await createLink(target, link);
    else if (existing.isDirectory()) await linkMissingEntries(target, link);
  }
}

export async function createLaunchHome(home: string, userHome: string, content: HomeContent): Promise<void> {
  const [directory, userDirectory] = [path.join(home, '.gemini'), path.join(userHome, '.gemini')];
  await rm(home, { recursive: true, force: true });
  await mkdir(directory, { recursive: true, mode: 0o700 });
  // Sessions must outlive the launch, also on a machine where Gemini CLI has never run.
  for (const name of ['tmp', 'history']) await mkdir(path.join(userDirectory, name), { recursive: true });
  for (const [name, text] of Object.entries(content.files))
    await writeFile(path.join(directory, name), text, { mode: 0o600 });
  for (const [name, target] of Object.entries(content.links)) await createLink(target, path.join(home, name));
  await linkMissingEntries(userDirectory, directory, content.omittedNames);
  await linkMissingEntries(path.join(userHome, '.agents'), path.join(home, '.agents'));
}

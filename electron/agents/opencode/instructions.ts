import path from 'node:path';
import {
  findRepositoryFiles,
  listConfigDirectories,
  listTrackedFiles,
  listUnsafeFiles,
} from '../acp/repository-files.ts';
import { type AgentLaunch, Unavailable } from '../agent.ts';

const isExternal = (entry: string): boolean => /^(https?:\/\/|~\/)/.test(entry) || path.isAbsolute(entry);

/** The instruction file names, in order of precedence. */
function listFileNames(env: NodeJS.ProcessEnv): string[] {
  const ignoresClaude = [env.OPENCODE_DISABLE_CLAUDE_CODE, env.OPENCODE_DISABLE_CLAUDE_CODE_PROMPT].some(
    (value) => /^(1|true)$/i.test(value ?? ''),
  );
  return ['AGENTS.md', ...(ignoresClaude ? [] : ['CLAUDE.md']), 'CONTEXT.md'];
}

/** OpenCode always loads the instruction files below its working directory, and follows symlinks. */
async function assertSafeNestedFiles(launch: AgentLaunch, names: string[]): Promise<void> {
  const { worktree, env } = launch;
  const pathspecs = names.map((name) => `:(glob,icase)*/**/${name}`);
  const [unsafeFile] = await listUnsafeFiles(launch, await listTrackedFiles(worktree, env, pathspecs));
  if (unsafeFile)
    throw new Unavailable(
      `OpenCode would send the target of the symlink ${unsafeFile} to the model, and it is not part of the repository.`,
      'Remove the symlink, trust the repository, or use another agent.',
      'agent',
    );
}

/**
 * The `instructions` entries for the files that OpenCode does not search for without project config: those with
 * the first file name that exists, and the matches of the user's and the project's `instructions` globs.
 */
export async function listInstructions(
  launch: AgentLaunch,
  { userEntries, projectEntries }: { userEntries: string[]; projectEntries: string[] },
): Promise<string[]> {
  const { trusted } = launch.repository;
  const names = listFileNames(launch.env);
  const directories = listConfigDirectories(launch);
  const listGlobs = (entries: string[]): string[] => entries.filter((entry) => !isExternal(entry));
  const [namedFiles, userFiles, projectFiles] = await Promise.all([
    findRepositoryFiles(launch, directories, names),
    findRepositoryFiles(launch, directories, listGlobs(userEntries)),
    findRepositoryFiles(launch, directories, listGlobs(projectEntries), !trusted),
    trusted || assertSafeNestedFiles(launch, names),
  ]);
  const filesByName = Map.groupBy(namedFiles, ({ name }) => path.posix.basename(name));
  const selectedFiles = names.map((name) => filesByName.get(name)).find(Boolean) ?? [];
  return [
    ...[...selectedFiles, ...userFiles, ...projectFiles].map(({ file }) => file),
    ...(trusted ? projectEntries.filter(isExternal) : []),
  ];
}

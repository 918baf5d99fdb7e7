import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { type Checkout, git } from '../../git/git.ts';
import { isInside } from '../../storage/is-inside.ts';
import type { ConfigLaunch } from '../agent.ts';
import type { CopiedExtensions } from './extensions.ts';
import {
  INSTRUCTION_NAMES,
  InstructionCopier,
  listMarkdownFiles,
  readRegularFile,
  writeFileWithParents,
} from './instruction-copier.ts';
import { getUserConfigDirectory } from './settings-files.ts';

/** The directory from which Claude Code loads the repository's configuration, instead of from the worktree. */
export interface ConfigCopy extends CopiedExtensions {
  directory: string;
  /** Copies the files of the other directories, which Claude Code loads when the agent reads a file there. */
  copyNestedFiles(): Promise<void>;
}

/** The directories of `checkout` that have an instruction file or `.claude`, as relative POSIX paths. */
async function listConfiguredDirectories(checkout: Checkout): Promise<Set<string>> {
  const pathspecs = [...INSTRUCTION_NAMES, '.claude', '.claude/**'].map((name) => `:(glob)**/${name}`);
  // These names count even if they are ignored, but ignored directories such as node_modules are not searched.
  const exceptions = [...INSTRUCTION_NAMES, '.claude', '**/.claude/*'].map((name) => `--exclude=!${name}`);
  const queries = [
    ['--cached', '--others', '--exclude-standard', ...exceptions],
    ...(existsSync(path.join(checkout.path, '.gitmodules')) ? [['--recurse-submodules']] : []),
  ];
  const results = await Promise.all(
    queries.map((options) => git(checkout, ['ls-files', '-z', ...options, '--', ...pathspecs])),
  );
  return new Set(
    results
      .flatMap(({ stdout }) => stdout.split('\0'))
      .map((file) => path.posix.dirname(file.replace(/(^|\/)\.claude\/.*/s, '$1.claude'))),
  );
}

/** Copies the user's instructions in the directories above the checkout, unless those are above the worktree too. */
async function copyAncestorInstructions(launch: ConfigLaunch, outputDirectory: string): Promise<void> {
  let directory = launch.repository.path;
  while (directory !== path.dirname(directory)) {
    directory = path.dirname(directory);
    if (isInside(directory, launch.worktree)) return;
    const configDirectory = path.join(directory, '.claude');
    const configFiles =
      configDirectory === getUserConfigDirectory(launch.env)
        ? []
        : [
            'CLAUDE.md',
            ...(await listMarkdownFiles(path.join(configDirectory, 'rules'))).map((rule) => `rules/${rule}`),
          ];
    for (const file of ['CLAUDE.md', 'CLAUDE.local.md', ...configFiles.map((name) => `.claude/${name}`)]) {
      const content = await readRegularFile(path.join(directory, file));
      const outputName = `parent-${directory.split(path.sep).length}-${file.replaceAll('/', '-')}`;
      if (content)
        await writeFileWithParents(path.join(outputDirectory, '.claude/rules', outputName), content);
    }
  }
}

/**
 * Copies the checkout's instructions into `launch.folder`, and its extensions if it is trusted and access is not
 * narrowed. Resolves once the files that Claude Code loads at startup exist. The paths in `launch` must be real paths.
 */
export async function createConfigCopy(launch: ConfigLaunch): Promise<ConfigCopy> {
  const { repository, worktree, cwd, env, access } = launch;
  const checkout = { path: repository.path, env };
  const directory = path.join(launch.folder, 'repository');
  const segments = path.relative(worktree, cwd).split(path.sep).filter(Boolean);
  await rm(directory, { recursive: true, force: true });
  await mkdir(path.join(directory, ...segments), { recursive: true });

  const instructions = new InstructionCopier(checkout, directory, repository.trusted);
  const startupDirectories = ['.', ...segments.map((_name, index) => segments.slice(0, index + 1).join('/'))];
  const copyDirectory = async (relative: string): Promise<CopiedExtensions | null> => {
    await instructions.copyDirectory(relative, cwd !== worktree && startupDirectories.includes(relative));
    if (!repository.trusted || access) return null;
    const [sourceDirectory, outputDirectory] = [
      path.join(checkout.path, relative),
      path.join(directory, relative),
    ];
    if (!existsSync(path.join(sourceDirectory, '.claude'))) return null;
    return (await import('./extensions.ts')).copyExtensions({
      sourceDirectory,
      worktreeDirectory: path.join(worktree, relative),
      outputDirectory,
      cwd,
    });
  };
  const [extensions] = await Promise.all([
    Promise.all(startupDirectories.map(copyDirectory)),
    copyAncestorInstructions(launch, directory),
  ]);
  return {
    directory,
    agents: Object.fromEntries(extensions.flatMap((copied) => Object.entries(copied?.agents ?? {}))),
    skillDirectories: extensions.flatMap((copied) => copied?.skillDirectories ?? []),
    async copyNestedFiles() {
      const nested = (await listConfiguredDirectories(checkout)).difference(new Set(startupDirectories));
      for (const relative of nested) await copyDirectory(relative);
    },
  };
}

import path from 'node:path';
import { readText } from '../../storage/text-file.ts';
import {
  findRepositoryFiles,
  formatInstructionFiles,
  listConfigDirectories,
} from '../acp/repository-files.ts';
import { readSkills } from '../acp/skills.ts';
import type { AgentLaunch } from '../agent.ts';
import { isInside } from '../../storage/is-inside.ts';

/**
 * The instructions that Codex loads only in a project that it trusts: one file for each directory from the root
 * to the working directory. Also lists the skills that exist only in the checkout, where Codex does not search.
 */
export async function buildInstructions(launch: AgentLaunch, fallbackNames: string[]): Promise<string> {
  const names = ['AGENTS.override.md', 'AGENTS.md', ...fallbackNames];
  const directories = listConfigDirectories(launch);
  const [files, skillFiles] = await Promise.all([
    findRepositoryFiles(launch, directories, names),
    findRepositoryFiles(launch, directories, ['.{agents,codex}/skills/*/SKILL.md']),
  ]);
  const texts = new Map(files.map(({ name, file }) => [name, readText(file)]));
  const selected = directories.flatMap((directory) =>
    names
      .map((name) => path.posix.join(directory, name))
      .flatMap((name): [string, string][] => (texts.get(name)?.trim() ? [[name, texts.get(name)!]] : []))
      .slice(0, 1),
  );
  const checkoutSkills = readSkills(
    skillFiles.map(({ file }) => file).filter((file) => !isInside(launch.worktree, file)),
  ).map(({ name, description, file }) => `- ${name}: ${description} (file: ${file})`);
  return [
    formatInstructionFiles(selected),
    checkoutSkills.length > 0 && `# Additional skills\n\n${checkoutSkills.join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

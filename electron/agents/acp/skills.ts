import path from 'node:path';
import { toStrings } from './config-files.ts';
import { readMarkdownConfig } from './markdown-config.ts';
import type { LocalCommand } from './slash-commands.ts';

export interface Skill {
  name: string;
  description: string;
  /** The absolute path of its SKILL.md. */
  file: string;
}

/** Reads the SKILL.md `files`. Invalid ones are skipped, as the CLIs skip them. */
export function readSkills(files: string[]): Skill[] {
  return files.flatMap((file) => {
    try {
      const { frontmatter } = readMarkdownConfig(file);
      const [name = path.basename(path.dirname(file))] = toStrings(frontmatter.name);
      return toStrings(frontmatter.description).map((description) => ({ name, description, file }));
    } catch {
      return [];
    }
  });
}

/** A slash command that has the model load `skill` through the CLI's tool `toolName`. */
export function createSkillCommand({ name, description }: Skill, toolName: string): LocalCommand {
  return {
    name,
    description,
    expand: (args) => `Load the skill "${name}" with the ${toolName} tool and follow it.\n\n${args}`.trim(),
  };
}

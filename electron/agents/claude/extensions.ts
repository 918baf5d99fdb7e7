// A trusted checkout's skills, commands, subagents, output styles and workflows.
import { copyFile, mkdir, readdir, realpath, stat, symlink } from 'node:fs/promises';
import path from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import { readMarkdownConfig } from '../acp/markdown-config.ts';
import { listMarkdownFiles, readRegularFile, writeFileWithParents } from './instruction-copier.ts';
import { resolveHookScripts, setHookDirectory } from './scripts.ts';
import type { JsonObject } from './settings-files.ts';

const EXECUTABLE_FRONTMATTER = /^\s*---\s*\n(?:(?!---).*\r?\n)*?["']?(hooks|mcpServers)["']?\s*:/;
const LINKED_DIRECTORIES = ['output-styles', 'workflows'];
/** The memory of subagents. It is copied, not linked, so that a run cannot write to the checkout. */
const MEMORY_DIRECTORIES = ['agent-memory', 'agent-memory-local'];

export interface ExtensionCopy {
  /** The directory of the checkout that contains `.claude`. */
  sourceDirectory: string;
  /** The same directory in the worktree. */
  worktreeDirectory: string;
  outputDirectory: string;
  /** The agent's working directory. */
  cwd: string;
}

export interface CopiedExtensions {
  /** Subagents to pass with `--agents`, by name. */
  agents: JsonObject;
  /** The real directories of the skills, whose supporting files the agent reads. */
  skillDirectories: string[];
}

interface Definition {
  frontmatter: JsonObject;
  body: string;
}

/** Parses a definition whose frontmatter has `hooks` or `mcpServers`, and resolves its hooks. Returns null for any other. */
function parseExecutableDefinition(file: string, text: string, copy: ExtensionCopy): Definition | null {
  if (!EXECUTABLE_FRONTMATTER.test(text)) return null;
  const { frontmatter, body } = readMarkdownConfig(file);
  frontmatter.hooks &&= setHookDirectory(
    resolveHookScripts(frontmatter.hooks, {
      checkout: copy.sourceDirectory,
      worktree: copy.worktreeDirectory,
    }),
    copy.cwd,
  );
  return { frontmatter, body };
}

/** The text of a skill or command as the agent must get it. `${CLAUDE_PROJECT_DIR}` would expand to the copy. */
function rewriteSkill(file: string, text: string, copy: ExtensionCopy): string {
  const definition = parseExecutableDefinition(file, text, copy);
  const rewritten = definition
    ? `---\n${stringify(definition.frontmatter, { lineWidth: 0 })}---\n${definition.body}`
    : text;
  return rewritten.replaceAll('${CLAUDE_PROJECT_DIR}', () => copy.cwd);
}

/** Links a directory, or copies a file: Windows needs a privilege for a file symlink, but not for a junction. */
async function linkEntry(source: string, output: string): Promise<void> {
  const stats = await stat(source).catch(() => null);
  if (!stats) return;
  await mkdir(path.dirname(output), { recursive: true });
  if (stats.isDirectory()) await symlink(source, output, 'junction');
  else if (stats.isFile()) await copyFile(source, output);
}

async function copySkill(source: string, output: string, copy: ExtensionCopy): Promise<void> {
  const file = path.join(source, 'SKILL.md');
  const text = (await readRegularFile(file))?.toString() ?? '';
  const rewritten = rewriteSkill(file, text, copy);
  if (rewritten === text) return linkEntry(source, output);
  await writeFileWithParents(path.join(output, 'SKILL.md'), rewritten);
  const names = (await readdir(source)).filter((name) => name.toLowerCase() !== 'skill.md');
  await Promise.all(names.map((name) => linkEntry(path.join(source, name), path.join(output, name))));
}

const splitList = (value: unknown): unknown =>
  typeof value === 'string' ? value.match(/(?:\([^)]*\)|[^,\s])+/g) : value;
const ignoreInvalid = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);
const flag = ignoreInvalid(z.union([z.boolean(), z.stringbool()]));

/** Claude Code coerces or ignores these values in a file, but does not start if one in `--agents` is invalid. */
const lenientAgentFields = z.looseObject({
  description: z.coerce.string(),
  model: ignoreInvalid(z.string().min(1)),
  effort: ignoreInvalid(z.union([z.enum(['low', 'medium', 'high', 'xhigh', 'max']), z.int()])),
  permissionMode: ignoreInvalid(
    z.enum(['acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'plan']),
  ),
  mcpServers: ignoreInvalid(z.array(z.unknown())),
  maxTurns: ignoreInvalid(z.coerce.number().int().positive()),
  skills: ignoreInvalid(z.preprocess(splitList, z.array(z.string()))),
  initialPrompt: ignoreInvalid(z.string()),
  memory: ignoreInvalid(z.enum(['user', 'project', 'local'])),
  isolation: ignoreInvalid(z.enum(['worktree', 'remote'])),
  background: flag,
  omitClaudeMd: flag,
});

function toAgentOption({ frontmatter, body }: Definition): JsonObject {
  // A key without a value is valid in a file, but not in `--agents`.
  const fields = lenientAgentFields.parse(
    Object.fromEntries(Object.entries(frontmatter).filter(([, value]) => value !== null)),
  );
  return {
    ...fields,
    ...{ tools: splitList(fields.tools), disallowedTools: splitList(fields.disallowedTools) },
    prompt: body.trim() || fields.description,
  };
}

/** Copies the extensions in `sourceDirectory/.claude` to `outputDirectory/.claude`. */
export async function copyExtensions(copy: ExtensionCopy): Promise<CopiedExtensions> {
  const getPaths = (...segments: string[]): [source: string, output: string] => [
    path.join(copy.sourceDirectory, '.claude', ...segments),
    path.join(copy.outputDirectory, '.claude', ...segments),
  ];
  const copyDefinitions = async (
    kind: string,
    rewrite: (file: string, text: string) => string,
  ): Promise<void> => {
    for (const file of await listMarkdownFiles(getPaths(kind)[0])) {
      const [source, output] = getPaths(kind, file);
      const content = await readRegularFile(source);
      if (content) await writeFileWithParents(output, rewrite(source, content.toString()));
    }
  };
  const agents: JsonObject = {};
  const skillDirectories: string[] = [];
  const skillNames = await readdir(getPaths('skills')[0]).catch(() => []);
  await Promise.all([
    ...LINKED_DIRECTORIES.map((name) => linkEntry(...getPaths(name))),
    ...skillNames.map(async (name) => {
      const [source, output] = getPaths('skills', name);
      await copySkill(source, output, copy);
      skillDirectories.push(await realpath(source).catch(() => source));
    }),
    ...MEMORY_DIRECTORIES.map((name) => copyDefinitions(name, (_file, text) => text)),
    copyDefinitions('commands', (file, text) => rewriteSkill(file, text, copy)),
    copyDefinitions('agents', (file, text) => {
      // Claude Code ignores a subagent file's hooks and servers in a directory that its own trust dialog has not covered.
      const definition = parseExecutableDefinition(file, text, copy);
      const { name, description } = definition?.frontmatter ?? {};
      if (definition && typeof name === 'string' && description) agents[name] = toAgentOption(definition);
      return text;
    }),
  ]);
  return { agents, skillDirectories };
}

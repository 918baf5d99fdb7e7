import path from 'node:path';
import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { structuredPatch } from 'diff';
import type { ToolEntry } from '../../../shared/transcript.ts';
import { hunksText } from '../hunks.ts';

// Claude Code's names, which transcripts and permission rules already use.
const TOOL_NAMES: Record<string, string> = {
  execute: 'Bash',
  read: 'Read',
  edit: 'Edit',
  delete: 'Edit',
  move: 'Edit',
  search: 'Grep',
  fetch: 'WebFetch',
};
const DIFF_WITHIN_MS = 200;
const SYSTEM_SHELL_PREFIX =
  /^(\/usr|\/usr\/local|\/opt\/homebrew|\/run\/current-system\/sw|\/nix\/store\/\w[\w.-]*)?\/bin\/(ba|z)?sh -l?c /;
/** A part of a shell word in which nothing is expanded. */
const LITERAL_WORD_PART = /'[^']*'|"(?:[^"\\$`]|\\[^\n])*"|[\w./:@=+,-]+/g;

export const toolName = ({ kind }: ToolCallUpdate): string => TOOL_NAMES[kind ?? ''] ?? 'Tool';

/** The script in `/bin/bash -c SCRIPT`, as Codex reports commands. Any other `command` is returned unchanged. */
function unwrapShellCommand(command: string): string {
  const word = command.slice(SYSTEM_SHELL_PREFIX.exec(command)?.[0].length ?? command.length);
  if (!word || word.replace(LITERAL_WORD_PART, '')) return command;
  return word.replace(LITERAL_WORD_PART, (part) => {
    if (part.startsWith("'")) return part.slice(1, -1);
    return part.startsWith('"') ? part.slice(1, -1).replace(/\\([$`"\\])/g, '$1') : part;
  });
}

/** The shell command of a call. Gemini CLI gives it only as the title. */
export function commandOf({ rawInput, title }: ToolCallUpdate): string {
  const { command } = (rawInput ?? {}) as { command?: unknown };
  return typeof command === 'string' ? unwrapShellCommand(command) : (title ?? '');
}

/** The files that a call names, as absolute paths. */
export function filesOf({ locations, content }: ToolCallUpdate, cwd: string): string[] {
  const named = [...(locations ?? []), ...(content ?? []).filter((part) => part.type === 'diff')];
  return [...new Set(named.map((part) => path.resolve(cwd, part.path)))];
}

/** The command, files or title by which a call is shown. */
export function subjectOf(
  call: ToolCallUpdate,
  { cwd, worktree }: { cwd: string; worktree: string },
): string {
  const tool = toolName(call);
  if (tool === 'Bash') return commandOf(call);
  const files = tool === 'Edit' || tool === 'Read' ? filesOf(call, cwd) : [];
  const shown = files.map((file) =>
    file.startsWith(worktree + path.sep) ? path.relative(worktree, file) : file,
  );
  return shown.join(', ') || (call.title ?? '');
}

/** What a finished call printed or changed. `streamed` is output that came piece by piece. */
export function resultOf(
  call: ToolCallUpdate,
  streamed: string,
): Pick<ToolEntry, 'state' | 'output' | 'diff'> {
  const state = call.status === 'completed' ? 'done' : 'failed';
  const content = call.content ?? [];
  const hunks = content
    .filter((part) => part.type === 'diff')
    .flatMap(
      ({ oldText, newText }) =>
        structuredPatch('', '', oldText ?? '', newText, '', '', { timeout: DIFF_WITHIN_MS })?.hunks ?? [],
    );
  const diff = hunksText(hunks);
  if (diff && state === 'done') return { state, diff };
  const texts = content.flatMap((part) =>
    part.type === 'content' && part.content.type === 'text' ? [part.content.text] : [],
  );
  return { state, output: streamed || texts.join('\n') };
}

import { useLive } from '../ipc/live.ts';

const MAX_COMPLETION_COUNT = 8;

export interface Completion {
  /** Replaces the query. */
  text: string;
  label: string;
  description?: string;
}

/** The completions for the `@file` or leading `/command` with which `textBeforeCaret` ends. Commands need a `runId`. */
export function useCompletions(
  projectId: number,
  runId: string | undefined,
  textBeforeCaret: string,
): { kind: 'Files' | 'Commands'; query: string; completions: Completion[] } {
  const fileQuery = /(?:^|\s)@(\S{0,200})$/.exec(textBeforeCaret.slice(-202))?.[1];
  const commandQuery = runId && /^\/([^\s/]{0,200})$/.exec(textBeforeCaret)?.[1];
  const files = useLive('projects.findFiles', { projectId, text: fileQuery ?? '' }, [], {
    enabled: fileQuery !== undefined,
    keepPrevious: true,
  });
  const commands = useLive('runs.slashCommands', { runId: runId ?? '' }, ['runs'], {
    enabled: commandQuery !== undefined,
  });

  if (commandQuery !== undefined) {
    const findMatchIndex = ({ name }: { name: string }): number =>
      name.toLowerCase().indexOf(commandQuery.toLowerCase());
    const completions = (commands.data ?? [])
      .filter((command) => findMatchIndex(command) >= 0)
      .sort((left, right) => findMatchIndex(left) - findMatchIndex(right))
      .slice(0, MAX_COMPLETION_COUNT)
      .map(({ name, description, argumentHint }) => ({
        text: name,
        label: `/${name}`,
        description: [description, argumentHint].filter(Boolean).join(' · '),
      }));
    return { kind: 'Commands', query: commandQuery, completions };
  }
  const completions = (fileQuery === undefined ? [] : (files.data ?? [])).map((file) => ({
    text: /\s/.test(file) ? `"${file}"` : file,
    label: file,
  }));
  return { kind: 'Files', query: fileQuery ?? '', completions };
}

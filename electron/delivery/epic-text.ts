import type { Epic, EpicTask } from '../../shared/epic.ts';

/** In a code span, a title mentions nobody, closes no issue and opens no markup. */
function asText(title: string): string {
  const line = title.replace(/\s+/g, ' ').trim();
  return /^[\p{L}][\p{L}\p{N} ,;'’()?!-]*$/u.test(line) && !/gh-\d/i.test(line)
    ? line
    : `\`${line.replaceAll('`', "'")}\``;
}

/** The part of an epic's pull request that lists its tasks. `linkOf` gives the line that links a merged task's issue. */
export async function taskList(
  { tasks }: Epic,
  linkOf: (task: EpicTask) => Promise<string>,
): Promise<string> {
  const merged = await Promise.all(
    tasks
      .filter(({ state }) => state === 'merged')
      .map(async (task) => [`- ${asText(task.title)}`, await linkOf(task)].filter(Boolean).join(' · ')),
  );
  const others = tasks
    .filter(({ state }) => state !== 'merged')
    .map(({ title, state }) => `- ${asText(title)} (${state === 'skipped' ? 'skipped' : 'not finished'})`);
  return Object.entries({ 'Merged tasks': merged, 'Not on this branch': others })
    .flatMap(([heading, lines]) => (lines.length > 0 ? [`### ${heading}\n\n${lines.join('\n')}`] : []))
    .join('\n\n');
}

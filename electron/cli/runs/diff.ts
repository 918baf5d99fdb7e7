import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { counted } from '../../../shared/counted.ts';
import { formatExcludedFiles } from '../../../shared/excluded-files.ts';
import { type ChangedFile, modeLabel, STATUS_LETTERS, totals } from '../../../shared/review.ts';
import { baseLabel } from '../../../shared/run.ts';
import { action, subcommand } from '../command.ts';
import { note, print, table } from '../terminal/output.ts';

function statText(files: ChangedFile[]): string {
  if (files.length === 0) return '';
  const rows = files.map((file) => {
    const [name, mode] = [file.oldPath ? `${file.oldPath} → ${file.path}` : file.path, modeLabel(file)];
    const counts = file.binary ? 'binary' : `+${file.added} -${file.removed}`;
    return [STATUS_LETTERS[file.status], counts, mode ? `${name} (${mode})` : name];
  });
  const { added, removed } = totals(files);
  return `${table(rows)}\n${counted(files.length, 'file')}, +${added} -${removed}`;
}

async function printBytes(patch: Readable): Promise<void> {
  await pipeline(patch, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early.
    if (error.code !== 'EPIPE') throw error;
  });
}

/** Adds `runs diff` and `runs include`. */
export function addDiffCommand(runs: Command): void {
  subcommand(runs, 'diff <run> [paths...]', 'print what a run has changed, committed or not, as a patch')
    .option('--stat', 'list the files, with the lines added and removed')
    .action(
      action<{ stat?: boolean }>(async ({ services, options, args: [id, ...paths] }) => {
        const { review } = services;
        const { id: runId, base } = await services.runs.get(id!);
        const excluded = await review.listExcludedFiles(runId);
        const noteExcluded = (): void => {
          if (excluded.length > 0 && !options.json) note(formatExcludedFiles(runId, excluded));
        };
        if (!options.json && !options.stat && !process.stdout.isTTY)
          // A pipe gets git's own bytes, so that the patch applies whatever the files' encoding.
          return review.patch(runId, { paths }, printBytes).then(noteExcluded);

        const files = await review.files(runId, paths);
        const patch = options.stat ? undefined : await review.patch(runId, { paths, binary: false }, text);
        if (files.length === 0 && !options.json) note(`Nothing differs from ${baseLabel(base)}.`);
        print(
          options,
          { runId, base, files, excluded, patch },
          () => patch?.replace(/\n$/, '') ?? statText(files),
        );
        noteExcluded();
      }),
    );

  subcommand(
    runs,
    'include <run> <paths...>',
    'add files written during set-up or checks to a run’s work',
  ).action(
    action(async ({ services, options, args: [id, ...paths] }) => {
      const { id: runId } = await services.runs.get(id!);
      const included = await services.review.includeFiles(runId, paths);
      print(
        options,
        { runId, included },
        () => `Included ${counted(included.length, 'file')} in run ${runId}.`,
      );
    }),
  );
}

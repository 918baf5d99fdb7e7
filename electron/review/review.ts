import { createReadStream } from 'node:fs';
import { posix } from 'node:path';
import type { Readable } from 'node:stream';
import type { ExcludedFile } from '../../shared/excluded-files.ts';
import { Problem } from '../../shared/problem.ts';
import {
  type ChangedFile,
  type DiffLine,
  type FileDiff,
  linesOf,
  locate,
  type Place,
} from '../../shared/review.ts';
import type { Run } from '../../shared/run.ts';
import type { Audience, RunParts } from '../runs/parts.ts';
import type { Runs, Steering } from '../runs/runs.ts';
import { changedFiles } from './changed-files.ts';
import { Comments } from './comments.ts';
import { compare } from './comparison.ts';
import { includeFiles, listExcludedFiles } from './excluded-files.ts';
import { fileDiff } from './file-diff.ts';
import { followUp, type PlacedComment } from './follow-up.ts';

type Access = Pick<Steering, 'allow' | 'trust'>;

/** What a run has changed since its base, and the comments on it. */
export class Review {
  readonly comments: Comments;
  readonly #parts: RunParts;
  readonly #runs: Runs;
  readonly #sending = new Map<string, Promise<Run>>();

  constructor(parts: RunParts, runs: Runs) {
    this.comments = new Comments(parts);
    this.#parts = parts;
    this.#runs = runs;
  }

  /** `paths` are files or folders, from the top of the repository. */
  files(runId: string, paths: string[] = []): Promise<ChangedFile[]> {
    return compare(this.#parts, runId, paths, changedFiles);
  }

  /** The changes in the run's worktree that `files` and a push omit. */
  listExcludedFiles(runId: string): Promise<ExcludedFile[]> {
    return listExcludedFiles(this.#parts, runId);
  }

  /** Makes the files at or under `paths`, written during set-up or checks, part of the run's work. */
  includeFiles(runId: string, paths: string[]): Promise<string[]> {
    return includeFiles(this.#parts, runId, paths);
  }

  file(runId: string, { path, oldPath }: Pick<ChangedFile, 'path' | 'oldPath'>): Promise<FileDiff> {
    return compare(this.#parts, runId, oldPath ? [oldPath, path] : [path], (sides) => fileDiff(sides, path));
  }

  /** Hands `read` a patch that `git apply` takes on the base. Without `binary` it only names binary files. */
  patch<Result>(
    runId: string,
    { paths = [], binary = true }: { paths?: string[]; binary?: boolean },
    read: (patch: Readable) => Promise<Result>,
  ): Promise<Result> {
    return compare(this.#parts, runId, paths, async ({ diff }) =>
      read(createReadStream(await diff(['--unified=3', ...(binary ? ['--binary'] : [])]))),
    );
  }

  /** Looks up the text of a line in a changed file. */
  async place(runId: string, { path, side, line }: Omit<Place, 'quote'>): Promise<Place> {
    const name = posix.normalize(path);
    const file = (await this.files(runId)).find((other) => other.path === name || other.oldPath === name);
    if (!file)
      throw new Problem(
        `The run has not changed ${path}.`,
        `“rolecall runs diff ${runId} --stat” lists its files.`,
      );
    const found = linesOf((await this.file(runId, file)).hunks).find((other) => other[side] === line);
    if (!found)
      throw new Problem(
        `The diff of ${path} has no ${side} line ${line}.`,
        side === 'new' ? 'For a line that was removed, add --old.' : undefined,
      );
    return { path: file.path, side, line, quote: found.text };
  }

  /** The comments, each with where its line is now. */
  async placedComments(runId: string): Promise<PlacedComment[]> {
    const comments = await this.comments.list(runId);
    const files = comments.length > 0 ? await this.files(runId) : [];
    const placed: PlacedComment[] = [];
    for (const [path, inFile] of Map.groupBy(comments, (comment) => comment.path)) {
      const file = files.find((other) => other.path === path);
      const lines: DiffLine[] = file ? linesOf((await this.file(runId, file)).hunks) : [];
      for (const comment of inFile)
        placed.push({ ...comment, lineNow: lines[locate(lines, comment)]?.[comment.side] ?? null });
    }
    return placed;
  }

  /** Gives the agent all the comments as one follow-up. They are kept if it cannot be given. */
  send(runId: string, audience: Audience, access: Access = {}): Promise<Run> {
    const sending =
      this.#sending.get(runId) ??
      this.#send(runId, audience, access).finally(() => this.#sending.delete(runId));
    this.#sending.set(runId, sending);
    return sending;
  }

  async #send(runId: string, audience: Audience, access: Access): Promise<Run> {
    const comments = await this.placedComments(runId);
    if (comments.length === 0)
      throw new Problem(
        'There are no comments to send.',
        `Add one with “rolecall runs comment ${runId} FILE:LINE TEXT”.`,
      );
    const run = await this.#runs.resume(runId, { ...access, text: followUp(comments) }, audience);
    await this.comments.clear(comments);
    return run;
  }
}

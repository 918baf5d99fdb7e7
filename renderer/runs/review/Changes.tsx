import type { UseQueryResult } from '@tanstack/react-query';
import { FileDiff } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Problem } from '../../../shared/problem.ts';
import type { ChangedFile } from '../../../shared/review.ts';
import { baseLabel, isLive, type Run } from '../../../shared/run.ts';
import { useLive } from '../../ipc/live.ts';
import { Callout } from '../../ui/Callout.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { Loading } from '../../ui/Loading.tsx';
import styles from './Changes.module.css';
import { ExcludedFiles } from './ExcludedFiles.tsx';
import { type Entry, FileList } from './FileList.tsx';
import { FilePane } from './FilePane.tsx';
import { noteKey, useReview } from './store.ts';
import { SendBar } from './SendBar.tsx';

interface Props {
  run: Run;
  files: UseQueryResult<ChangedFile[], Problem>;
}

/** A run's changed files, the chosen one's diff, and the comments on them. */
export default function Changes({ run, files: { data: files, error, refetch } }: Props): ReactNode {
  const { data: comments } = useLive('review.comments', { runId: run.id }, ['review']);
  const drafts = useReview(run.id, 'drafts');
  const chosen = useReview(run.id, 'file');
  const entries = useMemo((): Entry[] => {
    const notes = Map.groupBy(
      new Map([...(comments ?? []), ...drafts].map((note) => [noteKey(note), note])).values(),
      ({ path }) => path,
    );
    const byPath = new Map(files?.map((file) => [file.path, file]));
    // A file that no longer differs stays in the list for as long as it has comments.
    return [...new Set([...byPath.keys(), ...notes.keys()])].map((path) => ({
      path,
      file: byPath.get(path),
      noteCount: notes.get(path)?.length ?? 0,
    }));
  }, [files, comments, drafts]);
  const entry = entries.find(({ path }) => path === chosen) ?? entries[0];

  return (
    <div className={styles.changes}>
      {error && (
        <div className={styles.notice}>
          <Callout problem={error} onRetry={refetch} />
        </div>
      )}
      {!files || !comments ? (
        !error && <Loading fill>Reading the changes…</Loading>
      ) : entry ? (
        <div className={styles.panes}>
          <FileList
            run={run}
            files={files}
            entries={entries}
            selected={entry.path}
            onRefresh={() => void refetch()}
          />
          <FilePane key={entry.path} runId={run.id} entry={entry} comments={comments} />
        </div>
      ) : (
        <Empty icon={FileDiff} title={isLive(run.status) ? 'No changes yet' : 'No changes'}>
          {isLive(run.status)
            ? 'Files show here as the agent changes them.'
            : `Nothing differs from ${baseLabel(run.base)}. The transcript may say why.`}
        </Empty>
      )}
      <ExcludedFiles run={run} />
      {entry && comments && <SendBar runId={run.id} comments={comments} />}
    </div>
  );
}

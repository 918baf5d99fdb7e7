import type { ReactNode } from 'react';
import { counted } from '../../../shared/counted.ts';
import { formatExclusionReason } from '../../../shared/excluded-files.ts';
import { isLive, type Run } from '../../../shared/run.ts';
import { useAction } from '../../ipc/action.ts';
import { queries } from '../../ipc/live.ts';
import { Button } from '../../ui/Button.tsx';
import styles from './ExcludedFiles.module.css';
import { useExcludedFiles } from './useExcludedFiles.ts';

const MAX_EXPANDED_FILES = 3;

/** Lists the changes that a push of `run` omits, each with the way to include it. */
export function ExcludedFiles({ run }: { run: Run }): ReactNode {
  const { data: files } = useExcludedFiles(run);
  const include = useAction('review.include', {
    onDone() {
      for (const channel of ['review.files', 'delivery.plan'])
        void queries.invalidateQueries({ queryKey: [channel] });
    },
  });
  if (!files?.length) return null;
  return (
    <details className={styles.excluded} open={files.length <= MAX_EXPANDED_FILES}>
      <summary>{counted(files.length, 'file')} excluded from the pull request</summary>
      <ul aria-label="Excluded files" tabIndex={0}>
        {files.map((file) => (
          <li key={`${file.worktree}/${file.path}`}>
            <span className="grow">
              <code>{file.path}</code> <span className="faint">{formatExclusionReason(file)}</span>
            </span>
            {file.reason === 'generated' && !isLive(run.status) && (
              <Button
                aria-label={`Include ${file.path}`}
                busy={include.isPending}
                onClick={() => include.mutate({ runId: run.id, paths: [file.path] })}
              >
                Include
              </Button>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}

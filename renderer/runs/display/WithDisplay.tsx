import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Run } from '../../../shared/run.ts';
import { useLive } from '../../ipc/live.ts';
import styles from './Display.module.css';
import { LivePanel } from './LivePanel.tsx';
import { Screenshots } from './Screenshots.tsx';
import { useDisplay } from './store.ts';

/** Puts a run's private screen and its screenshots, where it has any, beside or above its transcript. */
export function WithDisplay({ run, children }: { run: Run; children: ReactNode }): ReactNode {
  const { id: runId, privateDisplay, borrowedDisplay } = run;
  const shots = useLive('display.screenshots', { runId }, [`screenshots:${runId}`]).data ?? [];
  const collapsed = useDisplay((state) => state.collapsed) && privateDisplay !== null;
  return (
    <div className={styles.room}>
      <div className={clsx(styles.layout, privateDisplay && !collapsed && styles.live)}>
        {(privateDisplay || borrowedDisplay || shots.length > 0) && (
          <aside className={styles.display} aria-label="Display">
            {privateDisplay && <LivePanel run={run} />}
            {borrowedDisplay && (
              <p className="faint">
                This run uses display {borrowedDisplay}, which was already running, so there is no picture of
                it here. Unset ROLECALL_XVFB_DISPLAY to get one.
              </p>
            )}
            {shots.length > 0 && !collapsed && <Screenshots runId={runId} all={shots} />}
          </aside>
        )}
        {children}
      </div>
    </div>
  );
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { type Run, spentLabel } from '../../shared/run.ts';
import { useNow } from '../ui/useNow.ts';
import styles from './RunView.module.css';

/** A run's time and cost, ticking only while it works. */
export function Spent({ run }: { run: Run }): ReactNode {
  const now = useNow(run.workingSince ? 1_000 : null);
  return (
    <span className={clsx('faint', styles.spent)}>
      {spentLabel(run, Math.max(now, run.workingSince ?? 0))}
    </span>
  );
}

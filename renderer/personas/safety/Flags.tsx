import type { ReactNode } from 'react';
import { type Flag, flagPlace } from '../../../shared/safety.ts';
import styles from './Safety.module.css';

/** The lines that the injection scan matched, as plain text. */
export function Flags({ flags }: { flags: Flag[] }): ReactNode {
  if (flags.length === 0) return null;
  return (
    <ul className={styles.flags} aria-label="Flagged lines" tabIndex={0}>
      {flags.map((flag, index) => (
        <li key={index}>
          <span className="faint">
            {flagPlace(flag)} · {flag.category}
          </span>
          <code>{flag.text}</code>
        </li>
      ))}
    </ul>
  );
}

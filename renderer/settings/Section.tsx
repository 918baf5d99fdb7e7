import type { ReactNode } from 'react';
import styles from './Settings.module.css';

interface Props {
  title: string;
  /** What the section is for, in a sentence or two. */
  about: ReactNode;
  action?: ReactNode;
  /** Each child is one line of the card. */
  children: ReactNode;
}

export function Section({ title, about, action, children }: Props): ReactNode {
  return (
    <section className="stack" aria-label={title}>
      <header className="row">
        <div className="grow">
          <h2 className={styles.title}>{title}</h2>
          <p className="faint">{about}</p>
        </div>
        {action}
      </header>
      <div className={styles.card}>{children}</div>
    </section>
  );
}

import type { ReactNode } from 'react';
import type { Difference } from '../../../shared/revision.ts';
import { Badge } from '../../ui/Badge.tsx';
import styles from './Drafting.module.css';

const BADGES = {
  added: <Badge tone="success">Added</Badge>,
  changed: <Badge tone="accent">Changed</Badge>,
  removed: <Badge tone="danger">Removed</Badge>,
};

export function Differences({ differences }: { differences: Difference[] }): ReactNode {
  if (differences.length === 0) return <p>The agent changed nothing.</p>;
  return differences.map(({ kind, title, fields }, index) => (
    <section key={index} className={styles.difference}>
      <h3 className="row">
        {BADGES[kind]} {title}
      </h3>
      {fields.map(({ name, before, after }) => (
        <div key={name} className={styles.field}>
          <span className="faint">{name}</span>
          <div>
            {before && <del>{before}</del>}
            {after && <ins>{after}</ins>}
          </div>
        </div>
      ))}
    </section>
  ));
}

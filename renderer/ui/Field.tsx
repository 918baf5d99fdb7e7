import { type ReactNode, useId } from 'react';
import styles from './Field.module.css';

/** What ties a control to its label, hint and error. Spread it on the control. */
export interface ControlProps {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

interface Props {
  label: string;
  hint?: ReactNode;
  error?: string;
  /** Shown at the far end of the label's line. */
  aside?: ReactNode;
  children: (control: ControlProps) => ReactNode;
}

export function Field({ label, hint, error, aside, children }: Props): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <div className={styles.top}>
        <label htmlFor={id}>{label}</label>
        {aside}
      </div>
      {children({ id, 'aria-describedby': `${id}-note`, 'aria-invalid': Boolean(error) })}
      {(error ?? hint) && (
        <p id={`${id}-note`} role={error ? 'alert' : undefined} className={error ? styles.error : 'faint'}>
          {error ?? hint}
        </p>
      )}
    </div>
  );
}

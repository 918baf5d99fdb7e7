import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './TaskCard.module.css';

/** One item of a short list, which can be removed. The list ends with the control that adds to it. */
export function Chip({ text, onRemove }: { text: string; onRemove: () => void }): ReactNode {
  return (
    <span className={styles.chip}>
      <span className="truncate">{text}</span>
      <button
        type="button"
        aria-label={`Remove ${text}`}
        onClick={({ currentTarget }) => {
          (currentTarget.parentElement!.parentElement!.lastElementChild as HTMLElement).focus();
          onRemove();
        }}
      >
        <X />
      </button>
    </span>
  );
}

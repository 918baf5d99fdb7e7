import { FileText } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import styles from './NotesBox.module.css';
import { type Completion, useCompletions } from './useCompletions.ts';

interface Props extends Omit<ComponentProps<'textarea'>, 'value' | 'onChange'> {
  projectId: number;
  /** Enables completion of this run's slash commands. */
  runId?: string;
  value: string;
  onChange: (value: string) => void;
}

/** A text box that completes file names after `@`, and slash commands after a leading `/`. */
export function NotesBox({ projectId, runId, value, onChange, onKeyDown, ...rest }: Props): ReactNode {
  const listId = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState<number | null>(null);
  const [active, setActive] = useState(0);
  const { kind, query, completions } = useCompletions(
    projectId,
    runId,
    caret === null ? '' : value.slice(0, caret),
  );

  const complete = ({ text }: Completion): void => {
    if (!box.current || caret === null) return;
    box.current.setRangeText(`${text} `, caret - query.length, caret, 'end');
    onChange(box.current.value);
    setCaret(null);
  };

  const steer = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    const moves: Record<string, () => void> = {
      ArrowDown: () => setActive((active + 1) % completions.length),
      ArrowUp: () => setActive((active + completions.length - 1) % completions.length),
      Enter: () => complete(completions[active] ?? completions[0]!),
      Tab: () => complete(completions[active] ?? completions[0]!),
      Escape: () => setCaret(null),
    };
    const move = completions.length > 0 && !event.nativeEvent.isComposing && moves[event.key];
    if (!move) return onKeyDown?.(event);
    event.preventDefault();
    event.stopPropagation();
    move();
  };

  return (
    <div className={styles.box}>
      <textarea
        {...rest}
        ref={box}
        value={value}
        aria-autocomplete="list"
        aria-activedescendant={completions.length > 0 ? `${listId}-${active}` : undefined}
        onKeyDown={steer}
        onBlur={() => setCaret(null)}
        onClick={() => setCaret(null)}
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionStart);
          setActive(0);
        }}
      />
      {completions.length > 0 && (
        <div
          role="listbox"
          aria-label={kind}
          className={`floating ${styles.files}`}
          onMouseDown={(event) => event.preventDefault()}
        >
          {completions.map((completion, index) => (
            <div
              key={completion.label}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === active}
              className="row"
              onClick={() => complete(completion)}
            >
              {kind === 'Files' && <FileText />}
              <span className="truncate">{completion.label}</span>
              {completion.description && (
                <span className="grow truncate faint">{completion.description}</span>
              )}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

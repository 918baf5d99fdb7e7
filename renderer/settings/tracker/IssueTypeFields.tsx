import { type ReactNode, useState } from 'react';
import type { JiraTypeSettings } from '../../../shared/tracker.ts';
import { Field } from '../../ui/Field.tsx';
import { TYPE_FIELDS, type TrackerForm } from './form.ts';
import styles from './Tracker.module.css';

const LABELS: Record<keyof JiraTypeSettings, string> = {
  taskType: 'Task type',
  epicType: 'Epic type',
  subtaskType: 'Sub-task type',
  blockedByLink: 'Blocked-by link',
};

interface Props {
  form: TrackerForm;
  onChange: (fields: Partial<TrackerForm>) => void;
  getError: (field: string) => string | undefined;
}

/** The optional types of a Jira connection. The section starts open if one is set, and opens on an error. */
export function IssueTypeFields({ form, onChange, getError }: Props): ReactNode {
  const [isOpen, setIsOpen] = useState(() => TYPE_FIELDS.some((field) => form[field]));
  return (
    <details
      className={styles.types}
      open={isOpen || TYPE_FIELDS.some(getError)}
      onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}
    >
      <summary>Issue types</summary>
      <p className="faint">For new issues and blockers. Enter the names that Jira shows.</p>
      <div className={styles.pairs}>
        {TYPE_FIELDS.map((field) => (
          <Field key={field} label={LABELS[field]} error={getError(field)}>
            {(control) => (
              <input
                {...control}
                spellCheck={false}
                placeholder="Automatic"
                value={form[field] ?? ''}
                onChange={({ target }) => onChange({ [field]: target.value })}
              />
            )}
          </Field>
        ))}
      </div>
    </details>
  );
}

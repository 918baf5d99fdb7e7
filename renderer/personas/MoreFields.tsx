import { type ReactNode, useState } from 'react';
import { type Access, ACCESS_LEVELS, FIELD_LABELS, type PersonaField } from '../../shared/persona.ts';
import { Field } from '../ui/Field.tsx';
import { BLANK_FORM, type Form } from './draft.ts';
import styles from './Personas.module.css';

const RARE: PersonaField[] = ['access', 'expects', 'requires', 'tone', 'style', 'author', 'tags', 'traits'];

const ACCESS: Record<Access, { name: string; hint: string }> = {
  full: { name: 'As the run allows', hint: 'A persona can narrow access, never widen it.' },
  'read-only': { name: 'Read-only', hint: 'Changes nothing. Its report is the result.' },
  none: { name: 'No tools', hint: 'Answers from the issue alone.' },
};

/** Ties a control to a field of the draft. */
export interface Binding {
  value: string;
  onChange: (event: { target: { value: string } }) => void;
}

interface Props {
  form: Form;
  bind: (field: PersonaField) => Binding;
  about: (field: PersonaField) => { label: string; error?: string };
}

/** The rarer fields, in a section that is closed until it is wanted or holds an error. */
export function MoreFields({ form, bind, about }: Props): ReactNode {
  const [opened, setOpened] = useState(false);
  const filled = RARE.filter((field) => form[field] !== BLANK_FORM[field]).map((field) =>
    field === 'access' ? ACCESS[form.access as Access].name : FIELD_LABELS[field],
  );
  const line = (field: PersonaField, hint?: string): ReactNode => (
    <Field {...about(field)} hint={hint}>
      {(control) => <input {...control} {...bind(field)} />}
    </Field>
  );
  return (
    <details
      className={styles.more}
      open={opened || RARE.some((field) => about(field).error)}
      onToggle={({ currentTarget }) => setOpened(currentTarget.open)}
    >
      <summary>
        Access, voice and traits <span className="faint">{filled.join(' · ')}</span>
      </summary>
      <div className={styles.form}>
        <div className={styles.pair}>
          <Field {...about('access')} hint={ACCESS[form.access as Access].hint}>
            {(control) => (
              <select {...control} {...bind('access')}>
                {ACCESS_LEVELS.map((level) => (
                  <option key={level} value={level}>
                    {ACCESS[level].name}
                  </option>
                ))}
              </select>
            )}
          </Field>
          {line('expects', 'Servers that you configure yourself, separated by commas.')}
          {line('tone')}
          {line('style')}
          {line('author')}
          {line('tags', 'For finding it, separated by commas. They route no issues.')}
        </div>
        {line('requires', 'What its agent must be able to do, separated by commas.')}
        <Field {...about('traits')} hint="One “name: value” on each line. Indent to nest, as in YAML.">
          {(control) => (
            <textarea {...control} {...bind('traits')} className={styles.code} spellCheck={false} />
          )}
        </Field>
      </div>
    </details>
  );
}

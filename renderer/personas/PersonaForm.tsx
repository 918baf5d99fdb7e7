import { type ReactNode, useEffect, useRef } from 'react';
import {
  EXECUTION_MODES,
  type ExecutionMode,
  FIELD_LABELS,
  type PersonaField,
} from '../../shared/persona.ts';
import { type ProblemReport, problemText } from '../../shared/problem.ts';
import { KeywordTrial } from '../routing/KeywordTrial.tsx';
import { Field } from '../ui/Field.tsx';
import { type Row, withEdit } from './draft.ts';
import { type Binding, MoreFields } from './MoreFields.tsx';
import styles from './Personas.module.css';
import { setDraft } from './store.ts';

const MODES: Record<ExecutionMode, { name: string; hint: string }> = {
  headless: { name: 'Headless', hint: 'Works in the terminal alone.' },
  'ephemeral-gui': { name: 'Ephemeral GUI', hint: 'Gets a private X display for the run.' },
  'desktop-session': { name: 'Desktop session', hint: 'Opens windows on your desktop.' },
};

const PROMPTS: [PersonaField, hint: string][] = [
  ['systemPrompt', 'Who the agent is. It goes into the system prompt of every run.'],
  ['developmentGuidance', 'Standing rules for the work. They fill the Directives box before a run.'],
  ['planningPrompt', 'How this persona splits up larger work. It is not sent with a run.'],
  ['implementationPrompt', 'How to carry out one issue. It follows the guidance in the Directives box.'],
];

export function PersonaForm({ row, problem }: { row: Row; problem: ProblemReport | null }): ReactNode {
  const { key, slug, form, persona, draft } = row;
  const bind = (field: PersonaField): Binding => ({
    value: form[field],
    onChange: ({ target }) => setDraft(key, withEdit(row, field, target.value)),
  });
  const errorIn = (field: string): string | undefined =>
    problem?.field === field ? problemText(problem) : undefined;
  const about = (field: PersonaField): { label: string; error?: string } => ({
    label: FIELD_LABELS[field],
    error: errorIn(field),
  });
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (problem) top.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }, [problem]);
  return (
    <div ref={top} className={styles.form}>
      <fieldset className={styles.pair}>
        <legend>Role &amp; Title</legend>
        <Field {...about('role')}>
          {(control) => (
            <input
              {...control}
              {...bind('role')}
              required
              placeholder="Test Engineer"
              autoFocus={!persona && Object.keys(draft?.edits ?? {}).length === 0}
            />
          )}
        </Field>
        <Field {...about('title')}>{(control) => <input {...control} {...bind('title')} />}</Field>
      </fieldset>
      {!persona && draft && (
        <Field label="Slug" error={errorIn('slug')} hint="Its name in commands and in role: labels.">
          {(control) => (
            <input
              {...control}
              value={slug}
              onChange={({ target }) => setDraft(key, { ...draft, slug: target.value })}
            />
          )}
        </Field>
      )}
      <Field {...about('description')}>
        {(control) => <textarea {...control} {...bind('description')} className={styles.short} />}
      </Field>
      <div className={styles.pair}>
        <Field {...about('executionMode')} hint={MODES[form.executionMode as ExecutionMode].hint}>
          {(control) => (
            <select {...control} {...bind('executionMode')}>
              {EXECUTION_MODES.map((mode) => (
                <option key={mode} value={mode}>
                  {MODES[mode].name}
                </option>
              ))}
            </select>
          )}
        </Field>
        <Field {...about('keywords')} hint="Whole words that bring an issue here, separated by commas.">
          {(control) => (
            <textarea {...control} {...bind('keywords')} className={styles.short} spellCheck={false} />
          )}
        </Field>
      </div>
      <KeywordTrial slug={slug} keywords={form.keywords} changed={draft?.edits.keywords !== undefined} />
      {PROMPTS.map(([field, hint]) => (
        <Field key={field} {...about(field)} hint={hint}>
          {(control) => <textarea {...control} {...bind(field)} />}
        </Field>
      ))}
      <MoreFields form={form} bind={bind} about={about} />
    </div>
  );
}

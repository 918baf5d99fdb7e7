import type { ReactNode } from 'react';
import { counted } from '../../../shared/counted.ts';
import type { Task } from '../../../shared/plan.ts';
import { type ProblemReport, report } from '../../../shared/problem.ts';
import { type Answers, fillTemplate, type Template, type TemplateField } from '../../../shared/template.ts';
import { useAction } from '../../ipc/action.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Field.tsx';
import { PersonaIcon } from '../../ui/PersonaIcon.tsx';
import styles from './NewPlan.module.css';
import { opened } from './opened.ts';
import { chooseTemplate, setAnswers, useTemplateForms } from './store.ts';

const TASKS_SHOWN = 50;

/** A template's questions, beside the tasks that the answers yield. */
export function TemplateForm({ projectId, template }: { projectId: number; template: Template }): ReactNode {
  const { name, title, description, fields } = template;
  const draft = useTemplateForms((state) => state.drafts[name]) ?? {};
  // The template may have lost a field since the draft was typed.
  const answers = Object.fromEntries(
    Object.entries(draft).filter(([key]) => fields.some((field) => field.name === key)),
  );
  const create = useAction('plans.fromTemplate', {
    inlineError: true,
    onDone: (made) => {
      chooseTemplate(null);
      setAnswers(name, undefined);
      opened(made);
    },
  });
  return (
    <Dialog
      wide
      title={title}
      onClose={() => chooseTemplate(null)}
      onSubmit={() => create.mutate({ projectId, name, answers })}
      actions={
        <>
          <Button onClick={() => chooseTemplate(null)}>Cancel</Button>
          <Button look="primary" type="submit" busy={create.isPending}>
            Create Plan
          </Button>
        </>
      }
    >
      {description && <p className="faint">{description}</p>}
      {create.error && <Callout problem={create.error} />}
      <div className={styles.form}>
        {fields.length > 0 && (
          <div className="stack">
            {fields.map((field) => (
              <Question
                key={field.name}
                field={field}
                value={answers[field.name] ?? ''}
                onChange={(value) => setAnswers(name, { ...answers, [field.name]: value })}
              />
            ))}
          </div>
        )}
        <Preview template={template} answers={answers} />
      </div>
    </Dialog>
  );
}

interface QuestionProps {
  field: TemplateField;
  value: string;
  onChange: (value: string) => void;
}

function Question({ field, value, onChange }: QuestionProps): ReactNode {
  const { type, label, help, choices, default: preset } = field;
  if (type === 'boolean')
    return (
      <label className={styles.tick}>
        <input
          type="checkbox"
          checked={(value || preset) === 'yes'}
          onChange={({ target }) => onChange(target.checked ? 'yes' : 'no')}
        />
        <span>
          {label} <span className="faint">{help}</span>
        </span>
      </label>
    );
  const Box = type === 'paragraph' ? 'textarea' : 'input';
  return (
    <Field label={label} hint={help}>
      {(control) =>
        type === 'choice' ? (
          <select {...control} value={value || preset} onChange={({ target }) => onChange(target.value)}>
            {choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        ) : (
          <Box
            {...control}
            value={value}
            placeholder={preset}
            required={preset === undefined}
            onChange={({ target }) => onChange(target.value)}
          />
        )
      }
    </Field>
  );
}

function preview(template: Template, answers: Answers): { tasks: Task[]; problem?: ProblemReport } {
  // A field that has yet to be filled in shows as its label.
  const fields = template.fields.map((field) => ({ ...field, default: field.default ?? `[${field.label}]` }));
  try {
    return fillTemplate({ ...template, fields }, answers);
  } catch (error) {
    return { tasks: [], problem: report(error) };
  }
}

function Preview({ template, answers }: { template: Template; answers: Answers }): ReactNode {
  const { tasks, problem } = preview(template, answers);
  if (problem) return <Callout tone="warning" problem={problem} />;
  return (
    <section className={`well stack ${styles.preview}`} aria-label="Tasks in the plan">
      <h3>{counted(tasks.length, 'task')}</h3>
      {tasks.slice(0, TASKS_SHOWN).map(({ id, title, persona }) => (
        <p key={id} className="row">
          <PersonaIcon slug={persona} />
          <span className="grow">{title}</span>
        </p>
      ))}
      {tasks.length > TASKS_SHOWN && <p className="faint">And {tasks.length - TASKS_SHOWN} more.</p>}
    </section>
  );
}

import type { ReactNode } from 'react';
import { counted } from '../../../shared/counted.ts';
import type { DeliveryPlan } from '../../../shared/delivery.ts';
import type { Run } from '../../../shared/run.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Checkbox } from '../../ui/Checkbox.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Field.tsx';
import { ExcludedFiles } from '../review/ExcludedFiles.tsx';
import styles from './Delivery.module.css';
import { HooksTick, useHooks } from './HooksTick.tsx';
import { choose, useChoices } from './store.ts';
import type { Deliver } from './useDeliver.ts';

interface Props {
  run: Run;
  plan: DeliveryPlan;
  deliver: Deliver;
  onClose: () => void;
}

/** The pull request's text, and what opening it will do. */
export function PullRequestDialog({ run, plan, deliver, onClose }: Props): ReactNode {
  const { title = plan.title, body = plan.body, draft = false } = useChoices(run.id);
  const hooks = useHooks(run.id, plan);
  const { error, isPending } = deliver;
  const errorOf = (field: string): string | undefined => (error?.field === field ? error.message : undefined);
  return (
    <Dialog
      wide
      title="Open a pull request"
      onClose={onClose}
      onSubmit={() => deliver.mutate({ runId: run.id, title, body, draft, hooks })}
      actions={
        <>
          <Checkbox checked={draft} onChange={(checked) => choose(run.id, { draft: checked })}>
            Draft
          </Checkbox>
          {plan.uncommittedFiles > 0 && <HooksTick runId={run.id} plan={plan} />}
          <span className="grow" />
          <Button onClick={onClose}>{isPending ? 'Hide' : 'Cancel'}</Button>
          <Button type="submit" look="primary" busy={isPending}>
            Open Pull Request
          </Button>
        </>
      }
    >
      <Field label="Title" error={errorOf('title')}>
        {(control) => (
          <input
            {...control}
            value={title}
            onChange={({ target }) => choose(run.id, { title: target.value })}
          />
        )}
      </Field>
      <Field label="Body" error={errorOf('body')}>
        {(control) => (
          <textarea
            {...control}
            className={styles.body}
            value={body}
            onChange={({ target }) => choose(run.id, { body: target.value })}
          />
        )}
      </Field>
      <p className="faint">
        {plan.uncommittedFiles > 0
          ? `Commits ${counted(plan.uncommittedFiles, 'remaining file')}, then pushes`
          : 'Pushes'}{' '}
        <code>{run.branch}</code> to {plan.remote}.
      </p>
      {plan.warnings.length > 0 && <Callout tone="warning">{plan.warnings.join(' ')}</Callout>}
      <ExcludedFiles run={run} />
      {error && !errorOf('title') && !errorOf('body') && <Callout problem={error} />}
    </Dialog>
  );
}

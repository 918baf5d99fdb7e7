import { type ReactNode, useState } from 'react';
import { updateText } from '../../../shared/delivery.ts';
import { baseLabel, type Run } from '../../../shared/run.ts';
import { useAction } from '../../ipc/action.ts';
import { useLive } from '../../ipc/live.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Field.tsx';
import { toast } from '../../ui/toasts.ts';

interface Props {
  run: Run;
  hooks: boolean;
  onClose: () => void;
}

/** Moves a run's own commits to another base branch. */
export function ChangeBaseDialog({ run, hooks, onClose }: Props): ReactNode {
  const bases = useLive('runs.bases', { projectId: run.projectId }, ['settings']);
  const names = bases.data?.names.filter((name) => name !== run.base.name && name !== run.branch) ?? [];
  const [selectedName, setSelectedName] = useState<string>();
  const base = selectedName ?? names[0];
  const update = useAction('delivery.update', {
    inlineError: true,
    onDone(result) {
      toast({ message: updateText(result) });
      onClose();
    },
  });
  const problem = update.error ?? bases.error;
  return (
    <Dialog
      title="Change the base branch"
      onClose={onClose}
      onSubmit={() => {
        if (base) update.mutate({ runId: run.id, base, hooks });
      }}
      actions={
        <>
          <Button onClick={onClose}>{update.isPending ? 'Hide' : 'Cancel'}</Button>
          <Button type="submit" look="primary" busy={update.isPending} disabled={!base}>
            Change Base
          </Button>
        </>
      }
    >
      <Field label="Base branch">
        {(control) => (
          <select
            {...control}
            value={base ?? ''}
            onFocus={() => void bases.refetch()}
            onChange={({ target }) => setSelectedName(target.value)}
          >
            {!base && <option value="">No other branch</option>}
            {names.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </Field>
      <p className="faint">
        Only the run’s own commits move from <code>{baseLabel(run.base)}</code> to this branch. Conflicts go
        to the agent. An open pull request follows with the next push.
      </p>
      {problem && <Callout problem={problem} />}
    </Dialog>
  );
}

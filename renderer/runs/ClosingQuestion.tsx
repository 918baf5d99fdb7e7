import type { ReactNode } from 'react';
import type { Run } from '../../shared/run.ts';
import { useAction } from '../ipc/action.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';
import { Markdown } from '../ui/Markdown.tsx';
import styles from './RunView.module.css';

/** The question with which a run's agent ended its turn. */
export function ClosingQuestion({ run }: { run: Run }): ReactNode {
  const dismiss = useAction('runs.dismissQuestion');
  return (
    <Callout
      tone="accent"
      actions={
        <Button busy={dismiss.isPending} onClick={() => dismiss.mutate({ runId: run.id })}>
          Dismiss
        </Button>
      }
    >
      <div role="group" aria-label="Question from the agent" className={styles.question} tabIndex={0}>
        <Markdown text={run.question ?? ''} />
      </div>
    </Callout>
  );
}

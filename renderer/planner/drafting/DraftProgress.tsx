import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DraftState } from '../../../shared/drafting.ts';
import { useAction } from '../../ipc/action.ts';
import { QuestionsForm } from '../../runs/transcript/QuestionsForm.tsx';
import { Button } from '../../ui/Button.tsx';
import styles from './Drafting.module.css';

/** What the planning agent is doing or asking, and Cancel. */
export function DraftProgress({
  name,
  state: { progress, questions },
}: {
  name: string;
  state: DraftState;
}): ReactNode {
  const answer = useAction('drafting.answer');
  const cancel = useAction('drafting.dismiss');
  return (
    <div className="stack">
      <div className={styles.progress} role="status" aria-label="Planning">
        <div className="row">
          {!questions && <LoaderCircle className="spin" />}
          <strong className="grow">
            {questions ? 'The agent has a question' : 'The agent is reading the repository…'}
          </strong>
          <Button busy={cancel.isPending} onClick={() => cancel.mutate({ name })}>
            Cancel
          </Button>
        </div>
        {progress.map((line, index) => (
          <p key={index} className="faint truncate">
            {line}
          </p>
        ))}
      </div>
      {questions && (
        <QuestionsForm
          id={name}
          questions={questions}
          onAnswer={(given) => answer.mutate({ name, answer: given })}
        />
      )}
    </div>
  );
}

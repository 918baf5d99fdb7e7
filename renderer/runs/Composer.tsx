import { ArrowUp, Play, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { isLive, type Run, standingOf } from '../../shared/run.ts';
import { useAction } from '../ipc/action.ts';
import { Button } from '../ui/Button.tsx';
import { submitOnEnter } from '../ui/keyboard.ts';
import { Attachments, attachPasted } from './Attachments.tsx';
import { ClosingQuestion } from './ClosingQuestion.tsx';
import { NotesBox } from './NotesBox.tsx';
import styles from './RunView.module.css';
import { dropDraft, editDraft, selectRun, setDraftImage, useDraft } from './store.ts';

/** Where the user talks to a run: during it, or afterwards in the same conversation. */
export function Composer({ run }: { run: Run }): ReactNode {
  const { notes: text = '', images = [] } = useDraft(run.id);
  const send = useAction('runs.resume', { onDone: () => dropDraft(run.id) });
  const retry = useAction('runs.retry', { onDone: ({ id }) => selectRun(id) });
  const typed = text.trim() !== '' || images.length > 0;
  const resumable =
    !run.epic &&
    standingOf(run) !== 'question' &&
    ['paused', 'failed', 'stopped', 'interrupted', 'incomplete'].includes(run.status);
  return (
    <form
      className={styles.composer}
      onSubmit={(event) => {
        event.preventDefault();
        if (!send.isPending) send.mutate({ runId: run.id, text, images });
      }}
    >
      {standingOf(run) === 'question' && <ClosingQuestion run={run} />}
      <Attachments names={images} onRemove={(name) => setDraftImage(run.id, name, false)} />
      <div className="row">
        <NotesBox
          aria-label="Message"
          placeholder={
            run.epic
              ? 'Follow up on the whole branch, after the tasks…'
              : isLive(run.status)
                ? 'Send the agent a message…'
                : standingOf(run) === 'question'
                  ? 'Answer the agent…'
                  : 'Follow up…'
          }
          projectId={run.projectId}
          runId={run.id}
          value={text}
          onChange={(notes) => editDraft(run.id, { notes })}
          onPaste={(event) => attachPasted(event, (name) => setDraftImage(run.id, name, true))}
          onKeyDown={(event) => submitOnEnter(event, typed)}
        />
        {!isLive(run.status) && !run.epic && !run.partOf && (
          <Button
            icon={RotateCcw}
            title="Retry from scratch, keeping this attempt"
            busy={retry.isPending}
            onClick={() => retry.mutate({ runId: run.id })}
          />
        )}
        {resumable && !typed ? (
          <Button type="submit" look="primary" icon={Play} busy={send.isPending}>
            Resume
          </Button>
        ) : (
          <Button
            type="submit"
            look={typed ? 'primary' : 'plain'}
            icon={ArrowUp}
            busy={send.isPending}
            disabled={!typed}
          >
            Send
          </Button>
        )}
      </div>
    </form>
  );
}

import { type ReactNode, useId, useState } from 'react';
import { counted } from '../../../shared/counted.ts';
import type { FeedbackItem } from '../../../shared/delivery.ts';
import { useAction } from '../../ipc/action.ts';
import { useLive } from '../../ipc/live.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Checkbox } from '../../ui/Checkbox.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { toast } from '../../ui/toasts.ts';
import styles from './Delivery.module.css';

/** The new comments and failed checks, each with the text that the agent would get. Withheld ones start unselected. */
export function FeedbackDialog({ runId, onClose }: { runId: string; onClose: () => void }): ReactNode {
  // A new version each time that the dialog opens, so that it never shows cached text.
  const feedback = useLive('delivery.feedback', { runId, version: useId() }, []);
  const [selection, setSelection] = useState<Record<string, boolean>>({});
  const send = useAction('delivery.sendFeedback', {
    inlineError: true,
    onDone(count) {
      toast({ message: `Sent the agent ${counted(count, 'piece')} of feedback.` });
      onClose();
    },
  });
  const items = feedback.data ?? [];
  const isSelected = ({ key, withheld }: FeedbackItem): boolean => selection[key] ?? !withheld;
  const keys = items.filter(isSelected).map(({ key }) => key);
  const problem = send.error ?? feedback.error;
  return (
    <Dialog
      wide
      title="Send feedback to the agent"
      onClose={onClose}
      onSubmit={() => {
        // After a refusal, such as for an edited comment, the current text is shown.
        if (keys.length > 0) send.mutate({ runId, keys }, { onError: () => void feedback.refetch() });
      }}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" busy={send.isPending} disabled={keys.length === 0}>
            Send {keys.length} Selected
          </Button>
        </>
      }
    >
      {problem && <Callout problem={problem} />}
      {!feedback.data && !feedback.error && <Loading />}
      {feedback.data?.length === 0 && <p className="faint">There is no new feedback.</p>}
      {items.some(({ withheld }) => withheld) && (
        <Callout tone="warning">
          Comments from people without write access are withheld. The agent can act on what it is sent, so
          read one before you select it.
        </Callout>
      )}
      <ul className={styles.feedback} aria-label="Feedback">
        {items.map((item) => (
          <li key={item.key}>
            <div className="row">
              <Checkbox
                checked={isSelected(item)}
                onChange={(checked) => setSelection({ ...selection, [item.key]: checked })}
              >
                {item.author ?? 'Failed check'}
              </Checkbox>
              {item.withheld && <Badge tone="warning">{item.withheld}</Badge>}
            </div>
            <pre className={styles.feedbackText}>{item.text}</pre>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

import { GitMerge, GitPullRequest, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { updateText } from '../../../shared/delivery.ts';
import { isLive, type Run } from '../../../shared/run.ts';
import { useAction } from '../../ipc/action.ts';
import { useLive } from '../../ipc/live.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { toast } from '../../ui/toasts.ts';
import { useExcludedFiles } from '../review/useExcludedFiles.ts';
import { ChangeBaseDialog } from './ChangeBaseDialog.tsx';
import styles from './Delivery.module.css';
import { HooksTick, useHooks } from './HooksTick.tsx';
import { PullRequestDialog } from './PullRequestDialog.tsx';
import { PullRequestLine, WebLink } from './PullRequestLine.tsx';
import { useDeliver } from './useDeliver.ts';

const StatusPicker = onDemand(() => import('../../issues/pickers/StatusPicker.tsx'));

/** Takes an ended run's work to a pull request, and shows how that stands. */
export function DeliveryBar({ run }: { run: Run }): ReactNode {
  return run.branch && !run.partOf && !isLive(run.status) ? <Bar key={run.id} run={run} /> : null;
}

function Bar({ run }: { run: Run }): ReactNode {
  const { id: runId, delivery, base } = run;
  const [dialog, setDialog] = useState<'pull request' | 'status' | 'base' | null>(null);
  const close = (): void => setDialog(null);
  const version = [run.statusAt, run.worktree, base.name, base.commit, delivery?.commit].join();
  const planned = useLive('delivery.plan', { runId, version }, ['projects', 'trackers'], {
    keepPrevious: true,
  });
  const plan = planned.data;
  // Comments that the agent has not had yet come first.
  const commented = Boolean(useLive('review.comments', { runId }, ['review']).data?.length);
  const excludedFiles = useExcludedFiles(run).data;
  const hooks = useHooks(runId, plan);
  const deliver = useDeliver(close);
  const update = useAction('delivery.update', {
    inlineError: true,
    onDone: (done) => toast({ message: updateText(done) }),
  });
  if (plan && !delivery && plan.commits + plan.uncommittedFiles === 0) return null;
  if (!plan && !planned.error) return null;

  const problem = (dialog ? null : deliver.error) ?? update.error ?? planned.error;
  const busy = deliver.isPending || update.isPending;
  const ended = ['merged', 'closed'].includes(delivery?.pullRequest?.state ?? '');
  const asksFirst = plan?.onGitHub && (!delivery?.pullRequest || (ended && !delivery.complete));
  const start = (action: () => void) => (): void => {
    deliver.reset();
    update.reset();
    action();
  };
  // A finished epic's text is a list that Rolecall made, so there is nothing to read first unless there is a warning.
  const oneClick = asksFirst && run.epic && plan.warnings.length === 0 && !excludedFiles?.length;
  const onEdit = start(() => {
    void planned.refetch();
    setDialog('pull request');
  });
  const onDeliver = asksFirst && !oneClick ? onEdit : start(() => deliver.mutate({ runId, hooks }));
  return (
    <section className={styles.bar} aria-label="Delivery">
      {delivery?.pullRequest && (
        <PullRequestLine runId={runId} delivery={delivery} pullRequest={delivery.pullRequest} />
      )}
      {delivery && !delivery.pullRequest && (
        <div className="row">
          <Upload />
          <span className="truncate">Pushed to {delivery.remote}</span>
          {delivery.link && (
            <WebLink url={delivery.link}>Continue on {URL.parse(delivery.link)?.host}</WebLink>
          )}
        </div>
      )}
      {problem && <Callout problem={problem} />}
      {plan && (
        <div className={styles.actions}>
          {!plan.remote && <span className="faint">No remote to push to. The work is on its branch.</span>}
          {plan.remote && (asksFirst || !ended) && (
            <Button
              look={run.status === 'succeeded' && !delivery?.complete && !commented ? 'primary' : 'plain'}
              icon={asksFirst ? GitPullRequest : Upload}
              busy={deliver.isPending}
              disabled={update.isPending}
              title={`Commits what remains and pushes to ${plan.remote}`}
              aria-keyshortcuts={asksFirst && !oneClick ? 'Shift+P' : undefined}
              onClick={onDeliver}
            >
              {asksFirst
                ? `Open Pull Request${oneClick ? '' : '…'}`
                : delivery && !delivery.complete
                  ? 'Push New Work'
                  : 'Push'}
            </Button>
          )}
          {oneClick && (
            <Button disabled={busy} onClick={onEdit}>
              Edit First…
            </Button>
          )}
          {base.name !== base.commit && (
            <Button
              icon={GitMerge}
              busy={update.isPending}
              disabled={busy}
              onClick={start(() => update.mutate({ runId, hooks }))}
            >
              Update from {base.name}
            </Button>
          )}
          <Button look="quiet" disabled={busy} onClick={start(() => setDialog('base'))}>
            Change Base…
          </Button>
          {delivery && plan.jiraIssue && (
            <Button onClick={() => setDialog('status')}>Move {plan.jiraIssue.key}…</Button>
          )}
          <span className="grow" />
          <HooksTick runId={runId} plan={plan} />
        </div>
      )}
      {plan && dialog === 'pull request' && (
        <PullRequestDialog run={run} plan={plan} deliver={deliver} onClose={close} />
      )}
      {dialog === 'base' && <ChangeBaseDialog run={run} hooks={hooks} onClose={close} />}
      {plan?.jiraIssue && dialog === 'status' && (
        <StatusPicker projectId={run.projectId} issue={plan.jiraIssue} onClose={close} />
      )}
    </section>
  );
}

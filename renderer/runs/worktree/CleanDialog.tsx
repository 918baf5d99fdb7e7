import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Run } from '../../../shared/run.ts';
import { LOSS_LABELS } from '../../../shared/worktree.ts';
import { useAction } from '../../ipc/action.ts';
import { useLive } from '../../ipc/live.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { toast } from '../../ui/toasts.ts';
import { sizeLabel, sizeQuery } from './size.ts';

/** Shows what would go with a run's worktree, and removes it once the user agrees. */
export function CleanDialog({ run, onClose }: { run: Run; onClose: () => void }): ReactNode {
  const runId = run.id;
  const size = useQuery(sizeQuery(run)).data;
  const inspection = useLive('worktrees.inspect', { runId }, []);
  const clean = useAction('worktrees.clean', {
    inlineError: true,
    onDone({ removed, backupDirectory }) {
      if (!removed) return;
      const backupText = backupDirectory ? ' The transcript says where its excluded files are saved.' : '';
      toast({
        message: `Removed the worktree. The branch ${run.branch} stays.${backupText}`,
        tone: 'success',
      });
      onClose();
    },
  });
  const found = clean.data ?? (inspection.isFetching ? undefined : inspection.data);
  const problem = clean.error ?? inspection.error;
  const loses = Boolean(found?.losses.length);
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        look={loses ? 'danger' : 'primary'}
        disabled={!found}
        busy={clean.isPending}
        onClick={() => found && clean.mutate({ runId, confirmed: found.digest })}
      >
        {loses ? 'Remove and Lose This Work' : 'Remove Worktree'}
      </Button>
    </>
  );
  return (
    <Dialog title="Remove this worktree?" onClose={onClose} actions={actions}>
      <p>
        The run is then listed as finished. The branch <code>{run.branch}</code> stays, so you can still
        review, update, deliver or resume it.{' '}
        {size === null
          ? 'Its folder has already been deleted.'
          : 'Files that git ignores go with the worktree. Files written during set-up or checks are backed up.'}{' '}
        {size ? `It takes ${sizeLabel(size)}.` : ''}
      </p>
      {problem && <Callout problem={problem} />}
      {!found && !problem && <Loading>Looking for work that is on no branch…</Loading>}
      {found && (
        <Callout tone={loses ? 'warning' : 'success'}>
          <p>
            {clean.data && loses && 'The worktree has changed since you looked. '}
            {loses
              ? 'This work exists nowhere else, and cannot be brought back.'
              : 'All of its work is on a branch.'}
          </p>
        </Callout>
      )}
      {found?.losses.map(({ kind, items, more }) => (
        <section key={kind} aria-label={LOSS_LABELS[kind]}>
          <h4>{LOSS_LABELS[kind]}</h4>
          <pre className="well">{items.join('\n')}</pre>
          {more > 0 && <p className="faint">And {more.toLocaleString('en')} more.</p>}
        </section>
      ))}
    </Dialog>
  );
}

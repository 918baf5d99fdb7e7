import { Network, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { isLive, type Run } from '../../shared/run.ts';
import { useAction } from '../ipc/action.ts';
import { editReview } from '../runs/review/store.ts';
import { openRun } from '../runs/store.ts';
import { Button } from '../ui/Button.tsx';

/** Pause for an epic that is going, and Resume for one that is paused or was cut short. */
export function PauseOrResume({ run }: { run: Run }): ReactNode {
  const pause = useAction('epics.pause');
  const resume = useAction('runs.resume');
  const runId = run.id;
  if (run.status === 'succeeded') return null;
  return isLive(run.status) && !run.epic!.paused ? (
    <Button
      icon={Pause}
      title="Start no more tasks. Those under way finish and merge."
      busy={pause.isPending}
      onClick={() => pause.mutate({ runId })}
    >
      Pause
    </Button>
  ) : (
    <Button look="primary" icon={Play} busy={resume.isPending} onClick={() => resume.mutate({ runId })}>
      Resume
    </Button>
  );
}

/** Leads from a task's run back to its epic's graph. */
export function BackToEpic({ runId }: { runId: string }): ReactNode {
  const open = (): void => {
    editReview(runId, { tab: 'tasks' });
    openRun(runId);
  };
  return (
    <Button look="quiet" icon={Network} title="Open the epic that this task belongs to" onClick={open}>
      Epic
    </Button>
  );
}

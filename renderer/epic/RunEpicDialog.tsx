import { Play } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { type EpicTarget, MOST_JOBS } from '../../shared/epic.ts';
import { AgentPicker } from '../agents/AgentPicker.tsx';
import { CostCaveats } from '../agents/CostCaveats.tsx';
import { pickedAgent } from '../agents/store.ts';
import { useAction } from '../ipc/action.ts';
import { useLive } from '../ipc/live.ts';
import { StartOptions } from '../runs/StartOptions.tsx';
import { type Draft, openRun } from '../runs/store.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';
import { Checkbox } from '../ui/Checkbox.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { PersonaProblems } from '../ui/PersonaProblems.tsx';
import styles from './Epic.module.css';
import { useEpics } from './store.ts';

interface Props {
  projectId: number;
  target: EpicTarget;
  /** The Directives that the user has accepted, by task. */
  directives?: Record<string, string>;
  disabled?: boolean;
  onClose: () => void;
  /** What will be run. */
  children: ReactNode;
}

/** The choices before an epic starts. */
export function RunEpicDialog({
  projectId,
  target,
  directives,
  disabled,
  onClose,
  children,
}: Props): ReactNode {
  const { jobs: lastJobs, approveMerges } = useEpics();
  const usualJobs = useLive('settings.user', {}, ['settings']).data?.maxRuns;
  const jobsId = useId();
  const [typedJobs, setTypedJobs] = useState<string>();
  const [{ permissions, base }, setDraft] = useState<Draft>({});
  const start = useAction('epics.start', {
    inlineError: true,
    onDone: ({ id }, { jobs }) => {
      if (typedJobs) useEpics.setState({ jobs });
      onClose();
      // A tracker epic's run shows under its issue.
      if ('planId' in target) openRun(id);
    },
  });
  const jobs = typedJobs ?? String(lastJobs ?? usualJobs ?? '');
  return (
    <Dialog
      title="Run the epic"
      onClose={onClose}
      onSubmit={() =>
        start.mutate({
          projectId,
          target,
          directives,
          jobs: Number(jobs),
          approveMerges,
          permissions,
          base,
          ...pickedAgent(projectId),
        })
      }
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" icon={Play} busy={start.isPending} disabled={disabled}>
            Run Epic
          </Button>
        </>
      }
    >
      {children}
      <div className={styles.choices}>
        <span>Agent</span>
        <div className="row">
          <AgentPicker projectId={projectId} />
        </div>
        <span>Access and base</span>
        <div className="row">
          <StartOptions
            projectId={projectId}
            draft={{ permissions, base }}
            onChange={(change) => setDraft({ permissions, base, ...change })}
          />
        </div>
        <label htmlFor={jobsId}>Tasks at once</label>
        <input
          id={jobsId}
          className={styles.jobs}
          type="number"
          required
          min={1}
          max={MOST_JOBS}
          value={jobs}
          onChange={({ target }) => setTypedJobs(target.value)}
        />
      </div>
      <Checkbox checked={approveMerges} onChange={(checked) => useEpics.setState({ approveMerges: checked })}>
        Ask me before each merge
      </Checkbox>
      <p className="faint">
        Each task starts once its blockers are merged. All the work ends on one new branch, and nothing is
        pushed.
      </p>
      <PersonaProblems />
      <CostCaveats projectId={projectId} />
      {start.error && <Callout problem={start.error} />}
    </Dialog>
  );
}

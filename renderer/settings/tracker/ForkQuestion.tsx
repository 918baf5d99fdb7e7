import type { ReactNode } from 'react';
import type { Project } from '../../../shared/project.ts';
import { useAction } from '../../ipc/action.ts';
import { useLive } from '../../ipc/live.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';

/** Asks whose issues to use while the default remote is a fork and the user has not said. Otherwise it shows nothing. */
export function ForkQuestion({ project }: { project: Project }): ReactNode {
  const projectId = project.id;
  const fork = useLive('trackers.fork', { projectId }, ['trackers']).data;
  const answer = useAction('trackers.answerFork');
  if (!fork) return null;
  return (
    <Callout tone="accent">
      <div className="stack">
        <p>
          {fork.repository} is a fork of <strong>{fork.parent}</strong>. Whose issues do you work on?
        </p>
        <div className="row wrap">
          {[true, false].map((useParent) => (
            <Button
              key={String(useParent)}
              look={useParent ? 'primary' : 'plain'}
              disabled={answer.isPending}
              onClick={() => answer.mutate({ projectId, useParent })}
            >
              {useParent ? 'Use the Parent’s' : 'Keep the Fork’s'}
            </Button>
          ))}
        </div>
      </div>
    </Callout>
  );
}

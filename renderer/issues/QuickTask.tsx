import { CornerDownLeft, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Project } from '../../shared/project.ts';
import { useAction } from '../ipc/action.ts';
import { startRun } from '../runs/start.ts';
import styles from './QuickTask.module.css';
import { revealNew, setView, useView } from './store.ts';

/** One line that becomes a local issue with an agent working on it. */
export function QuickTask({ project }: { project: Project }): ReactNode {
  const title = useView(project.id, 'quickTask');
  const add = useAction('issues.add', {
    onDone: ({ key }) => {
      setView(project.id, { quickTask: '' });
      revealNew(project.id, key);
      void startRun(project, key);
    },
  });
  return (
    <form
      className={styles.box}
      onSubmit={(event) => {
        event.preventDefault();
        if (title.trim() && !add.isPending)
          add.mutate({ projectId: project.id, draft: { title, body: '', labels: [] }, local: true });
      }}
    >
      <Zap />
      <input
        aria-label="Quick task"
        placeholder="Quick task: Enter starts an agent"
        value={title}
        onChange={(event) => setView(project.id, { quickTask: event.target.value })}
      />
      {title.trim() && (
        <button type="submit" title="Add and start" aria-label="Add and start">
          <CornerDownLeft />
        </button>
      )}
    </form>
  );
}

import { CircleDot, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Project } from '../../shared/project.ts';
import { ForkQuestion } from '../settings/tracker/ForkQuestion.tsx';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/Empty.tsx';
import { onDemand } from '../ui/onDemand.tsx';
import { Segments } from '../ui/Segments.tsx';
import { Split } from '../ui/Split.tsx';
import styles from './IssuesScreen.module.css';
import { useShortcut } from './keys.ts';
import { IssueList } from './list/IssueList.tsx';
import { TickedBar } from './list/TickedBar.tsx';
import { QuickTask } from './QuickTask.tsx';
import { setView, useView } from './store.ts';
import { SyncLine } from './SyncLine.tsx';

const IssueDetail = onDemand(() => import('./detail/IssueDetail.tsx'));
const IssueEditor = onDemand(() => import('./IssueEditor.tsx'));

/** A project's issues beside the one that is selected. */
export function IssuesScreen({ project }: { project: Project }): ReactNode {
  const selected = useView(project.id, 'selected');
  return (
    <Split
      id="issues"
      list={
        <>
          <TopBar projectId={project.id} />
          <QuickTask project={project} />
          <div className={styles.question}>
            <ForkQuestion project={project} />
          </div>
          <IssueList projectId={project.id} />
          <TickedBar project={project} />
          <SyncLine projectId={project.id} />
        </>
      }
      detail={
        selected ? (
          <IssueDetail project={project} issueKey={selected} />
        ) : (
          <Empty icon={CircleDot} title="No issue selected">
            Choose an issue to see its persona and start an agent on it, or type a quick task.
          </Empty>
        )
      }
    />
  );
}

function TopBar({ projectId }: { projectId: number }): ReactNode {
  const state = useView(projectId, 'state');
  const [adding, setAdding] = useState(false);
  useShortcut('c', () => setAdding(true));
  return (
    <div className="bar">
      <h1 className="grow truncate">Issues</h1>
      <Segments
        label="State"
        value={state}
        options={{ open: 'Open', closed: 'Closed', all: 'All' }}
        onChange={(chosen) => setView(projectId, { state: chosen })}
      />
      <Button
        look="quiet"
        icon={Plus}
        aria-label="New issue"
        title="New issue (C)"
        onClick={() => setAdding(true)}
      />
      {adding && <IssueEditor projectId={projectId} onClose={() => setAdding(false)} />}
    </div>
  );
}

import { Activity, Network } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { progressLabel } from '../../shared/epic.ts';
import { keyLabel } from '../../shared/issue.ts';
import type { Project } from '../../shared/project.ts';
import { groupOf, type Run, RUN_GROUPS, standingOf } from '../../shared/run.ts';
import { useLive } from '../ipc/live.ts';
import { usePersonaSummary } from '../ipc/personas.ts';
import { showScreen } from '../shell/store.ts';
import { Button } from '../ui/Button.tsx';
import { Empty } from '../ui/Empty.tsx';
import { List } from '../ui/List.tsx';
import { PersonaIcon } from '../ui/PersonaIcon.tsx';
import { Split } from '../ui/Split.tsx';
import styles from './RunView.module.css';
import RunView from './RunView.tsx';
import { Spent } from './Spent.tsx';
import { StatusIcon } from './Status.tsx';
import { selectRun, useRuns } from './store.ts';

/** By group. What waits its turn, in the queue or for the user, is oldest first; the rest is newest first. */
function inGroups(newestFirst: Run[]): Run[] {
  const groups = Map.groupBy(newestFirst, groupOf);
  for (const name of ['Needs you', 'Queued'] as const)
    groups.get(name)?.sort((one, other) => one.statusAt - other.statusAt);
  return RUN_GROUPS.flatMap((name) => groups.get(name) ?? []);
}

export default function RunsScreen({ project }: { project: Project }): ReactNode {
  const { data } = useLive('runs.list', { projectId: project.id }, ['runs']);
  const runs = useMemo(() => inGroups(data ?? []), [data]);
  const selected = useRuns((state) => state.selected);
  const run = runs.find(({ id }) => id === selected) ?? runs[0];
  // Once a run shows it stays, so that another's request never slides in under the pointer.
  useEffect(() => {
    if (run && !selected) selectRun(run.id);
  }, [run, selected]);
  if (!data) return null;
  if (!run) {
    return (
      <Empty
        icon={Activity}
        title="No runs yet"
        actions={<Button onClick={() => showScreen('issues')}>Go to Issues</Button>}
      >
        Choose an issue and click Start Agent. Runs started from the command line show here too.
      </Empty>
    );
  }
  const next = runs.find((other) => other !== run && groupOf(other) === 'Needs you');
  const list = (
    <>
      <header className="bar">
        <h1 className="grow">Runs</h1>
        {next && <Button onClick={() => selectRun(next.id)}>Next That Needs You</Button>}
      </header>
      <List
        label="Runs"
        items={runs}
        keyOf={({ id }) => id}
        groupOf={groupOf}
        rowHeight={54}
        selected={run.id}
        onSelect={({ id }) => selectRun(id)}
      >
        {(item) => <RunRow run={item} epicTitle={runs.find(({ id }) => id === item.partOf)?.issue.title} />}
      </List>
    </>
  );
  const detail = (
    <>
      <header className={`bar ${styles.heading}`}>
        {' '}
        {!run.issue.untracked && <span className="faint">{keyLabel(run.issue.key)}</span>}
        <h1 className="truncate" title={run.issue.title}>
          {run.issue.title}
        </h1>
      </header>
      <RunView key={run.id} run={run} />
    </>
  );
  return <Split id="runs" list={list} detail={detail} />;
}

function RunRow({ run, epicTitle }: { run: Run; epicTitle?: string }): ReactNode {
  const role = usePersonaSummary(run.persona)?.role ?? run.persona;
  const kind = run.epic ? `Epic · ${progressLabel(run.epic)}` : epicTitle ? `Task of ${epicTitle}` : role;
  return (
    <>
      {run.epic ? <Network className={styles.epic} /> : <PersonaIcon slug={run.persona} size={24} />}
      <div className="grow">
        <div className="row">
          <span className={`grow truncate ${styles.title}`}>{run.issue.title}</span>
          <StatusIcon status={standingOf(run)} labelled />
        </div>
        <div className="row faint">
          <span className="grow truncate">
            {[
              !run.issue.untracked && keyLabel(run.issue.key),
              standingOf(run) === 'question' ? run.question : kind,
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
          {run.status !== 'queued' && <Spent run={run} />}
        </div>
      </div>
    </>
  );
}

import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import type { Plan } from '../../../shared/plan.ts';
import type { Project } from '../../../shared/project.ts';
import { useLive } from '../../ipc/live.ts';
import { usePersonas } from '../../ipc/personas.ts';
import { isTyping } from '../../issues/keys.ts';
import { Callout } from '../../ui/Callout.tsx';
import { Loading } from '../../ui/Loading.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { PersonaProblems } from '../../ui/PersonaProblems.tsx';
import { leave, linkOrRefuse } from './actions.ts';
import type { Draft } from './draft.ts';
import { addTask } from './edits.ts';
import styles from './PlanEditor.module.css';
import { SaveTrouble } from './SaveState.tsx';
import { draftOf, useEditor } from './store.ts';
import { TaskCard } from './TaskCard.tsx';
import { TaskList } from './TaskList.tsx';
import { PlanBar, ViewBar } from './Toolbar.tsx';

const TaskGraph = onDemand(() => import('../graph/TaskGraph.tsx'), <div className="grow" />);

function useUndoKeys(draft: Draft): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      // A dropdown has no undo of its own.
      const taken = isTyping(event) && !(event.target as Element).closest('select:not(dialog *)');
      if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || taken) return;
      event.preventDefault();
      if (key === 'y' || event.shiftKey) draft.redo();
      else draft.undo();
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, [draft]);
}

function Editor({ project, stored }: { project: Project; stored: Plan }): ReactNode {
  const [draft] = useState(() => draftOf(stored));
  const base = useStore(draft.store, (state) => state.base);
  const content = useStore(draft.store, (state) => state.history.present);
  const plan = useMemo(() => ({ ...base, ...content }), [base, content]);
  const view = useEditor((state) => state.view);
  const personas = usePersonas();
  const [selected, select] = useState<string | null>(null);
  useEffect(() => draft.receive(stored), [draft, stored]);
  useEffect(() => () => leave(draft), [draft]);
  useUndoKeys(draft);

  const add = (): void => {
    // Never a deleted task's id, which a tracker's issue may still be tied to.
    const id = `task-${crypto.randomUUID().slice(0, 8)}`;
    draft.edit(addTask(id, plan.tasks.at(-1)?.persona ?? personas[0]?.slug ?? ''));
    select(id);
  };
  const index = plan.tasks.findIndex(({ id }) => id === selected);
  const task = plan.tasks[index];
  return (
    <section className={`pane ${styles.editor}`} aria-label="Plan">
      <PlanBar project={project} plan={plan} draft={draft} />
      <ViewBar draft={draft} onAdd={add} />
      <SaveTrouble draft={draft} />
      <PersonaProblems className={styles.trouble} />
      {view === 'tasks' ? (
        <TaskList plan={plan} draft={draft} selected={selected} onSelect={select} onAdd={add} />
      ) : (
        <div className={styles.graphView}>
          <TaskGraph
            tasks={plan.tasks}
            selected={selected}
            onSelect={(id) => select(id === selected ? null : id)}
            onLink={(...change) => linkOrRefuse(draft, ...change)}
          />

          {task && (
            <ol className={styles.drawer}>
              <TaskCard key={task.id} draft={draft} task={task} index={index} plan={plan} onSelect={select} />
            </ol>
          )}
        </div>
      )}
    </section>
  );
}

/** A plan's epic and tasks, as cards or as a graph. Edits save themselves. */
export function PlanEditor({ project, planId }: { project: Project; planId: string }): ReactNode {
  const { data, error } = useLive('plans.get', { planId }, ['plans']);
  if (data) return <Editor key={planId} project={project} stored={data} />;
  return <div className={styles.trouble}>{error ? <Callout problem={error} /> : <Loading />}</div>;
}

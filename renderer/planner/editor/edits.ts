import { cycleText, findCycle } from '../../../shared/graph.ts';
import type { PlanContent, Task } from '../../../shared/plan.ts';
import { Problem } from '../../../shared/problem.ts';

/** A change to a plan. Tasks that it does not touch stay the same objects, so their cards are not drawn again. */
export type Edit = (content: PlanContent) => PlanContent;

const withTasks =
  (change: (tasks: Task[]) => Task[]): Edit =>
  (content) => {
    const tasks = change(content.tasks);
    return tasks === content.tasks ? content : { ...content, tasks };
  };

/** Changes the epic's title or body. */
export function changeEpic(fields: Partial<PlanContent['epic']>): Edit {
  return (content) => ({ ...content, epic: { ...content.epic, ...fields } });
}

/** Changes a task's own fields. Undefined Directives give it its persona's again. */
export function changeTask(id: string, fields: Partial<Omit<Task, 'id' | 'dependsOn'>>): Edit {
  return withTasks((tasks) =>
    tasks.map((task) => {
      if (task.id !== id) return task;
      const changed = { ...task, ...fields };
      if (changed.directives === undefined) delete changed.directives;
      return changed;
    }),
  );
}

/** Puts an empty task last. */
export function addTask(id: string, persona: string): Edit {
  return withTasks((tasks) => [...tasks, { id, title: '', body: '', labels: [], persona, dependsOn: [] }]);
}

function without(task: Task, blockerId: string): Task {
  const dependsOn = task.dependsOn.filter((id) => id !== blockerId);
  return dependsOn.length === task.dependsOn.length ? task : { ...task, dependsOn };
}

/** Removes a task and every dependency on it. */
export function deleteTask(id: string): Edit {
  return withTasks((tasks) => tasks.filter((task) => task.id !== id).map((task) => without(task, id)));
}

/** Moves a task to a place in the list, if there is such a place. */
export function moveTask(id: string, to: number): Edit {
  return withTasks((tasks) => {
    const from = tasks.findIndex((task) => task.id === id);
    if (from < 0 || from === to || !tasks[to]) return tasks;
    return tasks.toSpliced(from, 1).toSpliced(to, 0, tasks[from]!);
  });
}

/** Has a task wait for another, or no longer. It throws a `Problem` naming the cycle that it would close. */
export function link(taskId: string, blockerId: string, linked: boolean): Edit {
  return withTasks((tasks) => {
    const at = tasks.findIndex(({ id }) => id === taskId);
    const task = tasks[at];
    if (!task || task.dependsOn.includes(blockerId) === linked) return tasks;
    if (!linked) return tasks.with(at, without(task, blockerId));
    const changed = tasks.with(at, { ...task, dependsOn: [...task.dependsOn, blockerId] });
    const cycle = findCycle(changed);
    if (cycle) throw new Problem('That would make a cycle, in which no task could start.', cycleText(cycle));
    return changed;
  });
}

/** The labels with those in comma-separated text added, each once whatever its case. */
export function withLabels(labels: string[], typed: string): string[] {
  const all = [...labels, ...typed.split(',').map((label) => label.trim())].filter(Boolean);
  return all.filter(
    (label, at) => all.findIndex((other) => other.toLowerCase() === label.toLowerCase()) === at,
  );
}

import type { Epic, EpicTask } from '../../../shared/epic.ts';
import { Problem } from '../../../shared/problem.ts';
import type { RunParts } from '../../runs/parts.ts';

/** Reads and changes how an epic stands. Its owner and other processes both do, so each change is made under the write lock. */
export class Board {
  readonly #parts: RunParts;
  readonly #runId: string;

  constructor(parts: RunParts, runId: string) {
    this.#parts = parts;
    this.#runId = runId;
  }

  get epic(): Epic {
    const { epic } = this.#parts.store.get(this.#runId);
    if (!epic) throw new Problem(`Run ${this.#runId} is not an epic.`);
    return epic;
  }

  task(id: string): EpicTask {
    const { tasks } = this.epic;
    const task = tasks.find((each) => each.id === id);
    if (!task)
      throw new Problem(
        `The epic has no task ${id}.`,
        `Its tasks are: ${tasks.map((each) => each.id).join(', ')}.`,
      );
    return task;
  }

  change(change: (epic: Epic) => Partial<Epic>): void {
    this.#parts.database.transaction(() => {
      const { epic } = this;
      this.#parts.store.update(this.#runId, { epic: { ...epic, ...change(epic) } });
    });
  }

  changeTask(id: string, change: Partial<EpicTask>): void {
    this.change(({ tasks }) => ({
      tasks: tasks.map((task) => (task.id === id ? { ...task, ...change } : task)),
    }));
  }

  /** Brings the epic's cost up to what its tasks' runs have spent. */
  countCosts(): void {
    const { store, database } = this.#parts;
    const { tasks, costs } = this.epic;
    const now = tasks.flatMap(({ runId }) =>
      runId ? [[runId, store.get(runId).costUsd ?? 0] as const] : [],
    );
    const added = now.reduce((sum, [runId, cost]) => sum + cost - (costs[runId] ?? 0), 0);
    if (added === 0) return;
    database.transaction(() => {
      this.change(() => ({ costs: { ...costs, ...Object.fromEntries(now) } }));
      store.addCost(this.#runId, added);
    });
  }
}

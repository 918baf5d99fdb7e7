import { create } from 'zustand';
import { persist } from 'zustand/middleware';

interface State {
  /** How many tasks the user last let run at once. */
  jobs: number | null;
  approveMerges: boolean;
  /** The selected task of each epic's run. */
  selected: Record<string, string>;
}

export const useEpics = create<State>()(
  persist((): State => ({ jobs: null, approveMerges: false, selected: {} }), { name: 'epics' }),
);

export function selectTask(runId: string, taskId: string): void {
  useEpics.setState(({ selected }) => ({ selected: { ...selected, [runId]: taskId } }));
}

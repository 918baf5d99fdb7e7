import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { showScreen } from '../shell/store.ts';

interface PlannerState {
  /** The open plan's id; null shows the New Plan view. */
  selected: string | null;
}

export const usePlanner = create<PlannerState>()(
  persist((): PlannerState => ({ selected: null }), { name: 'planner' }),
);

/** Shows a plan in the Planner, or the New Plan view for null. */
export function openPlan(id: string | null): void {
  usePlanner.setState({ selected: id });
  showScreen('planner');
}

import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { RunRequest } from '../../shared/run.ts';

type Picked = Pick<RunRequest, 'agent' | 'model'>;

const NOTHING: Picked = {};

/** The agent and model last picked in each project, by its id. Every run started from the window uses them. */
const usePicks = create<Record<number, Picked>>()(persist(() => ({}), { name: 'agents' }));

export const usePickedAgent = (projectId: number): Picked => usePicks((picks) => picks[projectId] ?? NOTHING);
export const pickedAgent = (projectId: number): Picked => usePicks.getState()[projectId] ?? NOTHING;
export const pickAgent = (projectId: number, picked: Picked): void =>
  void usePicks.setState({ [projectId]: picked });

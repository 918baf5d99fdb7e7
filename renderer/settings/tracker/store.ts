import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { TrackerForm } from './form.ts';

/** Unsaved forms by project and tracker. A token is never part of one, since they are written to disk. */
export const useTrackerForms = create<Record<string, TrackerForm | undefined>>()(
  persist(() => ({}), { name: 'trackers' }),
);

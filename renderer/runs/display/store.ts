import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** Whether the user has folded the live display away. */
export const useDisplay = create<{ collapsed: boolean }>()(
  persist((): { collapsed: boolean } => ({ collapsed: false }), { name: 'display' }),
);

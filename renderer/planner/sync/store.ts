import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** What the user last gave for required fields, by project and then by the field's id. */
export const useSyncFields = create<Record<number, Record<string, string>>>()(
  persist(() => ({}), { name: 'plan-sync' }),
);

export function setSyncField(projectId: number, id: string, value: string): void {
  useSyncFields.setState((all) => ({ [projectId]: { ...all[projectId], [id]: value } }));
}

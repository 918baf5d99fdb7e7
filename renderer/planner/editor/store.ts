import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Plan } from '../../../shared/plan.ts';
import { request } from '../../ipc/request.ts';
import { createDraft, type Draft, type Unsaved } from './draft.ts';

interface EditorState {
  view: 'tasks' | 'graph';
  /** By plan. */
  unsaved: Record<string, Unsaved>;
}

export const useEditor = create<EditorState>()(
  persist((): EditorState => ({ view: 'tasks', unsaved: {} }), { name: 'plan-editor' }),
);

const drafts = new Map<string, Draft>();

function keep(planId: string, edits: Unsaved | null): void {
  const unsaved = { ...useEditor.getState().unsaved };
  if (edits) unsaved[planId] = edits;
  else delete unsaved[planId];
  try {
    useEditor.setState({ unsaved });
  } catch (error) {
    // Full browser storage must not stop the save itself.
    console.warn(error);
  }
}

/** A plan's draft. It lasts as long as the window, so Undo works after a visit to another screen. */
export function draftOf(plan: Plan): Draft {
  const planId = plan.id;
  if (!drafts.has(planId)) {
    const home = {
      get: () => request('plans.get', { planId }),
      save: (unsaved: Unsaved) => request('plans.save', { planId, ...unsaved }),
      keep: (unsaved: Unsaved | null) => keep(planId, unsaved),
    };
    drafts.set(planId, createDraft(plan, home, useEditor.getState().unsaved[planId]));
  }
  return drafts.get(planId)!;
}

// A save that does not get through is kept, and made when the plan is next opened.
addEventListener(
  'beforeunload',
  () => void Promise.allSettled([...drafts.values()].map(({ flush }) => flush())),
);

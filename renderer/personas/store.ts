import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Persona, PersonaField } from '../../shared/persona.ts';
import { type Draft, type Form, toForm } from './draft.ts';

interface State {
  selected: string | null;
  /** By the key of their row. */
  drafts: Record<string, Draft>;
}

export const usePersonaScreen = create<State>()(
  persist((): State => ({ selected: null, drafts: {} }), { name: 'personas' }),
);

/** Shows a row in the editor. */
export function select(key: string | null): void {
  usePersonaScreen.setState({ selected: key });
}

/** Stores a row's draft, or drops it. */
export function setDraft(key: string, draft: Draft | undefined): void {
  usePersonaScreen.setState((state) => {
    const drafts = { ...state.drafts };
    if (draft) drafts[key] = draft;
    else delete drafts[key];
    return { drafts };
  });
}

/** Opens the draft of a new persona. */
export function startDraft(base: Form): void {
  const key = `new:${crypto.randomUUID()}`;
  setDraft(key, { base, edits: {} });
  select(key);
}

/** Drops what a save has stored from its draft. Anything typed since then stays unsaved. */
export function finishSave(key: string, sent: Partial<Record<PersonaField, unknown>>, saved: Persona): void {
  const { drafts, selected } = usePersonaScreen.getState();
  const later = Object.entries(drafts[key]?.edits ?? {}).filter(
    ([field, value]) => value !== sent[field as PersonaField],
  );
  setDraft(key, undefined);
  if (later.length > 0)
    setDraft(saved.slug, { base: toForm(saved), edits: Object.fromEntries(later), slug: saved.slug });
  if (selected === key) select(saved.slug);
}

/** Keeps a renamed persona selected, with its draft. */
export function followRename(from: string, to: string): void {
  const draft = usePersonaScreen.getState().drafts[from];
  setDraft(from, undefined);
  setDraft(to, draft && { ...draft, slug: to });
  select(to);
}

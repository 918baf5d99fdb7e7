import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** An unsaved SOUL.md, and the text that it began from. */
interface SoulDraft {
  text: string;
  base: string;
}

/** The drafts, by file. */
export const useSoulDrafts = create(
  persist<Record<string, SoulDraft | undefined>>(() => ({}), { name: 'soul-drafts' }),
);

/** Keeps a draft or, given none or one that changes nothing, drops it. */
export function setSoulDraft(file: string, draft?: SoulDraft): void {
  useSoulDrafts.setState({ [file]: draft?.text === draft?.base ? undefined : draft });
}

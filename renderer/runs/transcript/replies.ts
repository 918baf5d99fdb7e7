import { create } from 'zustand';
import { persist } from 'zustand/middleware';

const FORMS_KEPT = 20;

/** What the user has chosen and typed for one question. */
export interface Reply {
  picked: string[];
  own: string;
}

/** By the question's text. */
type Replies = [question: string, reply: Reply][];

const useForms = create<{ forms: { id: string; replies: Replies }[] }>()(
  persist(() => ({ forms: [] as { id: string; replies: Replies }[] }), { name: 'replies' }),
);

/** A form's replies so far, which outlast navigation and a reload. */
export function useReplies(id: string): {
  replyTo: (question: string) => Reply;
  change: (question: string, to: Partial<Reply>) => void;
} {
  const replies = new Map(useForms(({ forms }) => forms.find((form) => form.id === id))?.replies);
  const replyTo = (question: string): Reply => replies.get(question) ?? { picked: [], own: '' };
  const change = (question: string, to: Partial<Reply>): void => {
    const form = { id, replies: [...new Map(replies).set(question, { ...replyTo(question), ...to })] };
    useForms.setState(({ forms }) => ({
      forms: [...forms.filter((other) => other.id !== id), form].slice(-FORMS_KEPT),
    }));
  };
  return { replyTo, change };
}

import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** What the user has typed into each of the planning agent's forms, by the field's name. */
const useTexts = create<Record<string, string>>()(persist(() => ({}), { name: 'drafting' }));

export function useTypedText(name: string): [string, (text: string) => void] {
  return [useTexts((texts) => texts[name] ?? ''), (text) => useTexts.setState({ [name]: text })];
}

import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Answers } from '../../../shared/template.ts';

interface TemplateForms {
  /** The name of the template whose form is open. */
  chosen: string | null;
  /** What has been filled in, by template name. */
  drafts: Record<string, Answers | undefined>;
}

export const useTemplateForms = create<TemplateForms>()(
  persist((): TemplateForms => ({ chosen: null, drafts: {} }), { name: 'template-forms' }),
);

export function chooseTemplate(chosen: string | null): void {
  useTemplateForms.setState({ chosen });
}

export function setAnswers(name: string, answers: Answers | undefined): void {
  useTemplateForms.setState(({ drafts }) => ({ drafts: { ...drafts, [name]: answers } }));
}

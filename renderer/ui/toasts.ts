import { create } from 'zustand';
import type { ProblemReport } from '../../shared/problem.ts';
import type { Tone } from './tone.ts';

const SHOWN_MS = 6_000;

export interface Toast extends ProblemReport {
  tone?: Tone;
  /** One thing to do about it, such as Undo. */
  action?: { label: string; run: () => void };
}

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function dismiss(gone: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast !== gone) }));
}

/** Shows a short message. Failures and offers stay until they are dismissed or pushed out. */
export function toast(shown: Toast): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ message }) => message !== shown.message).slice(-2), shown],
  }));
  if (shown.tone !== 'danger' && !shown.action) setTimeout(() => dismiss(shown), SHOWN_MS);
}

export function toastProblem({ message, fix }: ProblemReport): void {
  toast({ message, fix, tone: 'danger' });
}

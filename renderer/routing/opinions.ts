import { create } from 'zustand';
import { type ProblemReport, report } from '../../shared/problem.ts';
import type { Opinion } from '../../shared/routing.ts';
import { request } from '../ipc/request.ts';

export interface Subject {
  projectId: number;
  key: string;
}

/** With neither, the agent is still at work. */
interface Asked {
  opinion?: Opinion;
  problem?: ProblemReport;
}

// Kept outside the component, so that looking at another issue loses no answer.
const useOpinions = create<Record<string, Asked | undefined>>(() => ({}));
const nameOf = ({ projectId, key }: Subject): string => `${projectId} ${key}`;

/** How the second opinion on an issue stands, if one was asked for. */
export function useOpinion(subject: Subject): Asked | undefined {
  return useOpinions((all) => all[nameOf(subject)]);
}

export async function askOpinion(subject: Subject): Promise<void> {
  const [name, waiting] = [nameOf(subject), {}];
  useOpinions.setState({ [name]: waiting });
  const end = await request('routing.secondOpinion', subject).then(
    (opinion) => (opinion ? { opinion } : undefined),
    (error: unknown) => ({ problem: report(error) }),
  );
  if (useOpinions.getState()[name] === waiting) useOpinions.setState({ [name]: end });
}

/** Forgets the answer, and stops the agent if it is still at work. */
export function dismissOpinion(subject: Subject): void {
  useOpinions.setState({ [nameOf(subject)]: undefined });
  void request('routing.cancelOpinion', subject);
}

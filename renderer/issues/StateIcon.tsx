import { CircleCheck, CircleDot } from 'lucide-react';
import type { ReactNode } from 'react';
import type { IssueState } from '../../shared/issue.ts';

/** The colour that each state keeps everywhere. */
export const STATE_TONES = { open: 'success', closed: 'accent' } as const;

/** An issue's state as an icon. */
export function StateIcon({ state }: { state: IssueState }): ReactNode {
  const Icon = state === 'open' ? CircleDot : CircleCheck;
  return <Icon data-tone={STATE_TONES[state]} />;
}

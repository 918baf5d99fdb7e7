import type { Issue } from '../../shared/issue.ts';
import { useTracker } from './useTracker.ts';

/** What a dialog that changes one issue takes. */
export interface IssueDialogProps {
  projectId: number;
  issue: Issue;
  onClose: () => void;
}

const SERVICES = { github: 'GitHub', jira: 'Jira' };

/** Where a change is written, to follow “to”: `maintainer/shop on GitHub`. */
export function useHome(projectId: number, local: boolean): string {
  const tracker = useTracker(projectId);
  if (local || tracker?.kind === 'local') return 'this computer only';
  return tracker ? `${tracker.name} on ${SERVICES[tracker.kind]}` : 'the tracker';
}

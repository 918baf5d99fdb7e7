import type { ReactNode } from 'react';
import type { Issue } from '../../shared/issue.ts';
import { usePickedAgent } from '../agents/store.ts';
import { useLive } from '../ipc/live.ts';
import { usePersona } from '../ipc/personas.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';

/** Points out the MCP servers that an issue's persona expects and its agent lacks. */
export function ExpectedServers({ projectId, issue }: { projectId: number; issue: Issue }): ReactNode {
  const request = { ...usePickedAgent(projectId), projectId, key: issue.key };
  const enabled = !!usePersona(issue.persona)?.expects.length;
  const warnings = useLive('runs.expectedServers', request, ['personas', 'issues', 'projects', 'settings'], {
    enabled,
  });
  if (!enabled || !warnings.data?.length) return null;
  return (
    <Callout tone="warning">
      <div className="row">
        <span className="grow">{warnings.data.join(' ')}</span>
        <Button busy={warnings.isFetching} onClick={() => void warnings.refetch()}>
          Check Again
        </Button>
      </div>
    </Callout>
  );
}

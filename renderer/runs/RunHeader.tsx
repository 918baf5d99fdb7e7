import { Eye, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isLive, type Run } from '../../shared/run.ts';
import { BackToEpic, PauseOrResume } from '../epic/EpicControls.tsx';
import { useAction } from '../ipc/action.ts';
import { useLive } from '../ipc/live.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { PersonaSelect } from '../ui/PersonaSelect.tsx';
import { PromptDialog } from './PromptDialog.tsx';
import styles from './RunView.module.css';
import { StatusBadge } from './Status.tsx';

/** Where a run stands, who works on it, and Stop. */
export function RunHeader({ run }: { run: Run }): ReactNode {
  const stop = useAction('runs.stop');
  const remember = useAction('issues.choosePersona');
  const switchPersona = useAction('runs.switchPersona', {
    onDone: (_reply, { persona }) =>
      run.issue.untracked || remember.mutate({ projectId: run.projectId, key: run.issue.key, persona }),
  });
  const [showingPrompt, setShowingPrompt] = useState(false);
  const prompt = useLive('runs.prompt', { runId: run.id }, [], { enabled: showingPrompt });
  return (
    <header className={styles.header}>
      {!run.epic && (
        <PersonaSelect
          title="The conversation goes on under the persona you choose"
          value={run.persona}
          onChange={(persona) => switchPersona.mutate({ runId: run.id, persona })}
        />
      )}
      <span role="status" aria-label="Status" className={styles.status}>
        <StatusBadge run={run} />
      </span>
      {run.permissions === 'full' && <Badge tone="danger">Full access</Badge>}
      {run.permissions === 'sandboxed' && <Badge>Sandboxed</Badge>}
      <span className="grow truncate faint" title={run.login && `Billed to ${run.login}`}>
        {run.login?.split(' from ')[0]}
      </span>
      {run.partOf && <BackToEpic runId={run.partOf} />}
      {run.epic ? (
        <PauseOrResume run={run} />
      ) : (
        <Button
          look="quiet"
          icon={Eye}
          title="What the agent was told"
          onClick={() => setShowingPrompt(true)}
        />
      )}
      {isLive(run.status) && (
        <Button
          look="danger"
          icon={Square}
          busy={stop.isPending}
          onClick={() => stop.mutate({ runId: run.id })}
        >
          Stop
        </Button>
      )}
      {showingPrompt && (
        <PromptDialog
          title="What the agent was told"
          prompt={prompt}
          onClose={() => setShowingPrompt(false)}
        />
      )}
    </header>
  );
}

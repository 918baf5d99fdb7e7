import { CircleCheck, CircleX, LoaderCircle, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { problemText } from '../../../shared/problem.ts';
import { type ListedTracker, tokenPlace } from '../../../shared/tracker-draft.ts';
import { type RemoteConnection, serverUrl } from '../../../shared/tracker.ts';
import { useAction } from '../../ipc/action.ts';
import { useLive } from '../../ipc/live.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import styles from './Tracker.module.css';

interface Props {
  projectId: number;
  tracker: ListedTracker;
  onEdit: (connection: RemoteConnection) => void;
}

/** One tracker, with what can be done to it. */
export function TrackerRow({ projectId, tracker, onEdit }: Props): ReactNode {
  const { id, connection, active, removable } = tracker;
  const name = connection.kind === 'local' ? 'Local issues' : tracker.name;
  const [confirming, setConfirming] = useState(false);
  const use = useAction('trackers.use');
  const remove = useAction('trackers.remove');
  return (
    <div className="row" role="group" aria-label={name}>
      <div className="grow">
        <div className="row">
          <strong>{name}</strong>
          {active && <Badge tone="accent">Active</Badge>}
        </div>
        <p className="faint">{summary(tracker)}</p>
        {active && connection.kind !== 'local' && <Standing projectId={projectId} id={id} />}
      </div>
      {!active && <Button onClick={() => use.mutate({ projectId, id })}>Make Active</Button>}
      {connection.kind !== 'local' && (
        <Button look="quiet" icon={Pencil} title={`Edit ${name}`} onClick={() => onEdit(connection)} />
      )}
      {removable && (
        <Button look="quiet" icon={Trash2} title={`Remove ${name}`} onClick={() => setConfirming(true)} />
      )}
      {confirming && (
        <Dialog
          title={`Remove ${name}?`}
          onClose={() => setConfirming(false)}
          onSubmit={() => remove.mutate({ projectId, id }, { onSettled: () => setConfirming(false) })}
          actions={
            <>
              <Button onClick={() => setConfirming(false)}>Cancel</Button>
              <Button type="submit" look="danger" busy={remove.isPending}>
                Remove
              </Button>
            </>
          }
        >
          <p>
            Its cached issues
            {connection.kind !== 'local' && connection.keyring && ' and its token in the keyring'} are deleted
            from this computer. Nothing changes on the tracker, and your runs stay.
          </p>
        </Dialog>
      )}
    </div>
  );
}

function Standing({ projectId, id }: { projectId: number; id: number }): ReactNode {
  const { data, error } = useLive('trackers.check', { projectId, id }, ['trackers']);
  const Icon = error ? CircleX : data ? CircleCheck : LoaderCircle;
  return (
    <p className={styles.standing} data-tone={error ? 'danger' : data ? 'success' : 'neutral'}>
      <Icon className={Icon === LoaderCircle ? 'spin' : undefined} />
      {error ? problemText(error) : (data ?? 'Checking…')}
    </p>
  );
}

function summary({ connection, active, removable }: ListedTracker): string {
  if (connection.kind === 'local') return 'Built in, and kept on this computer';
  const jira = connection.kind === 'jira' ? connection : undefined;
  return [
    jira
      ? `Jira ${jira.auth === 'pat' ? 'Data Center' : 'Cloud'}`
      : `GitHub${removable ? '' : ', from the git remote'}`,
    // The active one's test says these in its own line.
    ...(active ? [] : [new URL(serverUrl(connection)).host, `token from ${tokenPlace(connection)}`]),
    ...(jira?.jql ? [jira.jql] : []),
  ].join(' · ');
}

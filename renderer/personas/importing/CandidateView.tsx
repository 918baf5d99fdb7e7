import { Fragment, type ReactNode } from 'react';
import { type Candidate, FORMAT_LABELS } from '../../../shared/persona-formats.ts';
import { FIELD_LABELS } from '../../../shared/persona.ts';
import { useLive } from '../../ipc/live.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Flags } from '../safety/Flags.tsx';
import styles from './Importing.module.css';

const TEXTS = [
  'systemPrompt',
  'developmentGuidance',
  'planningPrompt',
  'implementationPrompt',
  'description',
] as const;

interface Props {
  reviewId: number;
  index: number;
  candidate: Candidate;
}

/** All that a persona says and all that is worth knowing about it, before it is imported. */
export function CandidateView({ reviewId, index, candidate }: Props): ReactNode {
  const { file, format, role, slug, takenSlug, access, machineFacts, warnings } = candidate;
  const { data, error } = useLive('transfers.candidate', { reviewId, index }, []);
  return (
    <>
      <div>
        <div className="row">
          <h3 className="grow truncate">{role}</h3>
          {access !== 'full' && <Badge tone="accent">{access === 'none' ? 'No tools' : 'Read-only'}</Badge>}
          <Badge>{FORMAT_LABELS[format]}</Badge>
        </div>
        <code className={`faint ${styles.path}`}>{file}</code>
      </div>
      {takenSlug && (
        <Callout>
          <p>
            The slug <code>{takenSlug}</code> is taken, so this one becomes <code>{slug}</code>.
          </p>
        </Callout>
      )}
      {warnings.length + machineFacts.length > 0 && (
        <Callout tone="warning">
          {machineFacts.length > 0 && (
            <p>It sends details of this machine to the model: {machineFacts.join(', ')}.</p>
          )}
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Callout>
      )}
      {error && <Callout problem={error} />}
      {data && data.flags.length > 0 && (
        <>
          <Callout tone="danger">
            Flagged text stays blocked after the import, until you accept it in the editor.
          </Callout>
          <Flags flags={data.flags} />
        </>
      )}
      {TEXTS.filter((field) => data?.fields[field]).map((field) => (
        <Fragment key={field}>
          <h4>{FIELD_LABELS[field]}</h4>
          <pre className="well">{data?.fields[field]}</pre>
        </Fragment>
      ))}
    </>
  );
}

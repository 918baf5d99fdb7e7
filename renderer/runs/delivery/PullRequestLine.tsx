import { ChevronDown, ChevronRight, GitPullRequest, MessageSquareReply, RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  type Check,
  CHECK_STATES,
  checksText,
  type Delivery,
  type PullRequest,
  type PullRequestStatus,
} from '../../../shared/delivery.ts';
import { useLive } from '../../ipc/live.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import type { Tone } from '../../ui/tone.ts';
import styles from './Delivery.module.css';
import { FeedbackDialog } from './FeedbackDialog.tsx';

type State = PullRequest['state'] | Check['state'] | PullRequestStatus['reviews'][number]['state'];

const TONES: Partial<Record<State, Tone>> = {
  open: 'success',
  merged: 'accent',
  closed: 'danger',
  passed: 'success',
  failed: 'danger',
  cancelled: 'danger',
  pending: 'warning',
  approved: 'success',
  'changes requested': 'warning',
};

/** A link to a page that someone else named, which counts only if it is on the web. */
export function WebLink({ url, children }: { url: string | null; children: ReactNode }): ReactNode {
  if (!url || !/^https?:/i.test(url)) return <span className="truncate">{children}</span>;
  return (
    <a className="truncate" href={url} title={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

interface Props {
  runId: string;
  delivery: Delivery;
  pullRequest: PullRequest;
}

/** A pull request with its checks and reviews. GitHub is asked when it shows, after a push and on request. */
export function PullRequestLine({ runId, delivery, pullRequest }: Props): ReactNode {
  const [expanded, setExpanded] = useState(false);
  const status = useLive('delivery.status', { runId, version: delivery.commit }, []);
  const [isFeedbackOpen, setFeedbackOpen] = useState(false);
  const { number, url, title, state } = status.data ?? pullRequest;
  const checks = CHECK_STATES.flatMap(
    (wanted) => status.data?.checks.filter((check) => check.state === wanted) ?? [],
  );
  // Checks that the token may not read could be failing.
  const isUncertain = status.data?.checksHidden && checks[0]?.state === 'passed';
  const unsent = new Set(status.data?.feedback).difference(new Set(delivery.sentFeedback)).size;
  return (
    <>
      <div className="row">
        <GitPullRequest />
        <WebLink url={url}>
          #{number} <bdi>{title}</bdi>
        </WebLink>
        <Badge tone={TONES[state]}>{state}</Badge>
        <span className="grow" />
        <Button
          look="quiet"
          icon={RefreshCw}
          title="Refresh checks and reviews"
          busy={status.isFetching}
          onClick={() => void status.refetch()}
        />
      </div>
      {status.error && <Callout tone="warning" problem={status.error} />}
      {status.data && (
        <div className="row wrap">
          {checks[0] ? (
            <Button
              icon={expanded ? ChevronDown : ChevronRight}
              aria-expanded={expanded}
              onClick={() => setExpanded(!expanded)}
            >
              Checks{' '}
              <Badge tone={isUncertain ? undefined : TONES[checks[0].state]}>{checksText(status.data)}</Badge>
            </Button>
          ) : (
            <span className="faint">Checks: {checksText(status.data)}</span>
          )}
          {status.data.reviews.map((review) => (
            <Badge key={review.author} tone={TONES[review.state]}>
              {review.author}: {review.state}
            </Badge>
          ))}
        </div>
      )}
      {expanded && (
        <ul className={styles.checks} aria-label="Checks">
          {checks.map((check, index) => (
            <li key={index} className="row">
              <Badge tone={TONES[check.state]}>{check.state}</Badge>
              <WebLink url={check.url}>{check.name}</WebLink>
            </li>
          ))}
        </ul>
      )}
      {unsent > 0 && (
        <div className={styles.actions}>
          <Button
            icon={MessageSquareReply}
            title="Choose the new comments and failed checks to give the agent"
            onClick={() => setFeedbackOpen(true)}
          >
            Send Feedback ({unsent})…
          </Button>
        </div>
      )}
      {isFeedbackOpen && <FeedbackDialog runId={runId} onClose={() => setFeedbackOpen(false)} />}
    </>
  );
}

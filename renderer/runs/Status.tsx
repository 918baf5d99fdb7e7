import {
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleStop,
  CircleX,
  Clock,
  GitPullRequestArrow,
  Hand,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
  MessageCircleQuestion,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { type Run, type Standing, standingOf, STATUS_LABELS, statusLabel } from '../../shared/run.ts';
import { Badge } from '../ui/Badge.tsx';
import type { Tone } from '../ui/tone.ts';

export const STATUS_LOOKS: Record<Standing, { icon: LucideIcon; tone: Tone }> = {
  queued: { icon: Clock, tone: 'neutral' },
  paused: { icon: Hourglass, tone: 'warning' },
  checking: { icon: LoaderCircle, tone: 'accent' },
  preparing: { icon: LoaderCircle, tone: 'accent' },
  running: { icon: LoaderCircle, tone: 'accent' },
  waiting: { icon: Hand, tone: 'warning' },
  question: { icon: MessageCircleQuestion, tone: 'warning' },
  succeeded: { icon: CircleCheck, tone: 'success' },
  delivered: { icon: GitPullRequestArrow, tone: 'neutral' },
  incomplete: { icon: CircleDashed, tone: 'warning' },
  failed: { icon: CircleX, tone: 'danger' },
  stopped: { icon: CircleStop, tone: 'neutral' },
  interrupted: { icon: CirclePause, tone: 'warning' },
};

export function StatusIcon({ status, labelled }: { status: Standing; labelled?: boolean }): ReactNode {
  const { icon: Icon, tone } = STATUS_LOOKS[status];
  const name = labelled ? { role: 'img', 'aria-label': STATUS_LABELS[status] } : {};
  return (
    <Icon
      data-tone={tone}
      style={{ color: 'var(--tone)' }}
      className={Icon === LoaderCircle ? 'spin' : undefined}
      {...name}
    />
  );
}

export function StatusBadge({ run }: { run: Run }): ReactNode {
  const status = standingOf(run);
  return (
    <Badge tone={STATUS_LOOKS[status].tone}>
      <StatusIcon status={status} />
      {statusLabel(run)}
    </Badge>
  );
}

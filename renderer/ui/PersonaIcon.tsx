import {
  AppWindow,
  Bot,
  Cloud,
  Database,
  DraftingCompass,
  Gamepad2,
  Handshake,
  type LucideIcon,
  MonitorPlay,
  Server,
  UserRound,
} from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { usePersonaSummary } from '../ipc/personas.ts';
import styles from './PersonaIcon.module.css';

const LOOKS = new Map<string, [icon: LucideIcon, hue: number]>([
  ['software-architect', [DraftingCompass, 300]],
  ['frontend-web-dev', [AppWindow, 225]],
  ['game-dev', [Gamepad2, 345]],
  ['backend-dev', [Server, 265]],
  ['data-engineer-dev', [Database, 150]],
  ['devops-engineer', [Cloud, 60]],
  ['non-headless-dev', [MonitorPlay, 190]],
  ['human-agent-copilot', [Handshake, 25]],
  ['default', [Bot, 110]],
]);

/** The hue of a persona's colour, in OKLCH. */
export function hueOf(slug: string): number {
  return (
    LOOKS.get(slug)?.[1] ?? [...slug].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)!) % 359, 7)
  );
}

/** A persona's icon in its colour. Both follow from the slug, so they outlast the persona. */
export function PersonaIcon({ slug, size = 20 }: { slug: string; size?: number }): ReactNode {
  const [Icon] = LOOKS.get(slug) ?? [UserRound];
  return (
    <span
      className={styles.icon}
      style={{ '--hue': hueOf(slug), width: size, height: size } as CSSProperties}
      aria-hidden
    >
      <Icon />
    </span>
  );
}

/** A persona's icon and role. One that has been deleted shows its slug. */
export function PersonaName({ slug }: { slug: string }): ReactNode {
  const role = usePersonaSummary(slug)?.role;
  return (
    <span className={styles.name}>
      <PersonaIcon slug={slug} />
      <span className="truncate">{role ?? slug}</span>
    </span>
  );
}

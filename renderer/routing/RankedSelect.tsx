import type { ReactNode } from 'react';
import type { Route } from '../../shared/routing.ts';
import { PersonaSelect } from '../ui/PersonaSelect.tsx';
import styles from './Routing.module.css';

/** The persona dropdown for an issue: the likeliest first, each with the words that point to it. */
export function RankedSelect({
  route,
  onChange,
}: {
  route: Route;
  onChange: (slug: string) => void;
}): ReactNode {
  const first = new Map(
    route.ranking.map(({ persona, words }) => [
      persona,
      <span key={persona} className={`faint truncate ${styles.words}`}>
        {[...new Set(words.map(({ word }) => word))].join(', ')}
      </span>,
    ]),
  );
  return <PersonaSelect value={route.persona} first={first} onChange={onChange} />;
}

import type { Plan } from '../../../shared/plan.ts';
import type { Connection } from '../../../shared/tracker.ts';
import { EPIC, type Journal } from './journal.ts';
import { givenEpic, type Wanted } from './wanted.ts';

/** A plan, the tracker that it goes to, and what has passed between them. */
export interface Target {
  plan: Plan;
  connection: Connection;
  journal: Journal;
}

/** A link to make or remove. `other` is an item, and `key` its issue if it has one. */
export interface LinkChange {
  kind: 'parent' | 'blocker';
  linked: boolean;
  other?: string;
  key: string | null;
}

/** The key of an item's issue, if it has one. */
export function keyOf({ plan, connection, journal }: Target, item: string): string | null {
  return (item === EPIC ? givenEpic(plan, connection) : null) ?? journal.entries.get(item)?.key ?? null;
}

/** How an item's links differ from those that were sent. Links that others made are never touched. */
export function linkChanges(target: Target, wanted: Omit<Wanted, 'draft'>): LinkChange[] {
  const entry = target.journal.entries.get(wanted.item);
  return (['parent', 'blocker'] as const).flatMap((kind) => {
    const made = entry?.key ? entry[kind] : {};
    const links = wanted[kind].map((other) => ({ kind, linked: true, other, key: keyOf(target, other) }));
    const keys = new Set(links.map(({ key }) => key));
    return [
      ...Object.keys(made).flatMap((key) => (keys.has(key) ? [] : { kind, linked: false, key })),
      ...links.filter(({ key }) => !key || !made[key]),
    ];
  });
}

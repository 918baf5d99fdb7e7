import { counted } from './counted.ts';

const PLANS_NAMED = 3;

/** What names a persona by its slug. */
export interface PersonaReferences {
  /** The number of issues that the user chose it for. */
  choices: number;
  /** The number of cached issues with its `role:` label. */
  labels: number;
  /** The titles of the plans that give it a task. */
  plans: string[];
  /** The agents with a launch config that names it. */
  agents: string[];
  /** The stages that it plays. */
  stages: string[];
  isDefault: boolean;
}

/** One sentence for each kind of reference, with what a rename or a delete does to it. */
export function referenceLines(
  slug: string,
  { choices, labels, plans, agents, stages, isDefault }: PersonaReferences,
  step: 'rename' | 'delete',
): string[] {
  const line = (fact: string, onRename: string, onDelete: string): string =>
    `${fact}: ${step === 'rename' ? onRename : onDelete}.`;
  const titles = plans.slice(0, PLANS_NAMED).map((title) => `“${title}”`);
  if (plans.length > PLANS_NAMED) titles.push('…');
  return [
    isDefault && line('The default persona', 'follows the new slug', 'falls back to the built-in default'),
    choices > 0 &&
      line(`Your choice for ${counted(choices, 'issue')}`, 'follows the new slug', 'gives way to routing'),
    plans.length > 0 &&
      line(
        `Tasks in ${counted(plans.length, 'plan')} (${titles.join(', ')})`,
        'follow the new slug',
        'need another persona before they run',
      ),
    ...agents.map((name) => line(`The agent “${name}”`, 'follows the new slug', 'needs another persona')),
    ...stages.map((name) => line(`The ${name} stage`, 'follows the new slug', 'needs another persona')),
    labels > 0 &&
      line(
        `The label role:${slug} on ${counted(labels, 'issue')}`,
        'stays as it is, and names no persona until you change it',
        'stays as it is, and names no persona',
      ),
  ].filter((text) => text !== false);
}
